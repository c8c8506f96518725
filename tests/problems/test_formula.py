import math
from fractions import Fraction

import pytest
import sympy

from problems.formula import Approximate, OutOfRange, Undefined, estimate, evaluate, names_in

ROOT_TWO = ("sqrt", "2")
VALUES = {"eta": Fraction(1, 10), "v[0]": Fraction(-3)}

RATIONAL = [
    ("-1/27", "-1/27"),
    ("2.5E-3", "1/400"),
    (("+", "1", ("*", "eta", "v[0]", "2"), "0.1"), "1/2"),
    (["-", "1", ["^", "0.9", "3"]], "271/1000"),  # as JSON gives it back
    (("/", "eta", ("neg", "v[0]")), "1/30"),
    (("^", "v[0]", "-3"), "-1/27"),
    (("^", "9/4", "-3/2"), "8/27"),
    (("^", "8", "2/3"), "4"),
    (("^", "0", "0"), "1"),
    (("min", "2", "v[0]", "eta"), "-3"),
    (("max", "-1", ("abs", "v[0]")), "3"),
    (("floor", "-0.5"), "-1"),
    (("ceil", "2.1"), "3"),
    (("-", ("^", ROOT_TWO, "2"), "2"), "0"),
    (("/", ("sqrt", "8"), ("*", "3", ROOT_TWO)), "2/3"),
    (("exp", ("ln", "eta")), "1/10"),
]


@pytest.mark.parametrize(("formula", "expected"), RATIONAL, ids=str)
def test_a_rational_result_is_exact(formula, expected):
    value = evaluate(formula, VALUES)
    assert (value, type(value)) == (Fraction(expected), Fraction)


@pytest.mark.parametrize(("formula", "expected"), RATIONAL, ids=str)
def test_floats_estimate_the_same_value(formula, expected):
    columns = {name: [float(value)] * 2 for name, value in VALUES.items()}
    assert estimate(formula, columns, 2) == pytest.approx(
        [Fraction(expected)] * 2, abs=0, rel=1e-12
    )


def test_noise_does_not_tip_a_whole_number():
    assert evaluate(("ceil", ("/", ("ln", "1/8"), ("ln", "1/2"))), {}) == 3
    assert evaluate(("floor", ("*", ROOT_TWO, ROOT_TWO)), {}) == 2


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (("sqrt", "1e-201"), sympy.sqrt(sympy.Rational(1, 10**201))),
        (("/", "1", ("+", ROOT_TWO, "1e-8")), 1 / (sympy.sqrt(2) + sympy.Rational(1, 10**8))),
        (("^", "0.999", "10000"), sympy.Rational(999, 1000) ** 10000),
        (("^", "2", ROOT_TWO), 2 ** sympy.sqrt(2)),
        (("exp", "-1/3"), sympy.exp(sympy.Rational(-1, 3))),
        (("ln", "10"), sympy.log(10)),
    ],
    ids=range(6),
)
def test_other_results_are_marked_approximate_and_good_to_fifty_digits(formula, expected):
    value = evaluate(formula, {})
    assert isinstance(value, Approximate)
    assert abs(value / Fraction(str(expected.evalf(70))) - 1) < Fraction(1, 10**50)


@pytest.mark.parametrize(
    "formula",
    [("/", "1", "0"), ("^", "0", "-1"), ("sqrt", "-1"), ("ln", "0"), ("^", "-8", "1/3")],
    ids=str,
)
def test_undefined(formula):
    with pytest.raises(Undefined):
        evaluate(formula, {})
    with pytest.raises(Undefined):
        estimate(formula, {}, 1)


def test_a_huge_value_is_refused_not_computed():
    with pytest.raises(OutOfRange):
        evaluate(("^", "9", ("^", "9", "9")), {})
    with pytest.raises(OutOfRange):
        estimate(("*", "x", "x"), {"x": [math.ldexp(1, 1000)]}, 1)


def test_names():
    assert names_in(("+", "-1/2", ("*", "eta", ("sqrt", "v[0]")))) == {"eta", "v[0]"}
