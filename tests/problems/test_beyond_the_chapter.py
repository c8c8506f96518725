"""Drawn keys against brute force, which shares no code with the families, and the edge cases."""

import re
from fractions import Fraction
from itertools import count

import numpy as np
import pytest
from pytest import approx

from grader.marking import mark
from problems.catalogue import family
from problems.describe import describe_item
from problems.drawing import draw
from problems.errors import ParameterError
from problems.figures.rendering import render
from problems.options import DrawOptions

SEEDS = range(30)


def pinned(family_id, **params):
    return draw(family(family_id), 0, DrawOptions(pinned=params))


def assignments(text):
    return dict(each.split("=") for each in text.split())


def keys_of(item):
    return {part["id"]: part["value"] for part in describe_item(item)["parts"]}


def read(value):
    if isinstance(value, list):
        return np.array([read(entry) for entry in value])
    return value if value[0].isalpha() else float(Fraction(value))


def drawn(family_id):
    """Each item, with its parameters as floats and its keys."""
    for seed in SEEDS:
        item = draw(family(family_id), seed)
        yield item, {name: read(value) for name, value in item.params.items()}, keys_of(item)


def momentum(convention, theta, v, g, beta, eta):
    v = beta * v + {"unscaled": 1, "scaled": eta, "averaged": 1 - beta}[convention] * g
    return theta - (v if convention == "scaled" else eta * v), v


def descent(a, eta, steps):
    """The weights from a start of 1, a row for each step."""
    path = [np.ones_like(a)]
    for _ in range(steps):
        path.append(path[-1] - eta * 2 * a * path[-1])
    return np.array(path)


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


def test_momentum_stops_converging_at_its_threshold():
    def radius(a, beta, eta):
        """Of the matrix that takes (θ, v) to (θ′, v′)."""
        columns = [momentum("unscaled", w, v, 2 * a * w, beta, eta) for w, v in np.eye(2)]
        return abs(np.linalg.eigvals(columns)).max()

    for _, p, keys in drawn("momentum-stability"):
        below, above = (
            max(radius(a, p["beta"], share * keys["eta_max"]) for a in p["a"])
            for share in (0.9999, 1.0001)
        )
        assert below < 1 < above


def test_a_long_run_reaches_the_terminal_velocity():
    for _, p, keys in drawn("terminal-velocity"):
        v = 0
        for _ in range(2500):
            moved, v = momentum("unscaled", 0, v, p["g"], p["beta"], p["eta"])
        assert keys == approx({"v_limit": v, "step": -moved})


def test_a_rotated_ravine_has_the_curvatures_of_its_hessian():
    for _, p, keys in drawn("rotated-ravine"):
        low, high = np.linalg.eigvalsh([[2 * p["a"], p["b"]], [p["b"], 2 * p["c"]]])
        assert keys == approx(
            {"lambda_max": high, "lambda_min": low, "kappa": high / low, "eta_max": 2 / high}
        )


def test_nesterov_steps():
    for _, p, keys in drawn("nesterov-step"):
        theta, v, beta, eta = p["theta"], p["v"], p["beta"], p["eta"]
        if p["convention"] == "pytorch":
            v_new = beta * v + p["g"]
            theta_new = theta - eta * beta**2 * v - eta * (1 + beta) * p["g"]
        else:
            coasted = theta - beta * v
            theta_new = coasted - eta * 2 * p["a"] * coasted
            v_new = theta - theta_new
        assert keys == approx({"v_new": v_new, "theta_new": theta_new})


def test_adagrad_steps():
    for _, p, keys in drawn("adagrad-step"):
        norm = np.hypot(p["s"] ** 0.5, p["g"])
        theta_new = p["theta"] - p["eta"] * p["g"] / norm
        assert keys == approx({"s_new": norm**2, "theta_new": theta_new})


def test_adamw_shrinks_the_parameter_and_then_takes_adams_step():
    for _, p, keys in drawn("adamw-step"):
        m = p["g"] + p["beta1"] * (p["m"] - p["g"])
        v = p["g"] ** 2 + p["beta2"] * (p["v"] - p["g"] ** 2)
        size = p["eta"] * (1 - p["beta2"] ** p["t"]) ** 0.5 / (1 - p["beta1"] ** p["t"])
        step, shrunk = size * m / v**0.5, p["theta"] * (1 - p["eta"] * p["decay"])
        assert keys == approx({"step": step, "theta_new": shrunk - step})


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


def test_a_corrected_moving_average_is_a_weighted_mean():
    for _, p, keys in drawn("moving-average"):
        weights = p["beta"] ** np.arange(len(p["x"]))[::-1]
        assert keys["average"] == approx((1 - p["beta"]) * weights @ p["x"])
        assert keys["corrected"] == approx(np.average(p["x"], weights=weights))
        assert keys["span"] == approx((p["beta"] ** np.arange(2000)).sum())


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


def test_epsilon_goes_where_the_part_says():
    for _, p, keys in drawn("epsilon-placement"):
        e = np.average([p["e0"], p["g"] ** 2], weights=[p["beta2"], 1 - p["beta2"]])
        top, epsilon = p["eta"] * p["g"], p["epsilon"]
        steps = {
            "step_outside": top / (e**0.5 + epsilon),
            "step_inside": top / (e + epsilon) ** 0.5,
        }
        assert keys == approx({"e_new": e, **steps}, abs=0, rel=1e-9)


def test_a_converted_run_follows_the_same_path():
    for _, p, keys in drawn("convert-convention"):
        old, new = (1, p["v"]), (1, keys["v_new"])
        for g in (3, -7, 0.5, 2):
            old = momentum(p["convention"], *old, g, p["beta"], p["eta"])
            new = momentum(p["target"], *new, g, p["beta"], keys["eta_new"])
            assert new[0] == approx(old[0])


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
        ("design-a-rate", "behaviour=diverging a=2,4", "a"),
    ],
)
def test_impossible_pins_are_refused_by_name(family_id, params, named):
    with pytest.raises(ParameterError, match=rf"\b{named}(\b|²)"):
        pinned(family_id, **assignments(params))
