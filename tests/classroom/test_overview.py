from grader.classroom import answering, finishing, overview, students
from grader.classroom.disputes import flags
from tests.support.practising import STEP, Pupil, goal


def test_states_and_counts_follow_the_clock_and_leave_out_the_withdrawn(room, clock):
    quiz = room.quiz(
        opens_at=clock.later(hours=1), due_at=clock.later(hours=3), closes_at=clock.later(hours=5)
    )
    done, working, gone, _ = (room.student() for _ in range(4))

    def seen():
        whole = overview.of_course(room.school, room.teacher, room.course_id)
        [summary] = whole.quizzes
        return summary.state, whole.students, summary.started, summary.finished

    assert seen() == ("scheduled", 4, 0, 0)
    clock.advance(hours=2)
    finishing.finish(room.school, done, room.start(quiz, done).id)
    room.start(quiz, working)
    room.start(quiz, gone)
    students.set_withdrawn(room.school, room.teacher, gone.student_id, True)
    assert seen() == ("open", 3, 2, 1)
    clock.advance(hours=2)
    assert seen() == ("overdue", 3, 2, 1)
    clock.advance(hours=2)
    assert seen() == ("closed", 3, 2, 2)
    [course] = overview.of_courses(room.school, room.teacher)
    assert (course.students, course.quizzes) == (3, 1)


def test_mastery_homework_is_finished_once_it_is_all_mastered_even_if_late(room, clock):
    quiz = room.quiz([STEP], mastery_streak=2, due_at=clock.later(hours=1), late_penalty=0.5)
    clock.advance(hours=2)
    for right in (1, 2):
        Pupil(room).get_right(right, **goal(quiz))
    [summary] = overview.of_course(room.school, room.teacher, room.course_id).quizzes
    assert (summary.started, summary.finished) == (2, 1)


def test_flags_are_counted_until_they_are_resolved(room):
    quiz, _ = room.quiz(), room.quiz()
    for student in (room.student(), room.student()):
        attempt = room.start(quiz, student)
        answering.flag(room.school, student, attempt.id, 1, answering.Flag())
    flags.answer(room.school, room.teacher, attempt.id, 1, flags.FlagAnswer())
    listed = overview.of_course(room.school, room.teacher, room.course_id).quizzes
    assert [summary.open_flags for summary in listed] == [1, 0]
