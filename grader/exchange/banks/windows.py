"""The numbers that a Moodle answer box accepts or recognises, each as a centre and a radius."""

from decimal import ROUND_UP, Context
from fractions import Fraction
from typing import NamedTuple

from grader.marking.agreement import stored
from problems.arithmetic import to_decimal
from problems.item import Part
from problems.tolerance import DEFAULT, Tolerance

_CENTRE = Context(prec=12)  # PHP writes a float to 14 digits
_RADIUS = Context(prec=9, rounding=ROUND_UP)
_END_OF_RANGE = Fraction(1, 10**7)  # of its width: how far an end moves to be surely in or out


class Window(NamedTuple):
    centre: Fraction
    radius: Fraction

    def holds(self, value: Fraction) -> bool:
        return abs(value - self.centre) <= self.radius

    @property
    def rounding(self) -> Fraction:
        return abs(Fraction(to_decimal(self.centre, _CENTRE)) - self.centre)

    @property
    def can_be_written(self) -> bool:
        """Not so an exact 1/3: Moodle reads decimals only."""
        return self.rounding * 100 <= self.radius

    def __str__(self) -> str:
        return f"{_written(self.centre, _CENTRE)}:{_written(self.radius + self.rounding, _RADIUS)}"


def accepted(part: Part, tolerance: Tolerance) -> list[Window]:
    """One for each entry of a number or a vector."""
    if part.form == "range":
        low, high = stored(part.bounds)
        nudge = (high - low) * _END_OF_RANGE
        low += 0 if part.closed[0] else nudge
        high -= 0 if part.closed[1] else nudge
        return [Window((low + high) / 2, (high - low) / 2)]
    key = stored(part.value)
    return list(map(Window, key, part.margins(tolerance, key)))


def mistaken(part: Part, tolerance: Tolerance, entry: int) -> list[tuple[Window, list[str]]]:
    """The wrong values of one entry, each with the message of every mistake that gives it."""
    right = accepted(part, tolerance)[entry]
    found: list[tuple[Window, list[str]]] = []
    for mistake in part.mistakes:
        values = stored(mistake.value)
        if not values or right.holds(values[entry]):
            continue
        window = Window(values[entry], tolerance.margin(values[entry]))
        if part.start:  # a step is small beside the value that it changes
            window = Window(window.centre, right.radius)
        if not window.can_be_written:
            window = Window(window.centre, DEFAULT.margin(window.centre))
        # Moodle shows the feedback of the first answer that matches, and no other.
        if earlier := [messages for each, messages in found if each.holds(window.centre)]:
            earlier[0].append(mistake.message)
        else:
            found.append((window, [mistake.message]))
    return found


def _written(value: Fraction, context: Context) -> str:
    rounded = to_decimal(value, context).normalize(context)
    return f"{rounded:f}" if -9 < rounded.adjusted() < 12 else f"{rounded:e}"
