"""An asked step's key: checked against the float run, and written for typing and for reading."""

from collections.abc import Mapping
from fractions import Fraction
from math import isclose
from typing import NamedTuple

from problems import notation
from problems.closed_forms import Expression, as_formula
from problems.errors import UnfairDraw
from problems.floats import Run
from problems.formula import Approximate, Formula
from problems.layout import Asked
from problems.numbers import Numbers, stored

TYPED_DIGITS = 12
_AGREEMENT = 1e-6
_NEGLIGIBLE = 1e-200
_TIDY_LENGTH = 7  # such as 1/27, or -15/271
_LONGEST_TYPED = 120


class Key(NamedTuple):
    typed: str
    latex: str  # its exact form, where that says more than its decimals do
    fractions: Mapping[str, str]  # by name: the entries of that form for later lines to carry on


def key_of(
    asked: Asked, numbers: Numbers, closed: Mapping[str, Expression], run: Run, exactly: bool
) -> Key:
    """With ``exactly``, no rounding of the key would earn the marks."""
    step = asked.step
    values = numbers.exact(step)
    expressions = [closed.get(name) for name in step.names]
    # On the very boundary between two counts, floats may fall on either side.
    slack = 1 if step.form == "count" else _NEGLIGIBLE
    for value, expression, register in zip(values, expressions, asked.key, strict=True):
        if not _agrees(value, expression, run[register], slack):
            raise UnfairDraw(f"These numbers are too extreme to work out {step.id} reliably.")

    forms = [_exact_form(*entry, exactly) for entry in zip(values, expressions, strict=True)]
    if exactly and not all(forms):
        raise UnfairDraw(
            f"{step.id} has no exact form that a student could type. Choose another tolerance."
        )
    digits = max(TYPED_DIGITS, numbers.digits)
    typed = ", ".join(
        notation.typed(form) if form else notation.rounded_text(value, digits)
        for form, value in zip(forms, values, strict=True)
    )
    latex = ""
    fractions: dict[str, str] = {}
    if all(forms) and (exactly or "/" in typed) and not numbers.shown(step).is_exact:
        entries = [notation.latex(form, notation.number_latex) for form in forms if form]
        latex = notation.vector_latex(entries)
        fractions = {
            name: entry
            for name, form, entry in zip(step.names, forms, entries, strict=True)
            if isinstance(form, str) and len(form) <= _TIDY_LENGTH
        }
    return Key(f"({typed})" if len(step) > 1 else typed, latex, fractions)


def _agrees(value: Fraction, expression: Expression | None, estimate: float, slack: float) -> bool:
    if expression is not None and expression.is_Rational:
        if (expression.p, expression.q) != value.as_integer_ratio():
            return False
    elif expression is not None and not isclose(float(expression), value):
        return False
    return isclose(value, estimate, rel_tol=_AGREEMENT, abs_tol=slack)


def _exact_form(
    value: Fraction, expression: Expression | None, at_any_cost: bool
) -> Formula | None:
    if isinstance(value, Approximate):
        form = as_formula(expression) if at_any_cost and expression is not None else None
        return form if form and len(notation.typed(form)) <= _LONGEST_TYPED else None
    text = notation.exact_text(value, TYPED_DIGITS)
    if at_any_cost:
        return stored(value) if len(text) <= _LONGEST_TYPED else None
    return text if "/" not in text or len(text) <= _TIDY_LENGTH else None
