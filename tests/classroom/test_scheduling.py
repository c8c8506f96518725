from datetime import timedelta

import pytest

from grader.classroom import answering, extending, quizzes, reviewing, starting
from grader.classroom.access import SERVER
from grader.classroom.drafts import Answers
from grader.classroom.errors import Invalid, NotFound, Refused
from grader.classroom.extending import ExtraTime
from grader.classroom.scheduling import Rescheduled
from grader.classroom.windows import Extension
from tests.support.quizzing import edit, set_exam, sit, stored_score, type_in
from tests.support.service import MOMENTUM, Room


def extend(room, quiz, student, **terms):
    return extending.extend(
        room.school, room.teacher, quiz.id, student.student_id, Extension(**terms)
    )


def extend_everyone(room, quiz, minutes):
    extra = ExtraTime(extra_time_s=60 * minutes)
    return extending.extend_everyone(room.school, room.teacher, quiz.id, extra)


def test_extra_time_says_what_became_of_each_attempt_that_ran_out(room, clock):
    quiz = room.quiz([{"family": "stability-bound"}], time_limit_s=3600)
    room.start(quiz, room.student())
    clock.advance(minutes=30)
    curious = room.student()
    seen, unseen = room.start(quiz, curious), room.start(quiz, room.student())
    handed_in = sit(room, quiz)
    clock.advance(minutes=70)
    reviewing.whole(room.school, curious, seen.id)

    assert extend_everyone(room, quiz, 20) == Rescheduled(1, already_revealed=1, still_over=1)
    assert [room.view(each).is_open for each in (seen, unseen, handed_in)] == [False, True, False]
    assert extend_everyone(room, quiz, 20).reopened == 0
    assert room.view(unseen).attempt.ends_at == clock.later(minutes=10)


def test_a_reopened_attempt_takes_back_its_late_saves_and_prefers_newer_typing(room, clock):
    quiz = set_exam(room, clock, [MOMENTUM])
    attempt = room.start(quiz, room.student())
    clock.advance(minutes=62)
    type_in(room, attempt, v_new="1", theta_new="9")
    extend_everyone(room, quiz, 10)
    clock.advance(minutes=1)
    type_in(room, attempt, theta_new="4.8")
    assert reviewing.one_item(room.school, SERVER, attempt.id, 1).parts["theta_new"].typed == "4.8"
    clock.advance(minutes=10)
    assert room.view(attempt).attempt.score == 1


def test_closing_a_quiz_in_the_past_ends_open_attempts_now(room, clock):
    quiz = room.quiz()
    clock.advance(hours=1)
    attempt = room.start(quiz, room.student())
    type_in(room, attempt, v_new="1")
    closed_at = clock.now
    edit(room, quiz, closes_at=clock.later(minutes=-30))
    clock.advance(seconds=1)
    ended = room.view(attempt).attempt
    assert (ended.finished_at, ended.score) == (closed_at, 0.5)


def test_a_later_due_time_lifts_the_penalty_and_outlasts_the_close(room, clock):
    dates = {"due_at": clock.later(hours=1), "closes_at": clock.later(hours=3)}
    quiz, student = room.quiz(late_penalty=0.5, **dates), room.student()
    clock.advance(hours=2)
    attempt, other = room.start(quiz, student), sit(room, quiz, v_new="1")
    room.submit(attempt, v_new="1")
    assert stored_score(room, attempt) == (0.25, 1)

    extend(room, quiz, student, due_at=clock.later(days=1))
    assert (stored_score(room, attempt), stored_score(room, other)) == ((0.5, 1), (0.25, 1))
    clock.advance(hours=20)
    assert room.submit(attempt, theta_new="4.8").attempt.score == 1


def test_a_date_that_would_change_nothing_is_refused(room, clock):
    quiz, student = room.quiz(closes_at=clock.later(hours=3)), room.student()
    with pytest.raises(Invalid, match="no due time"):
        extend(room, quiz, student, due_at=clock.later(days=1))
    with pytest.raises(Invalid, match="cannot be before the quiz's"):
        extend(room, quiz, student, closes_at=clock.later(hours=1))


def test_an_excused_student_neither_starts_nor_holds_up_the_release(room, clock):
    quiz, student = set_exam(room, clock, [MOMENTUM]), room.student()
    extend(room, quiz, student, excused=True, closes_at=clock.later(days=7))
    with pytest.raises(Refused, match="excused"):
        room.start(quiz, student)
    last_end_at = quizzes.get(room.school, room.teacher, quiz.id).last_end_at
    assert last_end_at == quiz.plan.closes_at + timedelta(seconds=30)


def test_an_extra_attempt_is_one_students_alone(room):
    quiz, student, other = room.quiz(), room.student(), room.student()
    sit(room, quiz, student)
    sit(room, quiz, other)
    extend(room, quiz, student, extra_attempts=1)
    assert room.start(quiz, student).number == 2
    with pytest.raises(Refused, match="no attempts left"):
        room.start(quiz, other)


def test_another_courses_student_gets_no_extension(room, school):
    with pytest.raises(NotFound):
        extend(room, room.quiz(), Room(school).student(), extra_attempts=1)


def test_a_start_that_races_a_reopening_returns_the_reopened_attempt(room, clock, monkeypatch):
    quiz, student = room.quiz(time_limit_s=600, attempts=2), room.student()
    first, choose = room.start(quiz, student), starting.items.choose_entries
    clock.advance(minutes=11)

    def reopen_meanwhile(plan):
        extend(room, quiz, student, extra_time_s=600)
        return choose(plan)

    monkeypatch.setattr(starting.items, "choose_entries", reopen_meanwhile)
    assert room.start(quiz, student).id == first.id


def test_a_delayed_submission_does_not_displace_a_newer_one_in_an_exam(room, clock):
    attempt = room.start(set_exam(room, clock, [MOMENTUM]), room.student())
    for sequence, typed in ((20, "1"), (10, "3")):
        answers = Answers(answers={"v_new": typed}, sequence=sequence)
        answering.submit(room.school, SERVER, attempt.id, 1, answers)
    assert stored_score(room, attempt) == (0.5, 1)
