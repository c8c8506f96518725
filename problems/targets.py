"""What the marker would make of an answer to one part, in floats, to screen a draw quickly."""

from math import isclose

from msgspec import Struct

from problems.floats import Run, suits_a_hand_calculation
from problems.item import STEP_SHARE
from problems.layout import Asked
from problems.precision import Precision, precision_for
from problems.tolerance import Tolerance

_SLACK = 1e-9
_STEP_SHARE = float(STEP_SHARE)


class Window(Struct, frozen=True):
    """Some values, and how far from each an answer may be and still be taken for it."""

    values: list[float]
    reaches: list[float]

    def overlaps(self, other: "Window") -> bool:
        for at, y in enumerate(other.values):
            reach = self.reaches[at] + other.reaches[at] + _SLACK * abs(y)
            if not abs(self.values[at] - y) <= reach:
                return False
        return True


class Target:
    def __init__(self, asked: Asked, tolerance: Tolerance, run: Run) -> None:
        self.asked = asked
        self._mode, self._amount = tolerance.mode, float(tolerance.amount)
        self._start = [run[entry] for entry in asked.start]
        ends = [run[entry] for entry in asked.bounds]
        self._open_ends = [
            end for end, shut in zip(ends, asked.step.closed, strict=False) if not shut
        ]
        key = [run[entry] for entry in asked.key]
        self.key = Window(key, [(ends[1] - ends[0]) / 2] if ends else self._margins(key))
        self.precision: Precision | None = None
        if asked.step.form != "count" and not asked.variables:
            self.precision = precision_for(tolerance, zip(key, self.key.reaches, strict=True))

    def accepts(self, answer: list[float]) -> bool:
        return Window(answer, [0.0] * len(answer)).overlaps(self.key)

    def accepts_entry(self, index: int, value: float) -> bool:
        key, margin = self.key.values[index], self.key.reaches[index]
        return abs(value - key) <= margin + _SLACK * abs(key) and not self._on_open_end(value)

    def may_accept(self, mistake: Window) -> bool:
        return mistake.overlaps(self.key) and not self._on_open_end(mistake.values[0])

    def window(self, values: list[float]) -> Window:
        """The answers that are a mistake with these values, rounded or not."""
        reaches = self._margins(values)
        for at, value in enumerate(values):
            if self._start:
                reaches[at] = max(reaches[at], self.key.reaches[at])
            if self.precision:
                reaches[at] = max(reaches[at], _half_unit(self.precision.places(value)))
        return Window(values, reaches)

    def rounds_to(self, values: list[float]) -> bool:
        """Whether these, once rounded, look like the key rounded too far, as 28.0 does for 28.3."""
        if not self.precision or self.asked.bounds:
            return False
        typed = []
        for at, value in enumerate(values):
            key, margin = self.key.values[at], self.key.reaches[at]
            if abs(value - key) > 2 * abs(key):
                return False
            typed.append(self.precision.round(value))
            reach = max(margin, _half_unit(_places_typed(typed[-1])))
            if abs(typed[-1] - key) > reach * (1 + _SLACK):
                return False
        return not all(map(isclose, typed, values))

    def _margins(self, around: list[float]) -> list[float]:
        """As `Part.margins` gives them."""
        if self.asked.step.form == "count":
            return [0.0]
        margins = list(map(self._margin, around))
        for index, start in enumerate(self._start):
            if held := _STEP_SHARE * abs(around[index] - start):
                margins[index] = min(margins[index], held)
        return margins

    def _margin(self, value: float) -> float:
        if self._mode == "relative":
            return self._amount * abs(value)
        if self._mode == "decimals":
            return _half_unit(int(self._amount))
        if self._mode == "significant":
            return _half_unit(Precision(int(self._amount), True).places(value)) if value else 0
        return self._amount

    def _on_open_end(self, value: float) -> bool:
        """Just outside a range, and so short that no rounding will bring it inside."""
        ends = self._open_ends
        return any(isclose(value, end) for end in ends) and suits_a_hand_calculation(value)


def _half_unit(places: int) -> float:
    return 10.0**-places / 2


def _places_typed(value: float) -> int:
    """Without trailing zeros, so 1200 may have been rounded to hundreds."""
    digits, _, power = f"{value:.12e}".partition("e")
    kept = len(digits.rstrip("0").partition(".")[2])
    return max(kept, int(power) > 0) - int(power)
