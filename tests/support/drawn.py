"""Drawn items as plain floats, and update rules that share no code with the families."""

from fractions import Fraction

import numpy as np

from problems.catalogue import family
from problems.describe import describe_item
from problems.drawing import draw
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


def drawn(family_id, **params):
    """Each item, with its parameters as floats and its keys."""
    for seed in SEEDS:
        item = draw(family(family_id), seed, DrawOptions(pinned=params))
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
