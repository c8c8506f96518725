"""A shortcut in floats for the commonest submission: a number that is clearly right, or clearly
nothing that feedback could name. Whatever is near an edge is left to the exact path.
"""

import re

from grader.marking.agreement import stored_float
from grader.marking.identity import identity_of, ratio_identity
from grader.marking.marked import CORRECT, INCORRECT, Marked
from grader.marking.numbers import number_term, numeral_of, value_of
from problems.arithmetic import to_fraction
from problems.item import Mistake
from problems.tolerance import Tolerance

# Few enough digits that a value is a normal float.
PLAIN = re.compile(r"(-?[0-9]{1,40})(?:\.([0-9]{1,40})|/([1-9][0-9]{0,40}))?").fullmatch
_FLOAT_ERROR = 1e-12


def screen(
    key: str, typed: str, tolerance: Tolerance, mistakes: tuple[Mistake, ...] | None
) -> Marked | None:
    """``mistakes`` is None where a wrong answer needs a closer look whatever its value."""
    wanted = stored_float(key)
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
        slip = stored_float(mistake.value[0]) if mistake.value else 0.0
        if not slip or abs(value - slip) <= share * abs(slip) + rounding:
            return None
    return Marked("incorrect", INCORRECT, None, False, identity)


def _read(typed: str) -> tuple[float, float, str]:
    """The value, the most that rounding can have moved it, and its identity."""
    if plain := PLAIN(typed):
        whole, decimals, divisor = plain.groups("")
        top, bottom = int(whole + decimals), int(divisor) if divisor else 10 ** len(decimals)
        rounding = 0.0 if divisor else 1 / bottom if decimals else abs(top)
        return top / bottom, rounding, ratio_identity(top, bottom)
    formula = number_term(typed).formula
    top, bottom, rounded = ratio = value_of(formula)
    value = top / bottom
    identity = identity_of([to_fraction(ratio)]) if rounded else ratio_identity(top, bottom)
    return value, abs(value) if numeral_of(formula) else 0.0, identity
