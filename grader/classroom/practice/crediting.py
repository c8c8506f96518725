"""Settling a dispute over mastery homework: a teacher counts one of its items as mastered."""

from pydantic import Field

from grader.classroom import audit, quizzes, scores
from grader.classroom.access import Actor, Need
from grader.classroom.audit import Subject
from grader.classroom.errors import NotFound, Refused
from grader.classroom.fields import Input, Prose
from grader.classroom.practice import gate, homework, streaks
from grader.classroom.practice.homework import Homework
from grader.classroom.practice.streaks import Credit, Streak
from grader.classroom.school import School


class Grounds(Input):
    reason: Prose = Field(min_length=1, description="The student sees it.")


def set_credit(
    school: School,
    actor: Actor,
    quiz_id: int,
    student_id: int,
    entry_id: str,
    grounds: Grounds | None,
) -> Homework:
    """It earns the item's full points, late or not. With no grounds, the credit is lifted."""
    course_id, now = quizzes.get(school, actor, quiz_id, Need.MARK).course_id, school.now()
    with school.database.write() as connection:
        gate.hold(connection, student_id)
        quiz = quizzes.load(connection, quiz_id, "share")
        theirs = homework.of_student(school, actor, quiz_id, student_id)
        if (goal := theirs.goal(entry_id)) is None:
            raise NotFound("item in this homework")
        if grounds is None and goal.credit is None:
            raise Refused("This item has not been counted as mastered by hand.")
        streak = theirs.streaks.setdefault(streaks.key(entry_id, goal.entry.family), Streak())
        streak.credit = Credit(now, grounds.reason) if grounds else None
        streaks.store(connection, quiz_id, student_id, theirs.streaks)
        scores.begin(connection, quiz, student_id, now)
        streaks.rescore(connection, quiz_id, now, student_id)
        item = f"item {quiz.plan.items.index(goal.entry) + 1}"
        done = f"Lifted the credit for {item}."
        if grounds:
            done = f"Counted {item} as mastered. {grounds.reason}"
        audit.record(school, actor, Subject(course_id, quiz_id, student_id), done)
    return Homework(theirs.window, theirs.streaks)
