"""When a typed value agrees with a target: within its margin, or as a rounding of it."""

from collections.abc import Sequence
from fractions import Fraction

from grader.marking.numbers import Number
from problems.formula import Approximate
from problems.item import Part
from problems.tolerance import Reach, Tolerance, exact, half_unit

Values = tuple[Fraction, ...]

# An irrational key is stored to 30 digits, so a root need only match it to one part in this many.
_STORED_PRECISION = 10**28
_LONGEST_FLOAT = 100


def stored(value: Sequence[str]) -> Values:
    return tuple(map(exact, value))


def stored_float(entry: str) -> float:
    """0 for a value that floats may not hold."""
    if len(entry) > _LONGEST_FLOAT or "e" in entry:
        return 0.0
    top, _, bottom = entry.partition("/")
    return float(top) / float(bottom) if bottom else float(top)


def within(value: Fraction, target: Fraction, margin: Reach) -> bool:
    """Whether ``value`` is no further than ``margin`` from ``target``."""
    a, b = value.as_integer_ratio()
    c, d = target.as_integer_ratio()
    m, n = margin
    excess = abs(a * d - c * b) * n - m * b * d
    if excess <= 0:
        return True
    noisy = type(value) is Approximate or type(target) is Approximate
    return noisy and excess * _STORED_PRECISION <= abs(c) * b * n


def entries_off(
    part: Part, tolerance: Tolerance, answer: Sequence[Number], target: Values
) -> list[int]:
    """The indexes of the entries that would be wrong if ``target`` were the key."""
    if part.form == "range":
        return [] if _in_range(part, answer[0].value) else [0]
    return [
        index
        for index, number in enumerate(answer)
        if not within(number.value, target[index], part.reach(tolerance, index, target[index]))
    ]


def rounding_of(number: Number, *, least_digits: int = 1) -> Reach | None:
    """How far ``number`` can be from a value that was rounded to the digits typed."""
    numeral = number.numeral
    if numeral is None:
        return None
    mantissa, _, exponent = numeral.partition("e")
    whole, _, decimals = mantissa.partition(".")
    digits = (whole + decimals).lstrip("0")
    if len(digits) < least_digits:
        return None
    place = int(exponent or 0) - len(decimals)
    if not decimals:  # 1200 may have been rounded to hundreds
        place += len(digits[2:]) - len(digits[2:].rstrip("0"))
    return half_unit(place)


def _in_range(part: Part, value: Fraction) -> bool:
    low, high = stored(part.bounds)
    for end, closed in zip((low, high), part.closed, strict=True):
        if within(value, end, (0, 1)):
            return closed
    return low < value < high
