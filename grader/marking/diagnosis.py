"""Explains a wrong number or vector: a listed mistake, or a right value rounded too far."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from grader.marking.agreement import Values, rounding_of, stored, stored_float, within
from grader.marking.numbers import Number
from problems.item import Mistake, Part
from problems.tolerance import Reach, Tolerance, exact

Suspect = tuple[Mistake, Values]
Span = tuple[float, float]

# An answer that is also the key rounded must be this much nearer a mistake than its margin asks.
_BENEFIT_OF_DOUBT = 10
_TWO_DIGITS = 0.06  # rounding to them moves a value by less than this share
_NEXT_DECADE = 10  # a nearby value's margin can be this much wider


def vicinity(part: Part, tolerance: Tolerance, answer: Sequence[Number]) -> Span:
    """Where the first entry of any mistake that `diagnose` could match must lie.

    Most mistakes are far outside it, and are spared the exact arithmetic.
    """
    top, bottom = answer[0].value.as_integer_ratio()
    centre = top / bottom
    top, bottom = tolerance.reach(answer[0].value)
    width = _TWO_DIGITS * abs(centre) + _NEXT_DECADE * (top / bottom)
    if part.start:
        top, bottom = tolerance.reach(exact(part.value[0]))
        width += 2 * (top / bottom)
    return centre - width, centre + width


def listed_suspects(part: Part, span: Span) -> list[Suspect]:
    low, high = span
    return [
        (mistake, stored(mistake.value))
        for mistake in part.mistakes
        if mistake.value and (not (first := stored_float(mistake.value[0])) or low <= first <= high)
    ]


def is_coarse(part: Part, answer: Sequence[Number], target: Values, off: list[int]) -> bool:
    """Whether each entry that is ``off`` misses ``target`` only for want of digits."""
    if part.form in ("count", "range"):
        return False
    for index in off:
        rounding = rounding_of(answer[index])
        if not rounding or not within(answer[index].value, target[index], rounding):
            return False
    return True


def diagnose(
    part: Part,
    tolerance: Tolerance,
    answer: Sequence[Number],
    suspects: Iterable[Suspect],
    *,
    coarse: bool,
) -> Suspect | None:
    """The nearest of the mistakes that the answer matches."""
    matches = [suspect for suspect in suspects if len(suspect[1]) == len(answer)]
    doubt = _BENEFIT_OF_DOUBT if coarse else 1
    for index, number in enumerate(answer):
        if not matches:
            break
        least, per = _least_reach(part, tolerance, index, number, coarse)
        suspects, matches = matches, []
        for suspect in suspects:
            value = suspect[1][index]
            if part.form == "range":  # its own margin is the half-width of the range
                top, bottom = tolerance.reach(value)
            else:
                top, bottom = part.reach(tolerance, index, value)
            reach = (top, bottom * doubt) if top * per > least * bottom else (least, per * doubt)
            if within(number.value, value, reach):
                matches.append(suspect)
    if len(matches) < 2:
        return next(iter(matches), None)
    return min(matches, key=lambda suspect: _distance(answer, suspect[1]))


def _least_reach(
    part: Part, tolerance: Tolerance, index: int, number: Number, coarse: bool
) -> Reach:
    """How far an entry may be from any mistake, however small the mistake's own margin."""
    rounded = None if coarse or part.form == "count" else rounding_of(number, least_digits=2)
    least, per = rounded or (0, 1)
    if part.start:
        # A mistake that barely moves has a tiny margin, but the digits asked for suit the key's.
        top, bottom = part.reach(tolerance, index, exact(part.value[index]))
        if top * per > least * bottom:
            return top, bottom
    return least, per


def _distance(answer: Sequence[Number], values: Values) -> Fraction:
    pairs = zip(answer, values, strict=True)
    gaps = (abs(number.value - value) / (abs(number.value) or 1) for number, value in pairs)
    return sum(gaps, Fraction(0))
