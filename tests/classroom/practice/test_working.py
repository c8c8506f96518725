from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.classroom.errors import NotFound, Refused
from tests.support.practising import STEP, Pupil


def test_an_open_item_stays_until_the_student_moves_on(pupil):
    first = pupil.resume(**STEP)
    assert pupil.resume(**STEP) == first
    second = pupil.move_on(first)
    assert second.item.params != first.item.params
    assert pupil.move_on(first) == second
    assert pupil.record.practised == 0


def test_doing_anything_twice_costs_nothing(pupil):
    exercise = pupil.resume(**STEP)
    for _ in range(2):
        pupil.hint(exercise)
        tried = pupil.slip(exercise)
    assert (tried.progress.hints, len(tried.progress.of("theta_new").values)) == (1, 1)
    first = pupil.answer(exercise)
    assert pupil.answer(exercise) == first
    assert pupil.record.practised == 1


def test_two_tabs_at_once_get_one_item_and_count_it_once(pupil):
    with ThreadPoolExecutor(3) as tabs:
        opened = list(tabs.map(lambda _: pupil.resume(**STEP), range(3)))
        assert len({exercise.id for exercise in opened}) == 1
        list(tabs.map(pupil.answer, opened))
    assert pupil.record.skills["momentum-step"].right == 1


def test_unreadable_text_is_no_miss(pupil):
    exercise = pupil.answer(pupil.resume(**STEP), {"theta_new": "(("})
    assert pupil.answer(exercise).outcome == "right"


def test_an_item_is_over_once_no_part_has_a_try(pupil):
    exercise = pupil.resume(**STEP)
    for wrong in ("901", "902", "903"):
        assert not exercise.is_over
        answers = {part.id: "; ".join(wrong for _ in part.value) for part in exercise.item.parts}
        exercise = pupil.answer(exercise, answers)
    assert exercise.is_over


def test_no_answer_is_taken_after_the_solution(pupil):
    exercise = pupil.resume(**STEP)
    pupil.give_up(exercise)
    with pytest.raises(Refused, match="over"):
        pupil.answer(exercise)


def test_an_item_is_its_students_alone(pupil, room):
    exercise, other = pupil.resume(), Pupil(room)
    for act in (other.answer, other.hint, other.give_up, other.move_on):
        with pytest.raises(NotFound):
            act(exercise)
    with pytest.raises(NotFound):
        other.seen(exercise.id)
