"""Marks typed text against a typed key, for callers that have no item."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from grader.marking.choices import mark_choices, read_choices
from grader.marking.errors import AuthorError, Unreadable, quoted
from grader.marking.expressions import mark_expression, read_expression
from grader.marking.marked import Marked
from grader.marking.numbers import read_number, read_vector
from grader.marking.numeric import mark_numbers
from grader.marking.screening import PLAIN, screen
from grader.marking.syntax.names import FUNCTIONS, split_name
from problems.item import Part, Variable
from problems.tolerance import DEFAULT, Tolerance, ToleranceError

MAX_VARIABLES = 32

Ranges = Mapping[str, Sequence[Any]]
_Marker = Callable[[str], Marked]

_NAME = re.compile(r"[A-Za-zΑ-Ωα-ω][A-Za-z0-9_]{0,31}")
_NUMBER = Part(id="answer", kind="number")


def check(
    kind: str,
    key: str,
    typed: str,
    variables: Ranges | None = None,
    tolerance: Tolerance | Mapping[str, Any] | None = None,
) -> Marked:
    """Marks ``typed``. The key is read by the same rules; a faulty question is an `AuthorError`.

    ``kind`` is number, vector, expression, choice or select. ``variables`` gives each name of an
    expression its range, as ``(low, high)`` or ``(low, high, "whole")``. ``tolerance`` is such as
    ``{"mode": "decimals", "amount": "2"}``.
    """
    in_force = DEFAULT if tolerance is None else _tolerance(tolerance)
    key = str(key)
    try:
        if kind == "number" and PLAIN(key) and (marked := screen(key, typed, in_force, ())):
            return marked
        try:
            marker = _marker(kind, key, variables or {}, in_force)
        except Unreadable as error:
            raise AuthorError(f"The key cannot be read. {error}") from None
        return marker(typed)
    except Unreadable as error:
        return Marked("invalid", str(error))


def _marker(kind: str, key: str, ranges: Ranges, tolerance: Tolerance) -> _Marker:
    match kind:
        case "number":
            value = (read_number(key).value,)
            return lambda typed: mark_numbers(_NUMBER, tolerance, value, [read_number(typed)])
        case "vector":
            values = tuple(number.value for number in read_vector(key, None))
            return lambda typed: mark_numbers(
                _NUMBER, tolerance, values, read_vector(typed, len(values))
            )
        case "expression":
            part = Part(id="answer", kind="expression", variables=_variables(ranges))
            expression = read_expression(key, part.variables)
            return lambda typed: mark_expression(
                part, tolerance, expression, read_expression(typed, part.variables)
            )
        case "choice" | "select":
            part = Part(id="answer", kind="choice" if kind == "choice" else "select")
            return partial(mark_choices, replace(part, value=tuple(read_choices(part, key))))
    raise AuthorError("The kind must be number, vector, expression, choice or select.")


def _tolerance(given: Tolerance | Mapping[str, Any]) -> Tolerance:
    if isinstance(given, Tolerance):
        return given
    if not isinstance(given, Mapping) or not given.keys() <= {"mode", "amount"}:
        raise AuthorError('A tolerance is such as {"mode": "decimals", "amount": "2"}.')
    try:
        return Tolerance.of(given.get("mode", ""), given.get("amount"))
    except ToleranceError as error:
        raise AuthorError(str(error)) from None


def _variables(ranges: Ranges) -> tuple[Variable, ...]:
    if len(ranges) > MAX_VARIABLES:
        raise AuthorError(f"An expression can have at most {MAX_VARIABLES} variables.")
    variables = tuple(_variable(name, bounds) for name, bounds in ranges.items())
    if len(set(map(split_name, ranges))) < len(ranges):
        raise AuthorError("Two of the variables are spellings of one name. Keep one of them.")
    return variables


def _variable(name: str, bounds: Sequence[Any]) -> Variable:
    if not _NAME.fullmatch(name) or name.lower() in FUNCTIONS:
        raise AuthorError(
            f"{quoted(ascii(name)[1:-1])} cannot name a variable. Use one like beta1."
        )
    try:
        low, high, *rest = bounds
        low, high = float(low), float(high)
    except (TypeError, ValueError, OverflowError):
        low, high, rest = math.nan, math.nan, []
    if not (low <= high and math.isfinite(high - low) and rest in ([], ["whole"])):
        raise AuthorError(f'Give the range of {name} as (low, high) or (low, high, "whole").')
    if rest and math.ceil(low) > high:
        raise AuthorError(f"The range of {name} holds no whole number.")
    return Variable(name, low, high, whole=bool(rest))
