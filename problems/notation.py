"""Numbers and formulas written out: as LaTeX for reading, and as text that can be typed."""

import re
from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from problems.formula import Formula
from problems.tolerance import exact

if TYPE_CHECKING:
    from problems.terms import Term

SUM, PRODUCT, POWER, ATOM = range(4)
# A vector whose entries print longer than this would not fit across a phone.
LONGEST_ROW = 28

_ENCLOSED = {
    "sqrt": r"\sqrt{%s}",
    "abs": r"\left|%s\right|",
    "exp": r"\exp(%s)",
    "ln": r"\ln(%s)",
    "floor": r"\left\lfloor %s\right\rfloor",
    "ceil": r"\left\lceil %s\right\rceil",
    "min": r"\min(%s)",
    "max": r"\max(%s)",
}
_INVISIBLE = re.compile(r"\\[a-z]+|[{}^_ ]")
_STARTS_AS_A_NUMBER = re.compile(r"[0-9(]|\\frac|\\left\(")


@lru_cache(maxsize=64)
def _context(digits: int) -> Context:
    return Context(prec=digits, rounding=ROUND_HALF_UP)


def to_digits(value: Fraction, digits: int) -> tuple[Decimal, bool]:
    """``value`` to so many significant digits, and whether that is all of it."""
    context = _context(digits)
    ratio = value.as_integer_ratio()
    decimal = context.divide(*ratio).normalize(context)
    return decimal, decimal.as_integer_ratio() == ratio


def decimal_text(decimal: Decimal) -> str:
    """Such as 0.037 or 4e-9."""
    return f"{decimal:f}" if -7 < decimal.adjusted() < 15 else f"{decimal:e}".replace("+", "")


def rounded_text(value: Fraction, digits: int) -> str:
    return decimal_text(to_digits(value, digits)[0])


def exact_text(value: Fraction, digits: int = 15) -> str:
    """As a decimal if it ends within ``digits``, or else as a fraction."""
    decimal, whole = to_digits(value, digits)
    return decimal_text(decimal) if whole else str(value)


def number_latex(typed: str) -> str:
    """LaTeX for a number written as `exact_text` writes it."""
    if "/" in typed:
        top, bottom = typed.removeprefix("-").split("/")
        return rf"{'-' if typed[0] == '-' else ''}\frac{{{top}}}{{{bottom}}}"
    if "e" in typed:
        digits, power = typed.split("e")
        return rf"10^{{{power}}}" if digits == "1" else rf"{digits} \times 10^{{{power}}}"
    return typed


@lru_cache(maxsize=1024)
def constant_latex(leaf: str) -> str:
    return number_latex(exact_text(exact(leaf)))


def relation(is_exact: bool) -> str:
    return "=" if is_exact else r"\approx"


def vector_latex(entries: Sequence[str]) -> str:
    if len(entries) == 1:
        return entries[0]
    if len(_INVISIBLE.sub("", "".join(entries))) > LONGEST_ROW:
        return r"\begin{pmatrix}" + r" \\ ".join(entries) + r"\end{pmatrix}"
    return _bracketed(r",\; ".join(entries))


def symbolic(term: "Term") -> str:
    """A term in its symbols: one formula if every entry has the same one."""

    def entry(index: int | None) -> Callable[[Any], str]:
        def leaf(name: Any) -> str:
            if not hasattr(name, "latex"):
                return constant_latex(name)
            return str(name.whole if name.entry == index else name.latex)

        return leaf

    if term.is_vector:
        shared = {latex(formula, entry(index)) for index, formula in enumerate(term.entries)}
        if len(shared) == 1:
            return shared.pop()
    return vector_latex([latex(formula, entry(None)) for formula in term.entries])


def latex(formula: Formula, leaf: Callable[[Any], str]) -> str:
    """A formula in the order written, with negatives bracketed; ``leaf`` writes each leaf."""
    return _latex(formula, leaf)[0]


def _latex(formula: Formula, leaf: Callable[[Any], str]) -> tuple[str, int]:
    if isinstance(formula, str):
        written = leaf(formula)
        return written, _binding(written)
    operator = formula[0]
    operands = [_latex(operand, leaf) for operand in formula[1:]]
    match operator:
        case "+" | "-":
            rest = [_within(operand, PRODUCT) for operand in operands[1:]]
            return f" {operator} ".join([operands[0][0], *rest]), SUM
        case "*":
            return _product([_within(operand, PRODUCT) for operand in operands]), PRODUCT
        case "/" if isinstance(formula[2], str) and r"\frac" in operands[1][0]:
            # Stacked, a fraction under a fraction is too small to read.
            return rf"{_within(operands[0], POWER)} \div {_within(operands[1], POWER)}", SUM
        case "/":
            return rf"\frac{{{operands[0][0]}}}{{{operands[1][0]}}}", POWER
        case "^":
            return f"{_within(operands[0], ATOM)}^{{{operands[1][0]}}}", POWER
        case "neg":
            return f"-{_within(operands[0], PRODUCT)}", SUM
    return _ENCLOSED[operator] % r",\, ".join(written for written, _ in operands), ATOM


def _binding(written: str) -> int:
    if written.startswith("-") or " + " in written or " - " in written or r"\times" in written:
        return SUM
    return POWER if "^" in written or "'" in written or r"\frac" in written else ATOM


def _within(operand: tuple[str, int], binding: int) -> str:
    return operand[0] if operand[1] >= binding else _bracketed(operand[0])


def _bracketed(written: str) -> str:
    return rf"\left({written}\right)" if r"\frac" in written else f"({written})"


def _product(factors: list[str]) -> str:
    written = factors[0]
    for factor in factors[1:]:
        start = _STARTS_AS_A_NUMBER.match(factor)
        symbol_times_bracket = start and "(" in start[0] and re.search(r"[a-z']$", written)
        written += rf" \cdot {factor}" if start and not symbol_times_bracket else f" {factor}"
    return written


def typed(formula: Formula) -> str:
    """A formula as a student could type it."""
    return _typed(formula)[0]


def _typed(formula: Formula) -> tuple[str, int]:
    if isinstance(formula, str):
        return str(formula), SUM if formula[0] == "-" else PRODUCT if "/" in formula else ATOM
    operator = formula[0]
    operands = [_typed(operand) for operand in formula[1:]]

    def within(operand: tuple[str, int], binding: int) -> str:
        return operand[0] if operand[1] >= binding else f"({operand[0]})"

    match operator:
        case "+" | "-":
            rest = [within(operand, PRODUCT) for operand in operands[1:]]
            return f" {operator} ".join([operands[0][0], *rest]), SUM
        case "*":
            return "*".join(within(operand, PRODUCT) for operand in operands), PRODUCT
        case "/":
            return f"{within(operands[0], PRODUCT)}/{within(operands[1], POWER)}", PRODUCT
        case "^":
            return f"{within(operands[0], ATOM)}^{within(operands[1], ATOM)}", POWER
        case "neg":
            return f"-{within(operands[0], PRODUCT)}", SUM
    return f"{operator}({', '.join(written for written, _ in operands)})", ATOM
