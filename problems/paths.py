"""Whole runs of the update rules on a quadratic loss, in floats."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from problems import optimizers as rules

Point = tuple[float, ...]

# A run that passes this has diverged, and ends while its loss is still a finite float.
DIVERGED = 1e100


class Loss(Struct, frozen=True, omit_defaults=True):
    """Σ aᵢwᵢ² + cross·w₁w₂ + Σ linearᵢwᵢ + constant, which must curve up in every direction."""

    a: Point
    cross: float = 0
    linear: Point = ()
    constant: float = 0

    def value(self, w: Sequence[float]) -> float:
        linear = sum(size * weight for size, weight in zip(self.linear, w, strict=False))
        return self._quadratic(w) + linear + self.constant

    def excess(self, w: Sequence[float]) -> float:
        """The loss above its least value, without the rounding of a subtraction."""
        return self._quadratic([at - low for at, low in zip(w, self.minimum(), strict=True)])

    def gradient(self, w: Sequence[float]) -> list[float]:
        g = list(map(rules.gradient, self.a, w))
        for index, size in enumerate(self.linear):
            g[index] += size
        if self.cross:
            g[0] += self.cross * w[1]
            g[1] += self.cross * w[0]
        return g

    def minimum(self) -> Point:
        slopes = self.linear or (0,) * len(self.a)
        own = list(map(rules.curvature, self.a))
        w = [-slope / curvature for slope, curvature in zip(slopes, own, strict=True)]
        if self.cross:
            determinant = own[0] * own[1] - self.cross**2
            w[0] = (self.cross * slopes[1] - own[1] * slopes[0]) / determinant
            w[1] = (self.cross * slopes[0] - own[0] * slopes[1]) / determinant
        return tuple(w)

    def curvatures(self) -> list[float]:
        """The eigenvalues of the Hessian, from the smallest."""
        values = list(map(rules.curvature, self.a))
        if self.cross:
            steep = self.a[0] + self.a[1] + math.hypot(self.a[0] - self.a[1], self.cross)
            values[:2] = (values[0] * values[1] - self.cross**2) / steep, steep
        return sorted(values)

    def _quadratic(self, w: Sequence[float]) -> float:
        squares = sum(a * weight * weight for a, weight in zip(self.a, w, strict=True))
        return squares + (self.cross * w[0] * w[1] if self.cross else 0)


class Optimizer(Struct, frozen=True, omit_defaults=True):
    rule: str  # a key of RULES
    eta: float
    beta: float = 0.9
    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 0


@dataclass(slots=True)
class _State:
    """What an optimizer remembers about one weight."""

    t: int = 0
    v: float = 0  # the velocity, or Adam's m
    square: float = 0  # AdaGrad's s, RMSProp's E, or Adam's v


def _descent(o: Optimizer, state: _State, w: float, g: float) -> float:
    return float(rules.descend(w, g, o.eta))


def _momentum(convention: str, o: Optimizer, state: _State, w: float, g: float) -> float:
    state.v = rules.velocity(convention, state.v, g, o.beta, o.eta)
    return w - float(rules.momentum_step(convention, state.v, o.eta))


def _nesterov(o: Optimizer, state: _State, w: float, g: float) -> float:
    state.v = rules.velocity("unscaled", state.v, g, o.beta, o.eta)
    return w - float(rules.nesterov_step(g, state.v, o.beta, o.eta))


def _adagrad(o: Optimizer, state: _State, w: float, g: float) -> float:
    state.square = rules.sum_of_squares(state.square, g)
    return w - _adaptive(o, g, state.square)


def _rmsprop(o: Optimizer, state: _State, w: float, g: float) -> float:
    state.square = rules.mean_square(state.square, g, o.beta2)
    return w - _adaptive(o, g, state.square)


def _adam(o: Optimizer, state: _State, w: float, g: float) -> float:
    state.t += 1
    state.v = rules.moving_average(state.v, g, o.beta1)
    state.square = rules.mean_square(state.square, g, o.beta2)
    m_hat = state.v / rules.correction(o.beta1, state.t)
    return w - _adaptive(o, m_hat, state.square / rules.correction(o.beta2, state.t))


def _adaptive(o: Optimizer, g: float, square: float) -> float:
    # With ε = 0, a weight that has no gradient to remember would step by 0/0. It stays put.
    return float(rules.adaptive_step(g, square, o.eta, o.epsilon)) if square or o.epsilon else 0


class Rule(NamedTuple):
    name: str
    step: Callable[[Optimizer, _State, float, float], float]
    settings: tuple[str, ...]  # the fields of Optimizer that it reads
    limit: Callable[[float], float] | None = None  # from β, the ηλ at which it stops converging
    looks_ahead: bool = False


def _momentum_rule(convention: str, limit: Callable[[float], float]) -> Rule:
    return Rule(f"Momentum ({convention})", partial(_momentum, convention), ("eta", "beta"), limit)


def _nesterov_limit(beta: float) -> float:
    return 2 * (1 + beta) / (1 + 2 * beta)


RULES = {
    "gd": Rule("Gradient descent", _descent, ("eta",), lambda beta: 2),
    "momentum-unscaled": _momentum_rule("unscaled", lambda beta: 2 * (1 + beta)),
    "momentum-scaled": _momentum_rule("scaled", lambda beta: 2 * (1 + beta)),
    "momentum-averaged": _momentum_rule("averaged", lambda beta: 2 * (1 + beta) / (1 - beta)),
    "nesterov-pytorch": Rule("Nesterov (PyTorch)", _nesterov, ("eta", "beta"), _nesterov_limit),
    "nesterov-look-ahead": Rule(
        "Nesterov (look-ahead)",
        partial(_momentum, "scaled"),
        ("eta", "beta"),
        _nesterov_limit,
        looks_ahead=True,
    ),
    "adagrad": Rule("AdaGrad", _adagrad, ("eta", "epsilon")),
    "rmsprop": Rule("RMSProp", _rmsprop, ("eta", "beta2", "epsilon")),
    "adam": Rule("Adam", _adam, ("eta", "beta1", "beta2", "epsilon")),
}


def run(loss: Loss, start: Sequence[float], optimizer: Optimizer, steps: int) -> list[Point]:
    """The start and the point after each step, from rest. A run that diverges ends early."""
    rule = RULES[optimizer.rule]
    states = [_State() for _ in start]
    step = partial(rule.step, optimizer)
    path = [tuple(start)]
    for _ in range(steps):
        w = probe = path[-1]
        if rule.looks_ahead:
            pairs = zip(w, states, strict=True)
            probe = tuple(rules.look_ahead(at, state.v, optimizer.beta) for at, state in pairs)
        moved = tuple(map(step, states, w, loss.gradient(probe)))
        if not all(abs(weight) < DIVERGED for weight in moved):
            break
        # A step that lands on 0 by hand can miss it in floats.
        path.append(
            tuple(0 if abs(to) < 1e-14 * abs(at) else to for at, to in zip(w, moved, strict=True))
        )
    return path


def stability_bound(loss: Loss, optimizer: Optimizer) -> float | None:
    """The η below which a run converges. A rule that rescales its gradients has none."""
    limit = RULES[optimizer.rule].limit
    return limit(optimizer.beta) / loss.curvatures()[-1] if limit else None
