"""Each update rule, once.

Every function is pure, and works alike on floats, NumPy arrays, SymPy values and a worksheet's
terms. Arithmetic is written in the order that a student reads it, since solutions print it so.
"""

import math
from fractions import Fraction
from typing import Any, Literal, TypeAlias

Quantity: TypeAlias = Any
Convention = Literal["unscaled", "scaled", "averaged"]
CONVENTIONS: tuple[Convention, ...] = ("unscaled", "scaled", "averaged")


def root(x: Quantity) -> Quantity:
    """The square root, kept exact where ``x`` is symbolic."""
    if hasattr(x, "__array_ufunc__"):
        import numpy as np  # 12 MB, which a worker that meets no array is spared

        return np.sqrt(x)
    if isinstance(x, float | int):
        return math.sqrt(x)
    return x ** Fraction(1, 2)


def curvature(a: Quantity) -> Quantity:
    """λ = 2a, for L = Σ aw²."""
    return 2 * a


def gradient(a: Quantity, w: Quantity) -> Quantity:
    """g = 2aw, for L = Σ aw²."""
    return 2 * a * w


def descend(w: Quantity, g: Quantity, eta: Quantity) -> Quantity:
    """Gradient descent: w′ = w − ηg."""
    return w - eta * g


def multiplier(eta: Quantity, curvature: Quantity) -> Quantity:
    """What one step of gradient descent multiplies an axis by: 1 − ηλ."""
    return 1 - eta * curvature


def moving_average(old: Quantity, new: Quantity, beta: Quantity) -> Quantity:
    """β·old + (1 − β)·new: Adam's m′, and averaged momentum's v′."""
    return beta * old + (1 - beta) * new


def velocity(convention: str, v: Quantity, g: Quantity, beta: Quantity, eta: Quantity) -> Quantity:
    """Momentum's v′: βv + g (unscaled), βv + ηg (scaled) or βv + (1 − β)g (averaged)."""
    match convention:
        case "unscaled":
            return beta * v + g
        case "scaled":
            return beta * v + eta * g
        case "averaged":
            return moving_average(v, g, beta)
    raise ValueError(f"The convention must be one of {', '.join(CONVENTIONS)}.")


def momentum_step(convention: str, v_new: Quantity, eta: Quantity) -> Quantity:
    """What momentum subtracts from θ: v′ if that already holds η (scaled), or else ηv′."""
    return v_new if convention == "scaled" else eta * v_new


def nesterov_step(g: Quantity, v_new: Quantity, beta: Quantity, eta: Quantity) -> Quantity:
    """What PyTorch's Nesterov subtracts from θ: η(g + βv′), with the unscaled v′."""
    return eta * (g + beta * v_new)


def look_ahead(theta: Quantity, v: Quantity, beta: Quantity) -> Quantity:
    """θ − βv: where look-ahead Nesterov takes the gradient for a step of scaled momentum."""
    return theta - beta * v


def sum_of_squares(s: Quantity, g: Quantity) -> Quantity:
    """AdaGrad's s′ = s + g²."""
    return s + g**2


def mean_square(e: Quantity, g: Quantity, beta2: Quantity) -> Quantity:
    """β₂E + (1 − β₂)g²: RMSProp's E′, and Adam's v′."""
    return moving_average(e, g**2, beta2)


def adaptive_step(
    g: Quantity, square: Quantity, eta: Quantity, epsilon: Quantity = None, *, inside: bool = False
) -> Quantity:
    """What AdaGrad, RMSProp and Adam subtract: ηg / (√square + ε), or ηg / √(square + ε).

    For Adam, ``g`` is m̂ and ``square`` is v̂. Without an ε, it is 0.
    """
    if epsilon is None:
        return eta * g / root(square)
    return eta * g / (root(square + epsilon) if inside else root(square) + epsilon)


def correction(beta: Quantity, t: Quantity) -> Quantity:
    """1 − βᵗ: what Adam divides a moving average by at step t, counted from 1."""
    return 1 - beta**t


def weight_decay(theta: Quantity, eta: Quantity, decay: Quantity) -> Quantity:
    """What AdamW subtracts besides Adam's step: η·decay·θ, with θ from before the step."""
    return eta * decay * theta
