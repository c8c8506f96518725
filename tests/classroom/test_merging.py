import pytest

from grader.classroom import agenda, extending, finishing, merging, students
from grader.classroom.access import SERVER
from grader.classroom.disputes import forecast, timeline
from grader.classroom.disputes.regrading import Amendment
from grader.classroom.errors import Invalid, NotFound, Refused
from grader.classroom.extending import ExtraTime
from grader.classroom.windows import Extension
from tests.support.quizzing import sit
from tests.support.service import MOMENTUM, Room


def merge(room, kept, duplicate):
    merging.merge(room.school, room.teacher, kept.student_id, duplicate.student_id)


def test_both_records_attempts_become_one_series(room, school, clock):
    kept, duplicate = room.student(), room.student(email="ana@example.edu")
    shared, other = room.quiz(counting="mean"), room.quiz()
    still_open = room.start(shared, kept)
    room.submit(still_open, v_new="1")
    clock.advance(minutes=1)
    finished = room.start(shared, duplicate)
    room.submit(finished, v_new="1", theta_new="4.8")
    finishing.finish(school, SERVER, finished.id)
    room.submit(room.start(other, duplicate), v_new="1")

    merge(room, kept, duplicate)

    first, second = agenda.assignments(school, kept)
    series = [(view.attempt.id, view.attempt.number) for view in first.attempts]
    assert series == [(finished.id, 1), (still_open.id, 2)]
    assert (first.score, second.score) == ((0.75, 1), (0.5, 1))
    [student] = students.in_course(school, room.teacher, room.course_id)
    assert (student.id, student.email) == (kept.student_id, "ana@example.edu")


def test_a_merge_that_would_lose_something_changes_nothing(room, school):
    kept, duplicate, quiz = room.student(), room.student(), room.quiz()
    attempts = [room.start(quiz, student) for student in (kept, duplicate)]
    with pytest.raises(Refused, match="attempt open"):
        merge(room, kept, duplicate)
    for attempt in attempts:
        finishing.finish(school, SERVER, attempt.id)
        extending.extend(
            school, room.teacher, quiz.id, attempt.student_id, Extension(extra_time_s=60)
        )
    with pytest.raises(Refused, match="extra time"):
        merge(room, kept, duplicate)
    assert room.view(attempts[1]).attempt.student_id == duplicate.student_id


def test_only_two_students_of_ones_own_course_merge(room, school):
    ours, theirs = room.student(), Room(school).student()
    with pytest.raises(Invalid):
        merge(room, ours, ours)
    for pair in [(ours, theirs), (theirs, ours)]:
        with pytest.raises(NotFound):
            merge(room, *pair)


def test_extra_time_reaches_the_open_attempt_of_a_merged_record(room, school, clock):
    kept, duplicate, quiz = room.student(), room.student(), room.quiz(time_limit_s=600)
    extending.extend(school, room.teacher, quiz.id, kept.student_id, Extension(extra_time_s=600))
    still_open, ran_out = room.start(quiz, kept), room.start(quiz, duplicate)
    clock.advance(minutes=15)
    finishing.close_overdue(school)
    merge(room, kept, duplicate)

    extending.extend_everyone(school, room.teacher, quiz.id, ExtraTime(extra_time_s=600))

    assert room.view(still_open).attempt.ends_at == clock.later(minutes=15)
    assert not room.view(ran_out).is_open


def test_a_regrade_is_forecast_by_the_merged_order_of_attempts(room, school):
    kept, duplicate = room.student(), room.student()
    quiz = room.quiz([MOMENTUM | {"id": "step"}], counting="last")
    last = room.start(quiz, kept)
    room.submit(last, v_new="1")
    first = sit(room, quiz, duplicate)
    merge(room, kept, duplicate)

    doubled = Amendment(items={"step": {"points": 2}})
    [change] = forecast.preview(school, room.teacher, quiz.id, doubled).changes

    assert (change.score_before, change.score) == (0.5, 1)
    assert timeline.of(school, room.teacher, last.id).attempt_ids == [first.id, last.id]
