"""A sound answer by any route earns its marks, and what a student is told is true."""

from fractions import Fraction

import pytest

from grader.marking import mark
from problems.catalogue import family
from problems.drawing import draw
from problems.options import DrawOptions
from tests.support.drawn import assignments, pinned


def test_the_best_rate_rounded_gives_an_accepted_factor_on_either_axis():
    for seed in range(150):
        item = draw(family("optimal-rate"), seed)
        eta = float(f"{float(Fraction(item.part('eta').key)) * (1 + 1e-12):.3g}")
        a = list(map(float, item.params["a"]))
        for coefficient in (min(a), max(a)):
            typed = f"{abs(1 - 2 * coefficient * eta):.3g}"
            assert mark(item, item.part("rate"), typed).verdict == "correct", item.params


def test_the_factor_follows_a_rate_that_overshoots_as_the_prompt_defines_it():
    item = pinned("optimal-rate", **assignments("a=1,10"))
    assert mark(item, item.part("rate"), "0.9", {"eta": "0.095"}).follow_through


@pytest.mark.parametrize(
    ("family_id", "params", "part_id", "typed", "mistake"),
    [
        ("gd-regime", "a=1,10 eta=0.075", "regime", "monotone", "sign-ignored"),
        ("gd-regime", "a=1,10 eta=0.075", "regime", "diverging", "overshoot-as-divergence"),
        ("gd-regime", "a=1,10 eta=0.15", "regime", "oscillating", "size-ignored"),
        ("gd-regime", "a=1,10 eta=0.05", "regime", "monotone", None),
        ("gd-regime", "a=1,10 eta=0.02", "regime", "oscillating", None),
        ("gd-regime", "a=1,10 eta=0.02", "regime", "diverging", None),
        ("feature-scale", "sd=2,2", "steep", "first", None),
        ("rate-schedule", "eta=1 gamma=0.5 every=5 t=9", "eta_t", "0.25", "extra-cut"),
        ("rate-schedule", "eta=1 gamma=0.5 every=5 t=10", "eta_t", "0.125", None),
    ],
)
def test_a_mistake_is_named_only_where_it_explains_the_answer(
    family_id, params, part_id, typed, mistake
):
    item = pinned(family_id, **assignments(params))
    marked = mark(item, item.part(part_id), typed)
    assert (marked.verdict, marked.mistake) == ("incorrect", mistake)


def test_a_velocity_that_is_forgotten_at_once_is_fixed_by_the_last_step():
    assert "same last step" in pinned("convert-convention", beta="0").part("v_new").question
    stored = DrawOptions(pinned={"beta": "0"}, multiple_choice=("v_new",))
    assert draw(family("convert-convention"), 0, stored).part("v_new").kind == "choice"


def test_progress_says_how_to_count_an_overshoot():
    part = pinned("gd-trace", **assignments("a=1,10 eta=0.08 steps=3")).part("progress_steep")
    assert part.key == "121.6"
    assert "over 100%" in part.question


def test_a_diverging_path_is_not_said_to_creep():
    item = pinned("match-the-path", **assignments("compare=optimizers a=1,10 eta=0.2,0.001,0.2"))
    assert not any("creeps" in line or "swings past" in line for line in item.solution)


def test_only_rmsprop_sets_off_along_the_diagonal():
    for seed in range(200):
        params = draw(family("match-the-path"), seed).params
        small, large = sorted(
            abs(float(a) * float(w)) for a, w in zip(params["a"], params["w0"], strict=True)
        )
        assert large >= 1.5 * small


def test_adam_never_remembers_a_gradient_without_its_square():
    for seed in range(200):
        params = draw(family("adam-step"), seed).params
        assert params["m"] == "0" or params["v"] != "0"
