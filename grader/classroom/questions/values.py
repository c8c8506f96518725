"""The values that a variable is drawn from: `1 to 9`, `0.1 to 0.5 by 0.05`, `-2, -1, 1 to 3`."""

import re
from fractions import Fraction

from grader.marking import Unreadable
from grader.marking.errors import quoted
from problems.errors import ParameterError
from problems.parameters import Parameter

MOST_VALUES = 1000

_RANGE = re.compile(r"(?:from )?(\S+)(?: to (\S+)(?: (?:by|step|in steps of) (\S+))?)?", re.I)
_TOO_MANY = (
    f"That is over {MOST_VALUES:,} values. Use a shorter range, or a larger step after “by”."
)
_VALUE = Parameter("Each value", "", "")


def read_values(text: str) -> list[Fraction]:
    """Raises `Unreadable`."""
    if re.search("[0-9],[0-9]", text):
        raise Unreadable("Put a space after each comma, and write decimals with a point.")
    text = re.sub("[−–]", "-", text)
    values: dict[Fraction, None] = {}
    for piece in filter(None, map(str.strip, re.split("[,;]", text))):
        if not (match := _RANGE.fullmatch(piece)):
            raise Unreadable(f"{quoted(piece)} is neither a number nor a range like 1 to 9 by 2.")
        low, high, step = match.groups()
        values |= dict.fromkeys(_range(low, high, step) if high else [_number(low)])
        if len(values) > MOST_VALUES:
            raise Unreadable(_TOO_MANY)
    if not values:
        raise Unreadable("Give its values, such as 1 to 9, or 0.9, 0.99.")
    return list(values)


def _range(low: str, high: str, by: str | None) -> list[Fraction]:
    first, last = _number(low), _number(high)
    step = _number(by) if by else min(_last_place(low), _last_place(high))
    if last < first or step <= 0:
        raise Unreadable("A range runs from low to high, by a step greater than 0.")
    count = (last - first) // step + 1
    if count > MOST_VALUES:
        raise Unreadable(_TOO_MANY)
    return [first + index * step for index in range(count)]


def _last_place(number: str) -> Fraction:
    """So that 1 to 3 goes by 1, and 1.0 to 3.0 by 0.1."""
    if "/" in number:
        raise Unreadable("A range of fractions needs its step, as in 1/4 to 2 by 1/4.")
    digits, _, power = number.lower().partition("e")
    return Fraction(10) ** (int(power or 0) - len(digits.partition(".")[2]))


def _number(text: str) -> Fraction:
    try:
        return _VALUE.read_numbers([text], 1)[0]
    except ParameterError as error:
        raise Unreadable(str(error)) from None
