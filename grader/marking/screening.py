"""A shortcut in floats for the commonest submission: a number that is clearly right, or clearly
nothing that feedback could name. Whatever is near an edge is left to the exact path.
"""

import re
from math import gcd

from grader.marking.identity import identity_of
from grader.marking.marked import CORRECT, INCORRECT, Marked
from grader.marking.numbers import read_number
from problems.item import Mistake
from problems.tolerance import Tolerance

# Few enough digits that a value is a normal float, and the identity of a typed one is short.
_PLAIN = re.compile(r"(-?[0-9]{1,18})(?:\.([0-9]{1,20})|/([1-9][0-9]{0,17}))?").fullmatch
_STORED = re.compile(r"(-?[0-9]{1,40}(?:\.[0-9]{1,60})?)(?:/([1-9][0-9]{0,40}))?").fullmatch
_FLOAT_ERROR = 1e-12


def screen(
    key: str, typed: str, tolerance: Tolerance, mistakes: tuple[Mistake, ...] | None
) -> Marked | None:
    """``mistakes`` is None where a wrong answer needs a closer look whatever its value."""
    wanted = _as_float(key)
    if not wanted or tolerance.mode != "relative":
        return None
    value, rounding, identity = _read(typed)
    share, gap = float(tolerance.amount), abs(value - wanted)
    if gap < (share - _FLOAT_ERROR) * abs(wanted):
        return Marked("correct", CORRECT, None, False, identity)
    share += _FLOAT_ERROR
    if mistakes is None or gap <= share * abs(wanted) + rounding:
        return None
    for mistake in mistakes:
        slip = _as_float(mistake.value[0]) if mistake.value else None
        if slip is None or abs(value - slip) <= share * abs(slip) + rounding:
            return None
    return Marked("incorrect", INCORRECT, None, False, identity)


def _read(typed: str) -> tuple[float, float, str]:
    """The value, the most that rounding can have moved it, and its identity."""
    plain = _PLAIN(typed)
    if not plain:
        number = read_number(typed)
        value = float(number.value)
        return value, abs(value) if number.numeral else 0.0, identity_of([number.value])
    whole, decimals, divisor = plain.groups("")
    top, bottom = int(whole + decimals), int(divisor) if divisor else 10 ** len(decimals)
    common = gcd(top, bottom)
    identity = f"{top // common}/{bottom // common}" if common < bottom else str(top // common)
    rounding = 0.0 if divisor else 1 / bottom if decimals else abs(top)
    return top / bottom, rounding, identity


def _as_float(text: str) -> float | None:
    match = _STORED(text)
    if not match:
        return None
    top, bottom = match.groups()
    return float(top) / float(bottom) if bottom else float(top)
