"""Families beyond the chapter, at numbers that a teacher pins."""

import re

import pytest
from pytest import approx

from grader.marking import mark
from problems.errors import ParameterError
from problems.figures.rendering import render
from tests.support.drawn import assignments, keys_of, pinned


@pytest.mark.parametrize(
    ("family_id", "params", "slip", "followed"),
    [
        ("optimal-rate", "a=1,10", "eta=0.05", "rate=0.9"),
        ("steps-to-tolerance", "a=1,10 eta=0.045 shrink=0.01", "factor=0.955", "steps=101"),
        ("terminal-velocity", "g=2 beta=0.9 eta=0.05", "v_limit=3.8", "step=0.19"),
        ("rotated-ravine", "a=3 b=2 c=3", "lambda_max=6", "eta_max=1/3"),
        ("nesterov-step", "theta=5 v=4 g=-1 beta=0.5 eta=0.2", "v_new=1.5", "theta_new=5.05"),
        ("adagrad-step", "theta=2 s=9 g=4 eta=0.5", "s_new=16", "theta_new=1.5"),
        ("moving-average", "x=4,8 beta=0.5", "average=7.5", "corrected=10"),
    ],
)
def test_one_slip_costs_once(family_id, params, slip, followed):
    item = pinned(family_id, **assignments(params))
    part_id, typed = followed.split("=")
    assert mark(item, item.part(part_id), typed).verdict == "incorrect"
    marked = mark(item, item.part(part_id), typed, assignments(slip))
    assert (marked.verdict, marked.follow_through) == ("correct", True)


@pytest.mark.parametrize(
    ("family_id", "params", "expected"),
    [
        ("optimal-rate", "a=5,5", {"eta": 0.1, "rate": 0}),
        ("optimal-rate", "a=3,3", {"eta": 1 / 6, "rate": 0}),
        ("optimal-rate", "a=1000,7,1", {"eta": 1 / 1001, "rate": 999 / 1001}),
        ("momentum-stability", "a=10,1 beta=0", {"eta_max": 0.1}),
        ("terminal-velocity", "g=-2 beta=0 eta=0.5", {"step": -1}),
        ("terminal-velocity", "g=0 beta=0.9 eta=0.5", {"step": 0}),
        ("rotated-ravine", "a=1 b=0 c=10", {"lambda_max": 20, "lambda_min": 2}),
        ("rotated-ravine", "a=2 b=0 c=2", {"kappa": 1, "eta_max": 0.5}),
        ("rotated-ravine", "a=1 b=-1.999 c=1", {"lambda_min": 0.001, "kappa": 3999}),
        ("nesterov-step", "a=1 theta=2 v=4 beta=0.5 eta=0.1", {"v_new": 2, "theta_new": 0}),
        ("nesterov-step", "g=0 theta=2 v=0 beta=0.5 eta=0.1", {"v_new": 0, "theta_new": 2}),
        ("nesterov-step", "g=1,2 theta=1,1 v=2,0 beta=0.5 eta=1", {"theta_new": [-1, -2]}),
        ("adagrad-step", "theta=1 s=0 g=-3 eta=0.5", {"s_new": 9, "theta_new": 1.5}),
        ("adagrad-step", "theta=1 s=4 g=0 eta=0.5", {"s_new": 4, "theta_new": 1}),
        ("adamw-step", "theta=2 m=0 v=0 g=3 t=1 eta=0.1 decay=0", {"theta_new": 1.9}),
        ("adamw-step", "theta=2 m=0 v=1 g=0 t=5 eta=0.1 decay=0.5", {"theta_new": 1.9}),
        ("shifted-bowl", "a=1,2 b=0,-4 w0=0,1 eta=0.1", {"gradient": [0, 0], "minimum": [0, 1]}),
        ("moving-average", "x=4,4,4,4,4 beta=0.5", {"corrected": 4, "span": 2}),
        ("moving-average", "x=1,-2 beta=0", {"average": -2, "span": 1}),
        ("epsilon-placement", "g=0 e0=0 epsilon=1e-8", {"step_outside": 0, "step_inside": 0}),
    ],
)
def test_weak_pins_are_set_with_the_right_keys(family_id, params, expected):
    item = pinned(family_id, **assignments(params))
    keys = keys_of(item)
    for part_id, value in expected.items():
        assert keys[part_id] == approx(value)
    assert all(mark(item, part, part.key).verdict == "correct" for part in item.parts)
    assert not any(re.search(r"\b(nan|inf)\b", render(figure)) for figure in item.solution_figures)


@pytest.mark.parametrize(
    ("family_id", "params", "named"),
    [
        ("optimal-rate", "a=0,3", "a"),
        ("steps-to-tolerance", "a=1,10 eta=0.1", "eta"),
        ("steps-to-tolerance", "a=1,10 eta=0.2 shrink=0.1", "eta"),
        ("steps-to-tolerance", "shrink=0", "shrink"),
        ("steps-to-tolerance", "shrink=1", "shrink"),
        ("momentum-stability", "beta=1", "beta"),
        ("terminal-velocity", "beta=1", "beta"),
        ("rotated-ravine", "a=1 b=2 c=1", "b"),
        ("rotated-ravine", "a=1 b=-5 c=2", "b"),
        ("rotated-ravine", "c=0", "c"),
        ("nesterov-step", "convention=scaled", "convention"),
        ("nesterov-step", "convention=look-ahead g=1", "g"),
        ("nesterov-step", "convention=pytorch a=1", "a"),
        ("adagrad-step", "s=-1", "s"),
        ("adagrad-step", "s=0 g=0", "s"),
        ("adamw-step", "t=0", "t"),
        ("adamw-step", "decay=-0.1", "decay"),
        ("adamw-step", "v=0 g=0", "v"),
        ("moving-average", "beta=1", "beta"),
        ("rate-schedule", "gamma=1", "gamma"),
        ("rate-schedule", "schedule=exponential gamma=0.2 t=1000", "t"),
        ("rate-schedule", "schedule=exponential k=1", "k"),
        ("epsilon-placement", "epsilon=0", "epsilon"),
        ("convert-convention", "convention=scaled target=scaled", "target"),
        ("derive-formula", "g=0", "g"),
        ("ravine-concepts", "statements=no-root,flat-earth", "statements"),
        ("ravine-concepts", "statements=no-root,not-no-root", "statements"),
        ("ravine-concepts", "statements=no-root,kappa-scales", "statements"),
        ("design-a-rate", "behaviour=diverging a=2,4", "a"),
    ],
)
def test_impossible_pins_are_refused_by_name(family_id, params, named):
    with pytest.raises(ParameterError, match=rf"\b{named}(\b|²)"):
        pinned(family_id, **assignments(params))
