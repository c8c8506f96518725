from functools import partial

import numpy as np
import pytest
import sympy

from problems import optimizers as rules

# Each rule, its arguments and its result.
RULES = [
    (rules.curvature, ["3"], "6"),
    (rules.gradient, ["3", "-2"], "-12"),
    (rules.descend, ["4", "8", "1/10"], "16/5"),
    (rules.multiplier, ["9/200", "20"], "1/10"),
    (partial(rules.velocity, "unscaled"), ["4", "-1", "1/2", "1/5"], "1"),
    (partial(rules.velocity, "scaled"), ["4", "-1", "1/2", "1/5"], "9/5"),
    (partial(rules.velocity, "averaged"), ["4", "-1", "1/2", "1/5"], "3/2"),
    (partial(rules.momentum_step, "unscaled"), ["3", "1/5"], "3/5"),
    (partial(rules.momentum_step, "scaled"), ["3", "1/5"], "3"),
    (rules.nesterov_step, ["-1", "1", "1/2", "1/5"], "-1/10"),
    (rules.look_ahead, ["5", "4", "1/2"], "3"),
    (rules.sum_of_squares, ["9", "-4"], "25"),
    (rules.mean_square, ["1", "4", "9/10"], "5/2"),
    (rules.adaptive_step, ["8", "32/5", "9/200"], "9*sqrt(10)/200"),
    (rules.adaptive_step, ["6", "9", "1", "16"], "6/19"),
    (partial(rules.adaptive_step, inside=True), ["6", "9", "1", "16"], "6/5"),
    (rules.correction, ["9/10", "3"], "271/1000"),
    (rules.weight_decay, ["2", "1/10", "1/5"], "1/25"),
]


@pytest.mark.parametrize(("rule", "arguments", "result"), RULES)
def test_a_rule_is_exact_in_sympy_and_agrees_in_numpy(rule, arguments, result):
    exact, expected = list(map(sympy.Rational, arguments)), sympy.sympify(result)
    assert rule(*exact) == expected
    arrays = [np.full(2, float(value)) for value in exact]
    assert rule(*arrays) == pytest.approx([float(expected)] * 2)
    assert rule(*map(float, exact)) == pytest.approx(float(expected))


def test_an_unknown_convention_is_refused():
    with pytest.raises(ValueError, match="unscaled, scaled, averaged"):
        rules.velocity("damped", 1, 1, 0.5, 0.1)
