"""Explains a wrong number or vector: a listed mistake, or a right value rounded too far."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from grader.marking.agreement import Values, entries_off, is_rounding, stored, within
from grader.marking.numbers import Number
from problems.item import Mistake, Part
from problems.tolerance import Tolerance

Suspect = tuple[Mistake, Values]

# An answer that is also the key rounded must be this much nearer a mistake than its margin asks.
_BENEFIT_OF_DOUBT = 10


def listed_suspects(part: Part) -> list[Suspect]:
    return [(mistake, stored(mistake.value)) for mistake in part.mistakes if mistake.value]


def is_coarse(part: Part, tolerance: Tolerance, answer: Sequence[Number], target: Values) -> bool:
    """Whether each entry that misses ``target`` does so only for want of digits."""
    if part.form in ("count", "range"):
        return False
    off = entries_off(part, tolerance, answer, target)
    return all(is_rounding(answer[index], target[index]) for index in off)


def diagnose(
    part: Part,
    tolerance: Tolerance,
    answer: Sequence[Number],
    suspects: Iterable[Suspect],
    *,
    coarse: bool,
) -> Suspect | None:
    """The nearest of the mistakes that the answer matches."""
    matches = [
        suspect for suspect in suspects if _matches(part, tolerance, answer, suspect[1], coarse)
    ]
    if len(matches) < 2:
        return next(iter(matches), None)
    return min(matches, key=lambda suspect: _distance(answer, suspect[1]))


def _matches(
    part: Part, tolerance: Tolerance, answer: Sequence[Number], values: Values, coarse: bool
) -> bool:
    if len(values) != len(answer):
        return False
    margins = _margins(part, tolerance, values)
    for number, value, margin in zip(answer, values, margins, strict=True):
        if coarse:
            agrees = within(number.value, value, margin / _BENEFIT_OF_DOUBT)
        else:
            agrees = within(number.value, value, margin) or (
                part.form != "count" and is_rounding(number, value, least_digits=2)
            )
        if not agrees:
            return False
    return True


def _margins(part: Part, tolerance: Tolerance, values: Values) -> Values:
    if part.form == "range":  # its own margin is the half-width of the range
        return tuple(map(tolerance.margin, values))
    margins = part.margins(tolerance, values)
    if not part.start:
        return margins
    # A mistake that barely moves has a tiny margin, but the digits asked for suit the key's.
    return tuple(map(max, margins, part.margins(tolerance, stored(part.value))))


def _distance(answer: Sequence[Number], values: Values) -> Fraction:
    pairs = zip(answer, values, strict=True)
    gaps = (abs(number.value - value) / (abs(number.value) or 1) for number, value in pairs)
    return sum(gaps, Fraction(0))
