from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.classroom import quizzes
from grader.classroom.disputes import forecast, history, overriding, regrading, timeline
from grader.classroom.disputes.overriding import Override
from grader.classroom.disputes.regrading import Amendment
from grader.classroom.errors import Forbidden, Invalid
from tests.support.quizzing import BOUND, assistant_in, edit, sit, stored_score
from tests.support.service import MOMENTUM

LOOSE = Amendment(tolerance={"mode": "relative", "amount": "5%"})


@pytest.fixture
def quiz(room):
    return room.quiz([BOUND | {"id": "bound"}, MOMENTUM | {"id": "step"}])


@pytest.fixture
def regrade(room, quiz):
    return lambda amendment: regrading.regrade(room.school, room.teacher, quiz.id, amendment)


def test_a_preview_names_who_gains_and_loses_and_changes_nothing(room, quiz):
    near = sit(room, quiz, room.student(name="Near"), kappa="9.3")
    sit(room, quiz, room.student(name="Exact"), kappa="9")
    sit(room, quiz, room.student(name="Blank"))
    amendment = Amendment(tolerance=LOOSE.tolerance, items={"step": {"points": 3}})
    seen = forecast.preview(room.school, room.teacher, quiz.id, amendment)
    assert [(c.name, c.score, c.max_score, c.gain) for c in seen.changes] == [
        ("Exact", 0.5, 4, -0.125),
        ("Blank", 0, 4, 0),
        ("Near", 0.5, 4, 0.125),
    ]
    assert stored_score(room, near) == (0, 2)
    assert quizzes.get(room.school, room.teacher, quiz.id) == quiz


def test_a_preview_names_the_mistakes_that_would_pass(room, quiz):
    sit(room, quiz, eta_max="1/54")
    sit(room, quiz)
    wide = Amendment(items={"bound": {"tolerance": {"mode": "absolute", "amount": "0.02"}}})
    [passing] = forecast.preview(room.school, room.teacher, quiz.id, wide).mistakes
    [one_over_lambda] = (
        m for m in room.items(sit(room, quiz))[0].parts[0].mistakes if m.value == ("1/54",)
    )
    assert (passing.part, passing.mistake) == ("eta_max", one_over_lambda.id)
    assert (passing.possible_in, passing.made_in) == (2, 1)


def test_the_timeline_keeps_the_verdict_then_beside_the_verdict_now(room, quiz, regrade):
    attempt = sit(room, quiz, kappa="93/10")
    assert regrade(LOOSE) == 1
    record = timeline.of(room.school, room.teacher, attempt.id)
    [step] = record.items[0].timeline
    assert (step.typed, step.read_as) == ("93/10", "93/10 = 9.3")
    assert (step.then.verdict, step.now.verdict) == ("incorrect", "correct")
    assert [event.summary for event in record.events] == ["Regraded from 0 of 2 to 0.5 of 2."]


def test_an_override_survives_and_scales_with_the_points(room, quiz, regrade):
    attempt = sit(room, quiz, kappa="9.3")
    mark = Override(points=0.25, reason="Nearly.")
    overriding.set_mark(room.school, room.teacher, attempt.id, 1, "kappa", mark)
    regrade(Amendment(tolerance=LOOSE.tolerance, items={"bound": {"points": 4}}))
    assert stored_score(room, attempt) == (1, 5)
    overriding.lift(room.school, room.teacher, attempt.id, 1, "kappa")
    assert stored_score(room, attempt) == (2, 5)


def test_a_dropped_item_stops_counting_until_it_is_restored(room, quiz, regrade):
    attempt = sit(room, quiz, kappa="9")
    regrade(Amendment(items={"bound": {"dropped": True}}))
    assert stored_score(room, attempt) == (0, 1)
    regrade(Amendment(items={"bound": {"dropped": False}}))
    assert stored_score(room, attempt) == (0.5, 2)


def test_a_regrade_keeps_the_feedback_mode_and_the_time_limit(room, quiz, regrade, clock):
    attempt = room.start(quiz, room.student())
    exam = {"feedback": "after-close", "closes_at": clock.later(days=1), "time_limit_s": 60}
    edit(room, quiz, tries=5, **exam)
    assert regrading.outdated(room.school, room.teacher, quiz.id) == 1
    regrade(Amendment())
    scheme = room.view(attempt).attempt.scheme
    assert (scheme.rules.tries, scheme.rules.feedback, scheme.time_limit_s) == (5, "instant", None)
    assert regrading.outdated(room.school, room.teacher, quiz.id) == 0


def test_a_regrade_that_was_cut_short_is_finished_by_another(room, quiz, regrade, monkeypatch):
    sat = [sit(room, quiz, kappa="9.3") for _ in range(3)]
    remarked = regrading.remarked

    def crash_at_the_second(connection, attempt, quiz):
        if attempt.id == sat[1].id:
            raise SystemExit
        return remarked(connection, attempt, quiz)

    with monkeypatch.context() as patched, pytest.raises(SystemExit):
        patched.setattr(regrading, "remarked", crash_at_the_second)
        regrade(LOOSE)
    assert [stored_score(room, each)[0] for each in sat] == [0.5, 0, 0]
    assert regrading.outdated(room.school, room.teacher, quiz.id) == 2
    assert (regrade(Amendment()), regrade(LOOSE)) == (2, 0)
    logged = history.oldest_first(room.school, room.teacher, quiz.id, 0, 100)
    assert [event.attempt for event in logged if event.attempt] == [each.id for each in sat]


def test_a_student_submits_while_their_attempt_is_being_marked_again(
    room, quiz, regrade, monkeypatch
):
    attempt = room.start(quiz, room.student())
    room.submit(attempt, kappa="9.3")
    remarked = regrading.remarked

    def submit_meanwhile(*arguments):
        after = remarked(*arguments)
        monkeypatch.undo()
        with ThreadPoolExecutor() as student:
            student.submit(room.submit, attempt, 2, v_new="1.02").result()
        return after

    monkeypatch.setattr(regrading, "remarked", submit_meanwhile)
    regrade(LOOSE)
    assert stored_score(room, attempt) == (1, 2)


@pytest.mark.parametrize(
    ("items", "cause"),
    [
        ({"other": {"points": 2}}, "no item with the id “other”"),
        ({"bound": {"dropped": True}, "step": {"dropped": True}}, "not dropped"),
    ],
)
def test_an_impossible_amendment_names_its_cause(regrade, items, cause):
    with pytest.raises(Invalid, match=cause):
        regrade(Amendment(items=items))


def test_an_assistant_marks_but_does_not_regrade(room, quiz):
    assistant, attempt = assistant_in(room), sit(room, quiz)
    mark = Override(points=0.5, reason="On paper.")
    assert overriding.set_mark(room.school, assistant, attempt.id, 1, "kappa", mark).score == 0.5
    for forbidden in (regrading.regrade, forecast.preview):
        with pytest.raises(Forbidden):
            forbidden(room.school, assistant, quiz.id, LOOSE)
