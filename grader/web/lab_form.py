"""The lab's controls, and the experiment that an address asks for."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from problems.figures import wording
from problems.figures.specs import MOST_LAB_STEPS
from problems.paths import RULES, Loss, Optimizer, Point

LETTERS = "ABCD"
MOST_WEIGHTS = 3
_LARGEST = 1e9
_SMALLEST = 1e-9


class Control(NamedTuple):
    """A box for a number. Its slider, if it has one, offers `stops`; the box takes any value."""

    label: str
    default: float | None
    low: float = -_LARGEST
    high: float = _LARGEST
    stops: tuple[float, ...] = ()
    whole: bool = False
    below_high: bool = False

    def read(self, text: str) -> float:
        """Raises ValueError, with a message for the user."""
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if math.isnan(value):
            raise ValueError("must be a number")
        if value < self.low:
            raise ValueError(f"must be at least {wording.number(self.low)}")
        if value > self.high or (self.below_high and value == self.high):
            most = "less than" if self.below_high else "at most"
            raise ValueError(f"must be {most} {wording.number(self.high)}")
        if self.whole and not value.is_integer():
            raise ValueError("must be a whole number")
        return value


def _decades(low: float, high: float) -> tuple[float, ...]:
    """Round numbers, about evenly spaced by ratio."""
    leads = (10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 25, 28, *range(30, 100, 5))
    stops = (float(f"{lead}e{power}") for power in range(-4, 2) for lead in leads)
    return tuple(stop for stop in stops if low <= stop <= high)


def _beta(label: str, default: float) -> Control:
    stops = (*(count / 100 for count in (*range(0, 80, 5), *range(80, 100))), 0.995, 0.999)
    return Control(label, default, 0, 1, stops, below_high=True)


SETTINGS = {
    "eta": Control("Rate η", 0.05, 0, stops=_decades(0.001, 2)),
    "beta": _beta("β", 0.9),
    "beta1": _beta("β₁", 0.9),
    "beta2": _beta("β₂", 0.999),
    "epsilon": Control("ε", 0, 0),
}
CONTROLS = {
    "weights": Control("Weights", 2, 1, MOST_WEIGHTS, whole=True),
    "a1": Control("a₁", 1, _SMALLEST, stops=_decades(0.1, 50)),
    "a2": Control("a₂", 10, _SMALLEST, stops=_decades(0.1, 50)),
    "a3": Control("a₃", 4, _SMALLEST, stops=_decades(0.1, 50)),
    "w1": Control("Start w₁", -4),
    "w2": Control("Start w₂", 2),
    "w3": Control("Start w₃", 1),
    "cross": Control("Tilt c", 0, stops=tuple(count / 5 for count in range(-30, 31))),
    "b1": Control("b₁", 0),
    "b2": Control("b₂", 0),
    "b3": Control("b₃", 0),
    "constant": Control("k", 0),
    "steps": Control("Steps", 25, 1, MOST_LAB_STEPS, (*range(1, 50), *range(50, 201, 10)), True),
    "reach": Control("Reach", None, _SMALLEST, 1e100),
    **{f"{letter}-{name}": each for letter in LETTERS for name, each in SETTINGS.items()},
}
_FOLDED = ("weights", "cross", "b1", "b2", "b3", "constant")
# What the lab opens with, when the address names no optimizer.
_OPENING = {
    "A-rule": "gd",
    "A-eta": "0.09",
    "B-rule": "momentum-unscaled",
    "B-eta": "0.04",
    "B-beta": "0.55",
    "C-rule": "rmsprop",
    "C-eta": "0.28",
    "C-beta2": "0.9",
}


@dataclass(frozen=True)
class Experiment:
    loss: Loss
    start: Point
    steps: int
    optimizers: dict[str, Optimizer]  # by letter
    reach: float | None  # of the plot, from the minimum


class LabForm:
    """`experiment` is None if there are `errors`. A box that is out of use is never read."""

    def __init__(self, query: Mapping[str, str]) -> None:
        chosen = any(f"{letter}-rule" in query for letter in LETTERS)
        self.texts = {
            **{name: _text(control.default) for name, control in CONTROLS.items()},
            **{f"{letter}-rule": "" for letter in LETTERS},
            **({} if chosen else _OPENING),
        }
        self.texts |= {name: query[name] for name in self.texts if name in query}
        self.used: dict[str, str] = {}
        self.errors: dict[str, str] = {}
        self.weights = int(self._number("weights"))
        experiment = self._experiment()
        self.experiment = None if self.errors else experiment

    def address(self) -> dict[str, str]:
        """The shortest query that brings this experiment back."""
        return {
            name: text
            for name, text in self.used.items()
            if name not in CONTROLS or text != _text(CONTROLS[name].default)
        }

    def unfolded(self) -> bool:
        """Whether a control that is usually folded away needs to be seen."""
        return not self.address().keys().isdisjoint(_FOLDED) or "reach" in self.errors

    def _experiment(self) -> Experiment:
        indices = range(1, self.weights + 1)
        a, start, linear = (tuple(self._number(f"{x}{index}") for index in indices) for x in "awb")
        cross = self._number("cross") if len(a) > 1 else 0
        loss = Loss(a, cross, linear, self._number("constant"))
        if not self.errors and loss.curvatures()[0] <= 0:
            limit = wording.number(2 * math.sqrt(a[0] * a[1]), 4)
            self.errors["cross"] = (
                f"Tilt c must be smaller in size than 2√(a₁a₂) = {limit}, "
                "or the loss has no single lowest point."
            )
        steps = int(self._number("steps"))
        found = {letter: self._optimizer(letter) for letter in LETTERS}
        optimizers = {letter: optimizer for letter, optimizer in found.items() if optimizer}
        reach = self._number("reach") if self.texts["reach"].strip() else None
        return Experiment(loss, start, steps, optimizers, reach)

    def _optimizer(self, letter: str) -> Optimizer | None:
        name = f"{letter}-rule"
        rule = self.texts[name]
        if rule or letter == LETTERS[0]:
            self.used[name] = rule
        if rule not in RULES:
            if rule:
                self.errors[name] = f"Path {letter}: choose an optimizer from the list."
            return None
        settings = RULES[rule].settings
        return Optimizer(rule, **{each: self._number(f"{letter}-{each}") for each in settings})

    def _number(self, name: str) -> float:
        """The value in a box or, with an error noted, one that lets the reading go on."""
        control = CONTROLS[name]
        self.used[name] = self.texts[name]
        try:
            return control.read(self.texts[name])
        except ValueError as error:
            letter, _, setting = name.partition("-")
            self.errors[name] = f"{f'Path {letter}: ' if setting else ''}{control.label} {error}."
            return control.default or 0


def _text(value: float | None) -> str:
    return "" if value is None else f"{value:g}"
