import pytest

from grader.classroom import drafts, extending, finishing, reviewing
from grader.classroom.drafts import Answers, TooLate
from grader.classroom.windows import Extension


class Sitting:
    def __init__(self, room, **rules):
        self.room, self.school = room, room.school
        self.student = room.student()
        self.quiz = room.quiz(**rules)
        self.attempt = room.start(self.quiz, self.student)

    def type(self, text, sequence=None):
        typed = Answers(answers={"v_new": text}, sequence=sequence)
        drafts.save(self.school, self.student, self.attempt.id, 1, typed)

    def box(self):
        return (
            reviewing.one_item(self.school, self.student, self.attempt.id, 1).parts["v_new"].typed
        )

    def finish(self):
        return finishing.finish(self.school, self.student, self.attempt.id).score

    def kept(self):
        with self.school.database.read() as connection:
            attempt = self.room.view(self.attempt).attempt
            return [(draft.typed, draft.late) for draft in drafts.unsubmitted(connection, attempt)]

    def extend(self, **terms):
        return extending.extend(
            self.school,
            self.room.teacher,
            self.quiz.id,
            self.student.student_id,
            Extension(**terms),
        )


@pytest.fixture
def exam(room, clock):
    return Sitting(room, feedback="after-close", closes_at=clock.later(hours=1), time_limit_s=600)


def test_a_delayed_save_does_not_overwrite_a_newer_one(exam):
    exam.type("1", sequence=20)
    exam.type("7", sequence=10)
    assert (exam.box(), exam.finish()) == ("1", 0.5)


def test_a_delayed_save_does_not_displace_a_later_submission(exam, room):
    room.submit(exam.attempt, v_new="1")
    exam.type("7", sequence=10)
    assert (exam.box(), exam.finish()) == ("1", 0.5)


@pytest.mark.parametrize("text", ["", "1 +"])
def test_blank_or_unreadable_text_does_not_displace_an_answer(exam, room, clock, text):
    room.submit(exam.attempt, v_new="1")
    clock.advance(seconds=1)
    exam.type(text)
    assert exam.finish() == 0.5
    assert exam.kept() == [(text, False)]


def test_a_draft_needs_a_try(room, clock):
    sitting = Sitting(room, tries=1)
    room.submit(sitting.attempt, v_new="7")
    clock.advance(seconds=1)
    sitting.type("1")
    assert sitting.finish() == 0


def test_time_runs_out_after_the_grace_with_no_browser_there(exam, room, clock):
    clock.advance(seconds=630)
    exam.type("1")
    clock.advance(seconds=1)
    with pytest.raises(TooLate):
        exam.type("7")
    finishing.close_overdue(room.school)
    attempt = room.view(exam.attempt).attempt
    assert (attempt.score, attempt.timed_out) == (0.5, True)
    assert exam.kept() == [("7", True)]


def test_extra_time_outlasts_the_close_and_holds_the_release(room, clock):
    sitting = Sitting(room, feedback="after-close", closes_at=clock.later(minutes=10))
    other = room.start(sitting.quiz, room.student())
    sitting.extend(extra_time_s=600)
    clock.advance(minutes=19)
    sitting.type("1")
    assert room.view(other).score is None
    clock.advance(minutes=2)
    assert (room.view(other).score, room.view(sitting.attempt).score) == (0, 0.5)


def test_extra_time_after_an_outage_reopens_an_attempt(exam, room, clock):
    clock.advance(minutes=15)
    finishing.close_overdue(room.school)
    assert (
        extending.extend_everyone(
            room.school, room.teacher, exam.quiz.id, extending.ExtraTime(extra_time_s=600)
        ).reopened
        == 1
    )
    assert room.submit(exam.attempt, v_new="1").attempt.score == 0.5


def test_extra_time_does_not_reopen_an_attempt_whose_solution_was_seen(exam, room, clock):
    clock.advance(hours=2)
    exam.box()
    assert exam.extend(extra_time_s=36_000).already_revealed == 1
    assert not room.view(exam.attempt).is_open
