import json
import math
from pathlib import Path

import numpy as np
import pytest

from problems.paths import RULES, Loss, Optimizer, run, stability_bound

EXAMPLES = Path(__file__).parents[1] / "data" / "worked-examples.jsonl"
TRACES = [
    example
    for example in map(json.loads, EXAMPLES.read_text("utf-8").splitlines())
    if example["family"].endswith("-trace")
]
RAVINE = Loss((1, 10))
TILTED = Loss((3, 2, 5), cross=-4, linear=(1, -2, 10), constant=7)


@pytest.mark.parametrize("example", TRACES, ids=lambda example: example["family"])
def test_runs_end_where_the_worked_examples_do(example):
    params = example["params"]
    rule = example["family"].removesuffix("-trace")
    rule += f"-{params['convention']}" if "convention" in params else ""
    settings = {name: float(params[name]) for name in RULES[rule].settings if name in params}
    loss, start = Loss(tuple(map(float, params["a"]))), list(map(float, params["w0"]))
    path = run(loss, start, Optimizer(rule, **settings), int(params["steps"]))
    assert path[-1] == pytest.approx(example["answers"]["w"], rel=1e-9)


# Worked by hand on L = w², from w = 1 with η = 0.1, β = β₁ = 0.5 and β₂ = 0.75.
@pytest.mark.parametrize(
    ("rule", "first", "second"),
    [
        ("gd", 0.8, 0.64),
        ("momentum-unscaled", 0.8, 0.54),
        ("momentum-scaled", 0.8, 0.54),
        ("momentum-averaged", 0.9, 0.76),
        ("nesterov-pytorch", 0.7, 0.44),
        ("nesterov-look-ahead", 0.8, 0.56),
        ("adagrad", 0.9, 0.9 - 0.18 / math.sqrt(7.24)),
        ("rmsprop", 0.8, 0.8 - 0.16 / math.sqrt(1.39)),
        ("adam", 0.9, 0.9 - 0.1 * (1.4 / 0.75) / math.sqrt(1.56 / 0.4375)),
    ],
)
def test_the_first_two_steps_of_every_rule(rule, first, second):
    optimizer = Optimizer(rule, 0.1, beta=0.5, beta1=0.5, beta2=0.75)
    assert [w for (w,) in run(Loss((1,)), [1], optimizer, 2)] == pytest.approx([1, first, second])


@pytest.mark.parametrize("rule", [id for id, rule in RULES.items() if rule.limit])
@pytest.mark.parametrize("beta", [0, 0.5, 0.9])
def test_the_stability_bound_is_where_runs_stop_converging(rule, beta):
    bound = stability_bound(TILTED, Optimizer(rule, 0, beta))

    def distance(share):
        path = run(TILTED, (4, 4, 4), Optimizer(rule, share * bound, beta), 1500)
        return math.dist(path[-1], TILTED.minimum())

    assert distance(0.99) < 1e-6
    assert distance(1.01) > 1e6


def test_a_diverging_run_ends_while_its_loss_is_finite():
    path = run(RAVINE, (4, 4), Optimizer("gd", 1e9), 200)
    assert 1 < len(path) < 200
    assert math.isfinite(RAVINE.value(path[-1]))


@pytest.mark.parametrize("rule", RULES)
def test_a_weight_at_its_minimum_stays_there(rule):
    assert {w2 for _, w2 in run(RAVINE, (4, 0), Optimizer(rule, 0.01), 5)} == {0}


def test_epsilon_is_added_outside_the_root():
    path = run(Loss((1,)), [1], Optimizer("adagrad", 0.1, epsilon=2), 1)
    assert path[1] == pytest.approx((1 - 0.1 * 2 / (2 + 2),))


def test_a_loss_agrees_with_its_hessian():
    hessian = np.array([[6, -4, 0], [-4, 4, 0], [0, 0, 10]])
    w, linear = np.array([1, -2, 3]), np.array(TILTED.linear)
    assert TILTED.value(w) == pytest.approx(w @ hessian @ w / 2 + linear @ w + 7)
    assert TILTED.gradient(w) == pytest.approx(hessian @ w + linear)
    assert TILTED.curvatures() == pytest.approx(np.linalg.eigvalsh(hessian))
    assert TILTED.minimum() == pytest.approx(np.linalg.solve(hessian, -linear))
    assert TILTED.excess(w) == pytest.approx(TILTED.value(w) - TILTED.value(TILTED.minimum()))


def test_a_step_that_lands_on_zero_by_hand_does_so_in_floats():
    assert run(Loss((2.5,)), [0.7], Optimizer("gd", 0.2), 1)[1] == (0,)
