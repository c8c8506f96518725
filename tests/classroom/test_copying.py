from datetime import UTC, datetime

import pytest

from grader.classroom import copying, courses, quizzes, setting, students
from grader.classroom.copying import CourseCopy
from grader.classroom.courses import CourseDetails
from grader.classroom.errors import Invalid, NotFound
from tests.support.service import Room


def copy(room, **options):
    wanted = CourseCopy(title="Next term", **options)
    copied = copying.copy_course(room.school, room.teacher, room.course_id, wanted)
    return copied, [q.plan for q in quizzes.in_course(room.school, room.teacher, copied.course_id)]


def test_dates_move_on_the_wall_clock_and_students_stay_behind(room):
    london = CourseDetails(title="This term", timezone="Europe/London")
    courses.change(room.school, room.teacher, room.course_id, london)
    quiz = room.quiz(closes_at=datetime(2027, 3, 2, 9, tzinfo=UTC), tries=5)
    room.start(quiz, room.student())

    copied, [plan] = copy(room, shift_days=91)

    assert plan == quiz.plan.model_copy(update={"closes_at": datetime(2027, 6, 1, 8, tzinfo=UTC)})
    assert list(copied.quiz_ids) == [quiz.id]
    assert courses.get(room.school, room.teacher, copied.course_id).timezone == "Europe/London"
    assert students.in_course(room.school, room.teacher, copied.course_id) == []


def test_clearing_dates_never_opens_an_exam(room, clock):
    dates = {"opens_at": clock.later(days=1), "closes_at": clock.later(days=2)}
    room.quiz(**dates)
    exam = room.quiz(**dates, feedback="after-close")
    _, [homework, exam_copy] = copy(room)
    assert (homework.opens_at, homework.closes_at) == (None, None)
    assert exam_copy == exam.plan


def test_a_copy_does_not_shut_the_public_pages_until_next_year(room, clock):
    room.quiz(closes_at=clock.later(hours=1), closes_public_pages=True)
    assert not copy(room, shift_days=364)[1][0].closes_public_pages


def test_a_copy_that_fails_leaves_no_course(room, monkeypatch):
    def refuse(*_):
        raise Invalid("This family is gone.")

    room.quiz()
    monkeypatch.setattr(setting, "add_tried", refuse)
    with pytest.raises(Invalid):
        copy(room)
    assert len(courses.of(room.school, room.teacher)) == 1


def test_a_quiz_is_copied_only_between_ones_own_courses(room):
    quiz, other = room.quiz(), Room(room.school)
    for actor in (room.teacher, other.teacher):
        with pytest.raises(NotFound):
            copying.copy_quiz(room.school, actor, quiz.id, other.course_id)
    twin = copying.copy_quiz(room.school, room.teacher, quiz.id, room.course_id)
    assert twin.plan.title == "Quiz (copy)"
