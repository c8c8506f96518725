"""The chapter's keys, worked out again from the printed parameters with none of Ravine's code."""

from fractions import Fraction

import numpy as np
import pytest

from problems.catalogue import family
from problems.describe import describe_item
from problems.drawing import draw
from problems.options import DrawOptions


def momentum(convention, theta, v, g, beta, eta):
    v = beta * v + {"unscaled": 1, "scaled": eta, "averaged": 1 - beta}[convention] * g
    return v, theta - (v if convention == "scaled" else eta * v)


def stability_bound(a):
    return {"eta_max": 1 / a.max(), "kappa": a.max() / a.min()}


def momentum_step(**state):
    return dict(zip(("v_new", "theta_new"), momentum(**state), strict=True))


def momentum_direction(**state):
    theta = momentum(**state)[1]
    uphill = (theta - state["theta"]) * state["g"] > 0
    return {"theta_new": theta, "direction": "with-gradient" if uphill else "against-gradient"}


def rmsprop_equality(g, e0, beta2, eta):
    e = beta2 * e0 + (1 - beta2) * g * g
    step = eta * g / np.sqrt(e)
    return {"e_new": e, "step": step, "equal": "yes" if np.isclose(*abs(step)) else "no"}


def bias_correction(beta1, beta2, t):
    return {"c1": 1 - beta1**t, "c2": 1 - beta2**t, "ratio": (1 - beta1**t) / (1 - beta2**t)}


def gd_trace(a, w0, eta, steps):
    w = w0
    for _ in range(int(steps)):
        w = w - eta * 2 * a * w
    progress = 100 * (1 - w / w0)
    return {
        "multipliers": 1 - 2 * a * eta,
        "w": w,
        "progress": progress[a.argmin()],
        "progress_steep": progress[a.argmax()],
    }


def gd_regime(a, eta):
    m = round(1 - 2 * a.max() * eta, 12)
    regimes = {0: "one-step", -1: "sustained"}
    regime = regimes.get(m) or ("monotone" if m > 0 else "oscillating" if m > -1 else "diverging")
    return {"multiplier": m, "regime": regime}


def momentum_trace(convention, a, w0, eta, beta, steps):
    w, v, crossed = w0, 0, np.zeros(2, bool)
    for _ in range(int(steps)):
        v, w = momentum(convention, w, v, 2 * a * w, beta, eta)
        crossed |= w * w0 < -1e-12
    plain = gd_trace(a, w0, eta, steps)
    progress = 100 * (1 - w / w0)[a.argmin()]
    return {
        "w": w,
        "w_gd": plain["w"],
        "progress": progress,
        "speed_up": progress / plain["progress"],
        "overshoot": ["neither", "steep", "both"][crossed.sum()],
    }


def rmsprop_trace(a, w0, eta, beta2, steps):
    w, e = w0, 0
    for _ in range(int(steps)):
        e = beta2 * e + (1 - beta2) * (2 * a * w) ** 2
        w = w - eta * 2 * a * w / np.sqrt(e)
    return {"w": w, "diagonal": "yes" if np.isclose(*(w / w0)) else "no"}


def adam_step(theta, m, v, g, beta1, beta2, eta, t):
    m, v = beta1 * m + (1 - beta1) * g, beta2 * v + (1 - beta2) * g * g
    m_hat, v_hat = m / (1 - beta1**t), v / (1 - beta2**t)
    theta = theta - eta * m_hat / np.sqrt(v_hat)
    return {"m_new": m, "v_new": v, "m_hat": m_hat, "v_hat": v_hat, "theta_new": theta}


def adam_uncorrected(beta1, beta2, t):
    m = v = 0
    for _ in range(int(t)):
        m, v = beta1 * m + (1 - beta1) * 3, beta2 * v + (1 - beta2) * 9
    factor = m / np.sqrt(v)
    size = "same" if np.isclose(factor, 1) else "too-large" if factor > 1 else "too-small"
    return {"factor": factor, "size": size}


def feature_scale(story, sd):
    x = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) * sd
    low, high = np.linalg.eigvalsh(2 * x.T @ x / len(x))
    return {"steep": ["first", "second"][sd.argmax()], "kappa": high / low, "eta_max": 2 / high}


def read(value):
    if isinstance(value, list):
        return np.array([read(entry) for entry in value])
    return value if value[0].isalpha() else float(Fraction(value))


@pytest.mark.parametrize(
    "answers",
    [
        stability_bound,
        momentum_step,
        momentum_direction,
        rmsprop_equality,
        bias_correction,
        gd_trace,
        gd_regime,
        momentum_trace,
        rmsprop_trace,
        adam_step,
        adam_uncorrected,
        feature_scale,
    ],
)
def test_keys(answers):
    for seed in range(40):
        item = describe_item(draw(family(answers.__name__.replace("_", "-")), seed))
        expected = answers(**{name: read(value) for name, value in item["params"].items()})
        assert [part["id"] for part in item["parts"]] == list(expected)
        for part in item["parts"]:
            wanted = expected[part["id"]]
            if part["kind"] != "choice":
                wanted = pytest.approx(wanted, rel=1e-9)
            assert part["value"] == wanted, item["params"]


def test_the_classic_momentum_mistakes_have_their_classic_values():
    pinned = {
        "convention": "unscaled",
        "theta": "5",
        "v": "4",
        "g": "-1",
        "beta": "0.5",
        "eta": "0.2",
    }
    item = draw(family("momentum-step"), 0, DrawOptions(pinned))
    assert {mistake.id: mistake.value[0] for mistake in item.part("theta_new").mistakes} == {
        "scaled-convention": "3.2",
        "averaged-convention": "4.7",
        "old-velocity": "4.2",
        "eta-missed": "4",
        "step-added": "5.2",
    }
    assert item.solution == (
        r"The new velocity: $v' = \beta v + g$ ${} = 0.5 \cdot 4 + (-1)$ ${} = 1$",
        r"The step to subtract: $s = \eta v'$ ${} = 0.2 \cdot 1$ ${} = 0.2$",
        r"The new parameter: $\theta' = \theta - s$ ${} = 5 - 0.2$ ${} = 4.8$",
    )
    assert item.hints[-1] == r"The new parameter: $\theta' = \theta - s$ ${} = 5 - s$"


def test_find_the_error_shows_the_slip_and_carries_it_on():
    pinned = {"source": "stability-bound", "line": "1", "mistake": "coefficient-as-curvature"}
    item = draw(family("find-the-error"), 0, DrawOptions(pinned | {"a": ["3", "27"]}))
    assert r"\lambda_{\min} = \min(3,\, 27)$ ${} = 3$" in item.prompt
    assert r"\kappa = \frac{54}{3}$ ${} = 18$" in item.prompt
    assert [part.key for part in item.parts] == ["1", "6"]


def test_find_the_error_asks_alike_whichever_line_is_wrong():
    asked = set()
    for line in "123":
        item = draw(family("find-the-error"), 0, DrawOptions({"source": "adam-step", "line": line}))
        value = describe_item(item)["parts"][1]
        asked.add(
            (value["kind"], value["label"], value["question"], value["precision"], item.hints)
        )
    assert len(asked) == 1


def test_each_path_in_the_figure_is_the_run_that_its_key_names():
    for seed in range(12):
        item = draw(family("match-the-path"), seed, DrawOptions({"compare": "optimizers"}))
        drawn = [each["rule"].partition("-")[0] for each in item.figures[0].spec["optimizers"]]
        assert drawn == [part.key for part in item.parts]
