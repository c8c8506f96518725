"""A formula as plain data, so that it can be frozen with an item and worked out without SymPy.

A leaf is text: a number (``"-1/27"``, ``"0.5"``) or a name (``"eta"``). An earlier part's answer is
named by `entry_name`. A node is an operator and its operands: ``("+", "1", ("*", "eta", "g"))``.

``+`` and ``*`` take two or more operands; ``-``, ``/`` and ``^`` take two; ``neg``, ``sqrt``,
``abs``, ``exp``, ``ln``, ``floor`` and ``ceil`` take one; ``min`` and ``max`` take two or more.
"""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias, TypeVar

from problems import arithmetic
from problems.arithmetic import Approximate, OutOfRange, Ratio, Undefined, constant, literal

__all__ = [
    "Approximate",
    "Formula",
    "OutOfRange",
    "Undefined",
    "entry_name",
    "estimate",
    "evaluate",
    "evaluate_constant",
    "evaluate_ratios",
    "is_number",
    "names_in",
    "part_of_entry",
]

Formula: TypeAlias = str | tuple[Any, ...]
_Value = TypeVar("_Value")

_FLOAT_NOISE = 1e-14


def entry_name(part_id: str, index: int) -> str:
    """How a follow-through formula names one entry of an earlier answer; a number has entry 0."""
    return f"{part_id}[{index}]"


def part_of_entry(name: str) -> str:
    return name.rpartition("[")[0]


def is_number(leaf: str) -> bool:
    return leaf[0] in "0123456789-+."


def names_in(formula: Formula) -> set[str]:
    names, pending = set(), [formula]
    for node in pending:
        if not isinstance(node, str):
            pending += node[1:]
        elif not is_number(node):
            names.add(node)
    return names


def evaluate(formula: Formula, values: Mapping[str, Fraction]) -> Fraction:
    """The formula's value: exact where it is rational, and an `Approximate` where it is not.

    Noise from roots is removed, so √2·√2 is exactly 2. Raises `Undefined` if there is no value.
    """
    return arithmetic.to_fraction(_fold(formula, partial(_exact_leaf, values), _EXACT))


def evaluate_ratios(formula: Formula, values: Mapping[str, Ratio]) -> Ratio:
    """The value before `to_fraction` tidies it. ``values`` must hold every name."""
    return _fold(formula, lambda text: values.get(text) or constant(text), _EXACT)


def evaluate_constant(formula: Formula) -> Ratio:
    """The value of a formula with no names, before `to_fraction` tidies it."""
    return _fold(formula, literal, _EXACT)


def estimate(formula: Formula, columns: Mapping[str, Sequence[float]], count: int) -> list[float]:
    """The formula's value in floats at ``count`` points at once, to screen them quickly.

    Raises `Undefined` if floats have no value at one of them, or `OutOfRange` if they overflow.
    """

    def leaf(text: str) -> Sequence[float]:
        if not is_number(text):
            return columns[text]
        top, bottom, _ = literal(text)
        return [top / bottom] * count

    try:
        estimates = list(_fold(formula, leaf, _IN_FLOATS))
    except OverflowError:
        raise OutOfRange from None
    except (ZeroDivisionError, ValueError) as error:
        raise Undefined(str(error)) from None
    if not math.isfinite(sum(estimates)):
        raise OutOfRange
    return estimates


def _exact_leaf(values: Mapping[str, Fraction], text: str) -> Ratio:
    return constant(text) if is_number(text) else arithmetic.from_fraction(values[text])


def _fold(
    formula: Formula,
    leaf: Callable[[str], _Value],
    operations: Mapping[str, Callable[..., _Value]],
) -> _Value:
    if isinstance(formula, str):
        return leaf(formula)
    operation, operand = operations[formula[0]], formula[1]
    value = leaf(operand) if type(operand) is str else _fold(operand, leaf, operations)
    if len(formula) == 2:
        return operation(value)
    for operand in formula[2:]:
        right = leaf(operand) if type(operand) is str else _fold(operand, leaf, operations)
        value = operation(value, right)
    return value


def _at_each(operation: Callable[..., float], *columns: Sequence[float]) -> Sequence[float]:
    return list(map(operation, *columns))


def _cancelling(
    operation: Callable[[float, float], float], left: Sequence[float], right: Sequence[float]
) -> Sequence[float]:
    totals = zip(map(operation, left, right), left, strict=True)
    return [0.0 if abs(total) < _FLOAT_NOISE * abs(term) else total for total, term in totals]


_EXACT: dict[str, Callable[..., Ratio]] = {
    "+": arithmetic.add,
    "-": arithmetic.subtract,
    "*": arithmetic.multiply,
    "/": arithmetic.divide,
    "^": arithmetic.power,
    "neg": arithmetic.negate,
    "sqrt": arithmetic.square_root,
    "abs": arithmetic.absolute,
    "exp": arithmetic.exponential,
    "ln": arithmetic.logarithm,
    "floor": arithmetic.floor,
    "ceil": arithmetic.ceiling,
    "min": arithmetic.lesser,
    "max": arithmetic.greater,
}
_IN_FLOATS: dict[str, Callable[..., Sequence[float]]] = {
    "+": partial(_cancelling, operator.add),
    "-": partial(_cancelling, operator.sub),
    "*": partial(_at_each, operator.mul),
    "/": partial(_at_each, operator.truediv),
    "^": partial(_at_each, math.pow),
    "neg": partial(_at_each, operator.neg),
    "sqrt": partial(_at_each, math.sqrt),
    "abs": partial(_at_each, abs),
    "exp": partial(_at_each, math.exp),
    "ln": partial(_at_each, math.log),
    "floor": partial(_at_each, lambda value: float(math.floor(value))),
    "ceil": partial(_at_each, lambda value: float(math.ceil(value))),
    "min": partial(_at_each, min),
    "max": partial(_at_each, max),
}
