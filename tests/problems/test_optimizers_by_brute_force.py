"""Keys about momentum and the adaptive methods, worked out another way."""

import numpy as np
from pytest import approx

from tests.support.drawn import drawn, momentum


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


def test_a_corrected_moving_average_is_a_weighted_mean():
    for _, p, keys in drawn("moving-average"):
        weights = p["beta"] ** np.arange(len(p["x"]))[::-1]
        assert keys["average"] == approx((1 - p["beta"]) * weights @ p["x"])
        assert keys["corrected"] == approx(np.average(p["x"], weights=weights))
        assert keys["span"] == approx((p["beta"] ** np.arange(2000)).sum())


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
