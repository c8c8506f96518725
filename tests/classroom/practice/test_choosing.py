from collections import Counter

import pytest
from sqlalchemy import event

from grader.classroom import items, setting
from grader.classroom.errors import NotFound
from grader.classroom.practice import choosing
from grader.classroom.practice.exercises import Focus
from tests.support.practising import OLD_VELOCITY, STEP, mistaken, shows
from tests.support.quizzing import set_exam, sit
from tests.support.service import MOMENTUM


def make_the_mistake(pupil, family="momentum-step", mistake="old-velocity"):
    exercise = pupil.resume(family=family)
    while not shows(exercise.item, mistake):
        exercise = pupil.move_on(exercise)
    pupil.answer(exercise, mistaken(exercise.item, mistake))


def meets_it(exercise):
    return exercise.item.family == "momentum-step" and shows(exercise.item, "old-velocity")


@pytest.mark.parametrize("focus", [{}, {"topic": "momentum"}])
def test_a_kept_mistake_comes_back_within_three_items_until_it_is_overcome(pupil, clock, focus):
    make_the_mistake(pupil)
    exercise, met = pupil.resume(**focus), []
    for _ in range(12):
        met.append(meets_it(exercise))
        pupil.answer(exercise, mistaken(exercise.item, "old-velocity") if met[-1] else None)
        exercise = pupil.move_on(exercise)
    assert all(any(met[start : start + 3]) for start in range(10))
    assert not all(met)

    for _ in range(4):
        exercise = pupil.move_on(pupil.answer(exercise))
    assert [(each.mistake, each.topic) for each in pupil.record.overcome] == [
        ("old-velocity", "momentum")
    ]
    later = []
    for _ in range(12):
        later.append(exercise)
        exercise = pupil.move_on(pupil.answer(exercise))
    assert [each.aim for each in later] == [None] * 12
    assert not all(any(map(meets_it, later[start : start + 3])) for start in range(10))


def test_two_kept_mistakes_take_turns(pupil, clock):
    make_the_mistake(pupil)
    make_the_mistake(pupil, "stability-bound", "shallow-axis")
    exercise, aims = pupil.resume(), []
    for _ in range(6):
        aims.append(exercise.aim)
        clock.advance(minutes=1)
        exercise = pupil.move_on(pupil.answer(exercise, mistaken(exercise.item, exercise.aim)))
    assert all({"old-velocity", "shallow-axis"} <= set(aims[at : at + 3]) for at in range(4))


def test_a_mistake_is_not_overcome_with_hints_or_second_tries_and_can_return(pupil):
    make_the_mistake(pupil)
    for _ in range(2):
        pupil.answer(pupil.hint(pupil.resume(**OLD_VELOCITY)))
        pupil.answer(pupil.slip(pupil.resume(**OLD_VELOCITY)))
    assert not pupil.record.overcome
    pupil.get_right(2, **OLD_VELOCITY)
    assert not pupil.record.to_overcome
    exercise = pupil.resume(**OLD_VELOCITY)
    pupil.answer(exercise, mistaken(exercise.item, "old-velocity"))
    assert [each.mistake for each in pupil.record.to_overcome] == ["old-velocity"]


def test_a_weak_family_comes_up_more_than_a_new_one_and_a_mastered_one_less(
    pupil, school, monkeypatch
):
    for _ in range(3):
        pupil.give_up(pupil.resume(**STEP))
    pupil.get_right(3, family="terminal-velocity")
    record, focus = pupil.record, Focus(topic="momentum")
    monkeypatch.setattr(items, "draw", lambda _school, _course, entry, *_: entry)
    drawn = Counter(choosing.draw_next(school, 0, record, focus, [])[0].family for _ in range(999))
    assert drawn["momentum-step"] > 1.5 * drawn["nesterov-step"] > 3 * drawn["terminal-velocity"]


def test_an_exam_has_no_influence_until_its_marks_are_out(pupil, room, clock):
    exam = set_exam(room, clock, [MOMENTUM])
    before = pupil.record.topics
    sit(room, exam, pupil.actor, v_new="1", theta_new="4.2")
    assert (pupil.record.topics, pupil.record.diagnoses) == (before, [])
    assert pupil.resume().aim is None
    with pytest.raises(NotFound):
        pupil.resume(**OLD_VELOCITY)

    clock.advance(hours=4)
    assert pupil.resume(topic="momentum").aim == "old-velocity"
    setting.set_release(room.school, room.teacher, exam.id, "held")
    assert (pupil.record.topics, pupil.record.diagnoses) == (before, [])


def test_a_right_quiz_item_counts_towards_mastery(pupil, room):
    sit(room, room.quiz(), pupil.actor, v_new="1", theta_new="4.8")
    pupil.get_right(2, **STEP)
    assert [topic.mastered for topic in pupil.record.topics] == [0, 1, 0, 0]


@pytest.mark.parametrize("focus", [{"topic": "x"}, {"family": "x"}, {"family": "written"}])
def test_an_unknown_focus_is_not_found(pupil, focus):
    with pytest.raises(NotFound):
        pupil.resume(**focus)


@pytest.mark.parametrize("backend", ["sqlite"])
def test_the_work_for_an_item_does_not_grow_with_the_history(pupil, database):
    """Counted in steps of SQLite's virtual machine, which would show any scan."""
    steps = []

    @event.listens_for(database.engine, "checkout")
    def count_steps(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 1)

    def steps_for_an_item():
        steps.clear()
        pupil.get_right(1, **STEP)
        return len(steps)

    pupil.get_right(5, **STEP)
    early = steps_for_an_item()
    pupil.get_right(40, **STEP)
    assert 0 < steps_for_an_item() <= early
