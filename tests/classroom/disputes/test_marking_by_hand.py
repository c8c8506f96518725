import pytest

from grader.classroom import answering, extending, finishing, log
from grader.classroom.access import SERVER
from grader.classroom.disputes import (
    flags,
    history,
    leftovers,
    overriding,
    regrading,
    timeline,
    written,
)
from grader.classroom.disputes.flags import FlagAnswer
from grader.classroom.disputes.leftovers import Acceptance, Decision
from grader.classroom.disputes.overriding import Override
from grader.classroom.errors import Invalid, NotFound, Refused
from tests.support.quizzing import BOUND, ESSAY, set_exam, sit, stored_score, type_in


@pytest.fixture
def teacher(room):
    return room.school, room.teacher


def waiting(teacher, attempt):
    return [
        (each.part, each.typed, each.late) for each in leftovers.in_quiz(*teacher, attempt.quiz.id)
    ]


@pytest.mark.parametrize(
    ("mark", "cause"),
    [
        ({"points": 0.6, "reason": "Kind."}, "more than the part is worth, 0.5"),
        ({"points": 0}, "reason"),
    ],
)
def test_an_override_needs_a_reason_and_a_possible_mark(room, teacher, mark, cause):
    attempt = sit(room, room.quiz([BOUND]))
    with pytest.raises(Invalid, match=cause):
        overriding.set_mark(*teacher, attempt.id, 1, "kappa", Override(**mark))


@pytest.mark.parametrize(("item_points", "typed"), [(1, 0.33), (2, 0.67)])
def test_a_third_as_the_page_rounds_it_is_full_marks(room, teacher, item_points, typed):
    attempt = sit(room, room.quiz([{"family": "bias-correction", "points": item_points}]))
    for part in ("c1", "c2", "ratio"):
        overriding.set_mark(*teacher, attempt.id, 1, part, Override(points=typed, reason="Seen."))
    assert stored_score(room, attempt) == (item_points, item_points)


def test_a_student_neither_overrides_nor_reads_the_record(room):
    student = room.student()
    attempt = sit(room, room.quiz([BOUND]), student)
    with pytest.raises(NotFound):
        overriding.set_mark(room.school, student, attempt.id, 1, "kappa", Override(points=0.5))
    with pytest.raises(NotFound):
        timeline.of(room.school, student, attempt.id)


def test_an_unreadable_final_draft_is_accepted_with_a_corrected_reading(room, clock, teacher):
    attempt = room.start(set_exam(room, clock, [BOUND]), room.student())
    type_in(room, attempt, kappa="9,000", eta_max="1/27")
    assert waiting(teacher, attempt) == []
    clock.advance(hours=2)
    assert waiting(teacher, attempt) == [("kappa", "9,000", False)]

    place = (*teacher, attempt.id, 1, "kappa")
    with pytest.raises(Invalid, match="thousands or decimals"):
        leftovers.accept(*place, Acceptance(late=False, typed="9,000"))
    assert leftovers.accept(*place, Acceptance(late=False, typed="9.000")).score == 1
    assert [entry.submission.source for entry in log.of(room.school, attempt)] == [
        "draft",
        "teacher",
    ]
    with pytest.raises(Refused):
        leftovers.accept(*place, Acceptance(late=False, typed="9.000"))
    regrading.regrade(*teacher, attempt.quiz.id, regrading.Amendment())
    assert (stored_score(room, attempt), waiting(teacher, attempt)) == ((1, 1), [])


def test_unreadable_text_that_was_submitted_last_is_offered_too(room, clock, teacher):
    attempt = sit(room, set_exam(room, clock, [BOUND]), kappa="nine")
    assert waiting(teacher, attempt) == [("kappa", "nine", False)]
    leftovers.dismiss(*teacher, attempt.id, 1, "kappa", Decision(late=False))
    assert waiting(teacher, attempt) == []


def test_a_late_save_that_is_older_than_the_answer_is_not_offered(room, clock, teacher):
    attempt = sit(room, set_exam(room, clock, [BOUND]), kappa="9")
    type_in(room, attempt, sequence=1, kappa="8")
    assert waiting(teacher, attempt) == []


@pytest.mark.parametrize(("due_in", "is_penalised", "score"), [(60, False, 0.5), (30, True, 0.25)])
def test_a_late_save_counts_from_the_end_of_its_attempt(
    room, clock, teacher, due_in, is_penalised, score
):
    quiz = set_exam(room, clock, [BOUND], due_at=clock.later(minutes=due_in), late_penalty=0.5)
    attempt = room.start(quiz, room.student())
    clock.advance(minutes=65)
    type_in(room, attempt, kappa="9")
    clock.advance(days=3)
    [prospect] = timeline.of(*teacher, attempt.id).items[0].leftovers
    assert (prospect.why, prospect.is_penalised, prospect.points) == ("late", is_penalised, score)
    given = Acceptance(late=True, typed="9")
    assert leftovers.accept(*teacher, attempt.id, 1, "kappa", given).score == score


def test_a_hint_is_on_the_timeline_but_does_not_crowd_the_log(room, teacher):
    student = room.student()
    attempt = room.start(room.quiz([BOUND], hints=True), student)
    answering.reveal_hint(room.school, student, attempt.id, 1, 0)
    [hint] = timeline.of(*teacher, attempt.id).items[0].timeline
    assert hint.summary == "Saw hint 1 of item 1."
    assert hint not in history.newest_first(*teacher, attempt.quiz.id, 0, 10)


def test_a_flag_is_answered_and_resolved(room, teacher):
    student = room.student()
    attempt = sit(room, room.quiz([BOUND]), student)
    answering.flag(room.school, student, attempt.id, 1, answering.Flag(note="Which axis?"))
    asked = flags.answer(
        *teacher, attempt.id, 1, FlagAnswer(reply="The steep one.", resolved=False)
    )
    assert asked.resolved_at is None
    flags.answer(*teacher, attempt.id, 1, FlagAnswer())
    [flag] = flags.in_quiz(*teacher, attempt.quiz.id)
    assert (flag.reply, flag.resolved_at) == ("The steep one.", room.school.now())
    assert [event.summary for event in timeline.of(*teacher, attempt.id).items[0].timeline] == [
        "Flagged item 1. Which axis?",
        "Answered the flag on item 1. The steep one.",
        "Resolved the flag on item 1.",
    ]


def test_a_written_answer_waits_again_if_its_attempt_goes_on_after_it_is_marked(
    room, clock, teacher
):
    quiz = set_exam(room, clock, [ESSAY])
    attempt = room.start(quiz, room.student())
    sit(room, quiz)
    type_in(room, attempt, answer="It sums")
    clock.advance(minutes=61)
    assert [(each.typed, each.is_waiting) for each in written.in_quiz(*teacher, quiz.id)] == [
        ("It sums", True)
    ]
    overriding.set_mark(*teacher, attempt.id, 1, "answer", Override(points=1))
    assert not written.in_quiz(*teacher, quiz.id)[0].is_waiting

    extending.extend_everyone(*teacher, quiz.id, extending.ExtraTime(extra_time_s=600))
    clock.advance(minutes=5)
    room.submit(attempt, answer="It sums past gradients.")
    finishing.finish(room.school, SERVER, attempt.id)
    [answer] = written.in_quiz(*teacher, quiz.id)
    assert (answer.typed, answer.points, answer.is_waiting) == ("It sums past gradients.", 1, True)
