"""Keys about curvature and learning rates, against runs and searches."""

from fractions import Fraction
from itertools import count

import numpy as np
import pytest
from pytest import approx

from grader.marking import mark
from tests.support.drawn import descent, drawn, keys_of, pinned


def test_no_rate_on_a_fine_grid_beats_the_optimal_one():
    for _, p, keys in drawn("optimal-rate"):
        rates = np.linspace(0, 1 / p["a"].max(), 20_001)
        worst = abs(1 - 2 * np.outer(rates, p["a"])).max(axis=1)
        assert keys == approx({"eta": rates[worst.argmin()], "rate": worst.min()}, rel=1e-3)


def steps_by_running(params):
    eta, shrink = Fraction(params["eta"]), Fraction(params["shrink"])
    a = [Fraction(entry) for entry in params["a"]]
    w, steps = [1] * len(a), 0
    while max(map(abs, w)) > shrink:
        w, steps = [x - eta * 2 * each * x for each, x in zip(a, w, strict=True)], steps + 1
    return steps


def test_steps_to_tolerance_match_an_exact_run():
    for item, p, keys in drawn("steps-to-tolerance"):
        assert keys["steps"] == steps_by_running(item.params)
        assert keys["factor"] == approx(abs(descent(p["a"], p["eta"], 1)[1]).max())


@pytest.mark.parametrize(
    ("a", "eta", "shrink", "steps"),
    [
        ("1,2", "0.25", "0.125", 3),  # lands on the tolerance, beside a multiplier of 0
        ("1,2", "0.25", "0.124999999999", 4),
        ("1,2", "0.25", "0.125000000001", 3),
        ("1,10", "0.05", "0.729", 3),
        ("9,10", "0.05", "0.001", 3),
        ("1,10", "0.0005", "0.998001", 2),
        ("1,10", "0.000005", "0.9999800001", 2),
        ("1,1", "1/3", "1/243", 5),
        ("5,5", "0.1", "0.000000000001", 1),  # every multiplier is 0
        ("5,10", "0.095", "0.81", 2),  # the slowest multiplier is negative
        ("5,15", "0.05", "0.01", 7),  # the two are equal and opposite
        ("1,4,10", "0.09", "0.99", 1),
        ("1,1000", "0.0001", "0.001", 34536),
    ],
)
def test_steps_to_tolerance_at_the_edges(a, eta, shrink, steps):
    item = pinned("steps-to-tolerance", a=a, eta=eta, shrink=shrink)
    verdicts = [mark(item, item.part("steps"), str(steps + off)).verdict for off in (-1, 0, 1)]
    assert verdicts == ["incorrect", "correct", "incorrect"]


def test_a_rotated_ravine_has_the_curvatures_of_its_hessian():
    for _, p, keys in drawn("rotated-ravine"):
        low, high = np.linalg.eigvalsh([[2 * p["a"], p["b"]], [p["b"], 2 * p["c"]]])
        assert keys == approx(
            {"lambda_max": high, "lambda_min": low, "kappa": high / low, "eta_max": 2 / high}
        )


def test_a_shifted_bowl_agrees_with_finite_differences():
    def slope(p, w):
        def loss(at):
            return p["a"] @ at**2 + p["b"] @ at

        return np.array([(loss(w + h) - loss(w - h)) / 2 for h in np.eye(2)])

    for _, p, keys in drawn("shifted-bowl"):
        g = slope(p, p["w0"])
        assert keys["gradient"] == approx(g)
        assert keys["w_new"] == approx(p["w0"] - p["eta"] * g)
        assert slope(p, np.array(keys["minimum"])) == approx([0, 0])


def rate_at(params, t):
    eta = Fraction(params["eta"])
    if params["schedule"] == "inverse-time":
        return eta / (1 + Fraction(params["k"]) * t)
    return eta * Fraction(params["gamma"]) ** (t // int(params.get("every", 1)))


def test_a_schedule_is_stable_from_the_first_step_that_shrinks_every_weight():
    for item, _, keys in drawn("rate-schedule"):
        p = item.params
        a = [Fraction(entry) for entry in p["a"]]
        first = next(t for t in count() if all(abs(1 - 2 * x * rate_at(p, t)) < 1 for x in a))
        assert keys["first_stable"] == first
        assert keys["eta_t"] == approx(float(rate_at(p, int(p["t"]))))


@pytest.mark.parametrize(
    ("params", "first"),
    [
        ({"schedule": "exponential", "eta": "0.8", "gamma": "0.5"}, 4),  # step 3 is on the bound
        ({"schedule": "step", "eta": "0.4", "gamma": "0.5", "every": "10"}, 30),
        ({"schedule": "inverse-time", "eta": "0.3", "k": "0.1"}, 21),
        ({"schedule": "exponential", "eta": "0.1", "gamma": "0.9"}, 1),
        ({"schedule": "step", "eta": "0.01", "gamma": "0.5", "every": "10"}, 0),
        ({"schedule": "inverse-time", "eta": "0.099", "k": "2"}, 0),
    ],
)
def test_a_rate_on_the_bound_is_not_yet_stable(params, first):
    assert keys_of(pinned("rate-schedule", a="1,10", **params))["first_stable"] == first


def test_a_derived_formula_is_accepted_as_a_student_would_write_it():
    for item, p, _ in drawn("derive-formula"):
        match p["situation"]:
            case "multiplier":
                typed = f"1 - {2 * p['a'][1]}η"
            case "bound":
                typed = f"1/({p['a'].max()}c)"
            case "velocity":
                typed = f"{p['g'] / (1 - p['beta']):.4g}(1 - {p['beta']}^t)"
            case "rmsprop":
                typed = f"{np.sign(p['g']) / (1 - p['beta2']) ** 0.5:.4g} eta"
        assert mark(item, item.parts[0], typed).verdict == "correct"
        assert mark(item, item.parts[0], f"1.02({typed})").verdict == "incorrect"


def behaves(behaviour, a, eta):
    path = descent(a, eta, 3)
    steep, shallow = path[:, a.argmax()], path[:, a.argmin()]
    shrinks = abs(steep[1:]) / abs(steep[:-1])
    if behaviour == "oscillating":
        return all(steep[1:] * steep[:-1] < 0) and all(shrinks < 1)
    if behaviour == "monotone":
        return all(steep > 0) and all(shrinks < 0.5)
    return all(shrinks > 1) and all(shallow > 0) and all(np.diff(shallow) < 0)


def test_a_designed_rate_is_accepted_exactly_when_it_gives_the_behaviour():
    for item, p, keys in drawn("design-a-rate"):
        assert behaves(p["behaviour"], p["a"], keys["eta"])
        for eta in np.geomspace(0.1013 / p["a"].max(), 1.013 / p["a"].min(), 25):
            accepted = mark(item, item.parts[0], f"{eta:.12f}").verdict == "correct"
            assert accepted == behaves(p["behaviour"], p["a"], eta)


@pytest.mark.parametrize(
    ("typed", "mistake"), [("0.05", "lands-on-minimum"), ("0.1", "on-the-bound")]
)
def test_the_ends_of_a_designed_range_are_diagnosed(typed, mistake):
    item = pinned("design-a-rate", behaviour="oscillating", a="1,10")
    marked = mark(item, item.parts[0], typed)
    assert (marked.verdict, marked.mistake) == ("incorrect", mistake)
