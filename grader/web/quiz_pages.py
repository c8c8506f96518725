"""What the teacher's pages about one quiz share."""

from grader.classroom import courses, quizzes
from grader.classroom.access import Actor, Need
from grader.classroom.courses import Course
from grader.classroom.quizzes import Quiz
from grader.serving.site import school


def quiz_and_course(actor: Actor, quiz_id: int, need: Need = Need.VIEW) -> tuple[Quiz, Course]:
    quiz = quizzes.get(school(), actor, quiz_id, need)
    return quiz, courses.get(school(), actor, quiz.course_id)
