import pytest
from pydantic import ValidationError

from grader.classroom import extending, overview, setting
from grader.classroom.errors import Invalid, NotFound, Refused
from grader.classroom.lms import reports
from grader.classroom.plans import Entry
from grader.classroom.practice import crediting, homework
from grader.classroom.practice.crediting import Grounds
from grader.classroom.windows import Extension
from tests.support.practising import STEP, Pupil, goal
from tests.support.quizzing import edit
from tests.support.service import MOMENTUM, Room

ITEMS = [STEP | {"points": 3}, {"family": "stability-bound"}]


def streak(pupil, quiz):
    return homework.own(pupil.school, pupil.actor, quiz.id).goals[0].streak


def extend(pupil, quiz, **terms):
    room = pupil.room
    extending.extend(room.school, room.teacher, quiz.id, pupil.actor.student_id, Extension(**terms))


def test_each_family_earns_its_points_at_the_streak_and_keeps_them(pupil, room):
    quiz = room.quiz(ITEMS, mastery_streak=2)
    pupil.get_right(1, **goal(quiz))
    assert pupil.assignment(quiz).score == (0, 4)
    pupil.get_right(1, **goal(quiz))
    pupil.give_up(pupil.resume(**goal(quiz)))
    assert (pupil.assignment(quiz).score, pupil.assignment(quiz).stage) == ((3, 4), "open")
    assert overview.of_course(room.school, room.teacher, room.course_id).quizzes[0].finished == 0
    pupil.get_right(2, **goal(quiz, 2))
    assert (pupil.assignment(quiz).score, pupil.assignment(quiz).stage) == ((4, 4), "done")
    assert overview.of_course(room.school, room.teacher, room.course_id).quizzes[0].finished == 1


@pytest.mark.parametrize(
    "stumble",
    [
        Pupil.slip,
        lambda pupil, exercise: pupil.answer(pupil.slip(exercise)),
        lambda pupil, exercise: pupil.answer(pupil.hint(exercise)),
        Pupil.hint,
        Pupil.give_up,
        Pupil.move_on,
    ],
    ids=["wrong and walks away", "second try", "hint then right", "hint", "gives up", "skips"],
)
def test_nothing_dodges_a_broken_streak(pupil, room, stumble):
    quiz = room.quiz(ITEMS, mastery_streak=2)
    pupil.get_right(1, **goal(quiz))
    stumble(pupil, pupil.resume(**goal(quiz)))
    assert (streak(pupil, quiz), pupil.assignment(quiz).score) == (0, (0, 4))


def test_a_hard_item_waits_whatever_is_done_meanwhile(pupil, room):
    quiz = room.quiz(ITEMS, mastery_streak=2)
    hard = pupil.resume(**goal(quiz))
    pupil.get_right(1, **goal(quiz, 2))
    pupil.get_right(2, **STEP)
    with pytest.raises(NotFound):
        pupil.resume(**goal(quiz), topic="another")
    assert (pupil.resume(**goal(quiz)), streak(pupil, quiz)) == (hard, 0)


def test_an_entrys_options_shape_every_item(pupil, room):
    options = {"set": {"beta": "0.5"}, "multiple_choice": ["theta_new"], "steps": False}
    tolerance = {"mode": "relative", "amount": "0.001"}
    quiz = room.quiz([STEP | options], mastery_streak=2, tolerance=tolerance)
    item = pupil.resume(**goal(quiz)).item
    assert (item.params["beta"], [part.kind for part in item.parts]) == ("0.5", ["choice"])
    assert item.tolerance == quiz.plan.tolerance.tolerance()


def test_dates_extensions_and_excusing(pupil, room, clock):
    dates = {"opens_at": clock.later(days=1), "closes_at": clock.later(days=2)}
    quiz = room.quiz(ITEMS, mastery_streak=1, **dates)
    with pytest.raises(Refused, match="not opened"):
        pupil.resume(**goal(quiz))
    clock.advance(days=1)
    exercise = pupil.resume(**goal(quiz))
    clock.advance(days=2)
    for act in (pupil.answer, pupil.hint, pupil.give_up, pupil.move_on):
        with pytest.raises(Refused, match="closed"):
            act(exercise)
    extend(pupil, quiz, closes_at=clock.later(days=1))
    pupil.answer(exercise)
    assert pupil.assignment(quiz).score == (3, 4)
    extend(pupil, quiz, closes_at=clock.later(days=1), excused=True)
    with pytest.raises(Refused, match="excused"):
        pupil.resume(**goal(quiz, 2))


def test_a_late_family_loses_the_penalty_until_an_extension_lifts_it(pupil, room, clock):
    quiz = room.quiz(ITEMS, mastery_streak=1, due_at=clock.later(days=1), late_penalty=0.5)
    pupil.get_right(1, **goal(quiz, 2))
    clock.advance(days=2)
    pupil.get_right(1, **goal(quiz))
    assert (pupil.assignment(quiz).score, pupil.assignment(quiz).stage) == ((2.5, 4), "done")
    with room.school.database.read() as connection:
        sent = reports.prepare(connection, quiz, pupil.actor.student_id, clock(), sent_before=False)
    assert sent == reports.Report(2.5, 4, completed=True)
    extend(pupil, quiz, due_at=clock.later(days=1))
    assert pupil.assignment(quiz).score == (4, 4)


def test_scores_follow_an_edit(pupil, room):
    quiz = room.quiz(ITEMS, mastery_streak=3)
    pupil.get_right(2, **goal(quiz))
    first, second = quiz.plan.items
    edit(room, quiz, mastery_streak=2)
    assert pupil.assignment(quiz).score == (3, 4)
    edit(room, quiz, mastery_streak=2, items=[first, second.model_copy(update={"dropped": True})])
    assert pupil.assignment(quiz).score == (3, 3)
    edit(room, quiz, mastery_streak=2, items=[Entry(id=first.id, family="gd-trace")])
    assert pupil.assignment(quiz).score == (0, 1)


def test_another_courses_homework_and_an_ordinary_quiz_are_not_found(pupil, room):
    for quiz in (Room(room.school).quiz(ITEMS, mastery_streak=2), room.quiz()):
        with pytest.raises(NotFound):
            pupil.resume(**goal(quiz))


@pytest.mark.parametrize(
    "rule", [{"attempts": 2}, {"room_code": "owl"}, {"hint_cost": 0.1}, {"picks": {"a": 1}}]
)
def test_a_rule_that_would_be_ignored_is_refused(room, rule):
    with pytest.raises(ValidationError, match=f"no use for {next(iter(rule))}"):
        room.quiz([STEP | {"group": "a"}], mastery_streak=2, **rule)


def test_an_item_that_never_changes_is_refused(room):
    with pytest.raises(Invalid, match="Item 2: Mastery homework needs fresh numbers"):
        room.quiz([STEP, MOMENTUM], mastery_streak=2)


def test_there_is_nothing_to_hold_back(room):
    with pytest.raises(Refused, match="at once"):
        setting.set_release(
            room.school, room.teacher, room.quiz(ITEMS, mastery_streak=2).id, "held"
        )


def test_a_teachers_credit_earns_full_points_until_it_is_lifted(pupil, room, clock):
    quiz = room.quiz(ITEMS, mastery_streak=2, due_at=clock.later(hours=1), late_penalty=0.5)
    place = room.school, room.teacher, quiz.id, pupil.actor.student_id, quiz.plan.items[0].id
    clock.advance(hours=2)
    crediting.set_credit(*place, Grounds(reason="Shown on paper."))
    assert pupil.assignment(quiz).score == (3, 4)
    pupil.get_right(2, **goal(quiz))
    assert pupil.assignment(quiz).score == (3, 4)
    crediting.set_credit(*place, None)
    assert pupil.assignment(quiz).score == (1.5, 4)
    with pytest.raises(Refused, match="has not been counted"):
        crediting.set_credit(*place, None)


def test_credit_is_only_for_the_homeworks_own_students_and_items(pupil, room):
    quiz, grounds = room.quiz(ITEMS, mastery_streak=2), Grounds(reason="Why not?")
    stranger, entry = Room(room.school).student(), quiz.plan.items[0].id
    for student, item in ((stranger, entry), (pupil.actor, "other")):
        with pytest.raises(NotFound):
            crediting.set_credit(
                room.school, room.teacher, quiz.id, student.student_id, item, grounds
            )
