"""Keys as SymPy works them out: a rational number, or a short expression in square roots."""

import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy

from problems.formula import Formula, is_number
from problems.layout import Layout
from problems.lines import Step
from problems.tolerance import exact

Expression = Any  # SymPy is untyped

# SymPy factorises what is under a root, and raises to any power exactly, however long it takes.
_RADICAND_BITS = 64
_POWER_BITS = 400
_ROOTS_NEST = 2


class _NoClosedForm(Exception):
    pass


def steps_for_keys(layout: Layout, *, with_roots: bool) -> list[Step]:
    """The steps that lead to keys which may have a closed form. Nested roots soon have none."""
    deepest = _ROOTS_NEST - 1 if with_roots else 0
    depths: dict[str, int] = {}

    def depth(formula: Formula) -> int:
        if isinstance(formula, str):
            return depths.get(formula, 0)
        own = {"sqrt": 1, "exp": _ROOTS_NEST, "ln": _ROOTS_NEST}.get(formula[0], 0)
        return own + max(map(depth, formula[1:]))

    for step in layout.leading_to(asked.step for asked in layout.asked):
        depths.update(zip(step.names, map(depth, step.formula.entries), strict=True))
    simple = (
        asked.step
        for asked in layout.asked
        if not asked.variables and all(depths[name] <= deepest for name in asked.step.names)
    )
    return layout.leading_to(simple)


def closed_forms(steps: Iterable[Step], values: Mapping[str, Fraction]) -> dict[str, Expression]:
    """Each entry of these steps, from the values that they start with. None if it is not closed."""
    known: dict[str, Expression] = {}
    for step in steps:
        for name, formula in zip(step.names, step.formula.entries, strict=True):
            try:
                known[name] = _work_out(formula, known, values)
            except _NoClosedForm:
                known[name] = None
    return known


def _work_out(
    formula: Formula, known: dict[str, Expression], values: Mapping[str, Fraction]
) -> Expression:
    if not isinstance(formula, str):
        operands = [_work_out(operand, known, values) for operand in formula[1:]]
        operation = OPERATIONS[formula[0]]
        return reduce(operation, operands) if operands[1:] else operation(operands[0])
    if formula not in known:
        value = exact(formula) if is_number(formula) else values[formula]
        known[formula] = sympy.Rational(*value.as_integer_ratio())
    if known[formula] is None:
        raise _NoClosedForm
    return known[formula]


def as_formula(expression: Expression) -> Formula:
    if expression.is_Rational:
        return str(Fraction(expression.p, expression.q))
    if expression.is_Add:
        first, *rest = expression.args
        formula = as_formula(first)
        for term in rest:
            minus = term.could_extract_minus_sign()
            formula = ("-" if minus else "+", formula, as_formula(-term if minus else term))
        return formula
    if expression.is_Pow:
        if expression.exp == sympy.S.Half:
            return ("sqrt", as_formula(expression.base))
        return ("^", *map(as_formula, expression.args))
    coefficient, factors = expression.as_coeff_mul()
    top = [str(abs(coefficient.p))] * (abs(coefficient.p) != 1) + list(map(as_formula, factors))
    formula = ("*", *top) if top[1:] else top[0]
    formula = formula if coefficient.q == 1 else ("/", formula, str(coefficient.q))
    return ("neg", formula) if coefficient.p < 0 else formula


def _bits(value: Expression) -> int:
    return int(max(value.p.bit_length(), value.q.bit_length()))


def _root(value: Expression) -> Expression:
    if not value.is_Rational or _bits(value) > _RADICAND_BITS:
        raise _NoClosedForm
    return sympy.sqrt(value.p * value.q) / value.q


def _power(base: Expression, exponent: Expression) -> Expression:
    if exponent == sympy.S.Half:
        return _root(base)
    bits = _bits(base) if base.is_Rational else _POWER_BITS // 4
    if not exponent.is_Integer or abs(exponent.p) * bits > _POWER_BITS:
        raise _NoClosedForm
    return base**exponent


def _none(value: Expression) -> Expression:
    raise _NoClosedForm


OPERATIONS: dict[str, Callable[..., Expression]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _power,
    "neg": operator.neg,
    "sqrt": _root,
    "abs": lambda value: -value if value.is_negative else value,
    "exp": _none,
    "ln": _none,
    "floor": sympy.floor,
    "ceil": sympy.ceiling,
    "min": min,
    "max": max,
}
