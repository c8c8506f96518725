"""Symbolic numbers and vectors that remember their arithmetic in the order it was written.

A family calculates with these as it would with floats or NumPy arrays. SymPy's own expressions
would reorder θ − ηv into −ηv + θ, which is not what a student should be shown.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import log
from typing import Any, Self, TypeAlias

from problems import text
from problems.errors import FamilyError
from problems.formula import Formula, is_number
from problems.notation import exact_text, number_latex, symbolic

Operand: TypeAlias = "Term | int | float | Fraction"


class Name(str):
    """A leaf of a formula that stands for one entry of a symbol, and knows how it is written."""

    __slots__ = ("entry", "latex", "whole")

    latex: str  # this entry's own symbol, such as w_2
    whole: str  # the whole vector's, such as w
    entry: int | None  # None where the symbol is a number

    def __new__(cls, name: str, latex: str, entry: int | None = None) -> Self:
        self = super().__new__(cls, name)
        self.latex = self.whole = latex
        self.entry = entry
        if entry is not None:
            self.latex = f"({latex})_{entry + 1}" if "_" in latex else f"{latex}_{entry + 1}"
        return self


@dataclass(frozen=True)
class Condition:
    """A comparison of numbers that are not drawn yet. Combine them with ``&``, ``|`` and ``~``."""

    formula: Formula

    @classmethod
    def of(cls, value: "Condition | bool") -> "Condition":
        return value if isinstance(value, Condition) else cls(("=", "1", "1" if value else "0"))

    def __and__(self, other: "Condition") -> "Condition":
        return Condition(("and", self.formula, other.formula))

    def __or__(self, other: "Condition") -> "Condition":
        return ~(~self & ~other)

    def __invert__(self) -> "Condition":
        return Condition(("not", self.formula))

    def __bool__(self) -> bool:
        raise FamilyError("A drawn number cannot decide an `if`. Use a case, or `when` in text.")


class Term:
    """A number or a vector, as a formula for each entry. A comparison must hold in every entry."""

    def __init__(self, entries: tuple[Formula, ...], is_vector: bool = False) -> None:
        self.entries = entries
        self.is_vector = is_vector

    def __add__(self, other: Operand) -> "Term":
        return apply("+", self, other)

    def __radd__(self, other: Operand) -> "Term":
        return apply("+", other, self)

    def __sub__(self, other: Operand) -> "Term":
        return apply("-", self, other)

    def __rsub__(self, other: Operand) -> "Term":
        return apply("-", other, self)

    def __mul__(self, other: Operand) -> "Term":
        return apply("*", self, other)

    def __rmul__(self, other: Operand) -> "Term":
        return apply("*", other, self)

    def __truediv__(self, other: Operand) -> "Term":
        return apply("/", self, other)

    def __rtruediv__(self, other: Operand) -> "Term":
        return apply("/", other, self)

    def __pow__(self, other: Operand) -> "Term":
        return sqrt(self) if other == Fraction(1, 2) else apply("^", self, other)

    def __rpow__(self, other: Operand) -> "Term":
        return apply("^", other, self)

    def __neg__(self) -> "Term":
        return apply("neg", self)

    def __abs__(self) -> "Term":
        return apply("abs", self)

    def __lt__(self, other: Operand) -> Condition:
        return _everywhere(apply("<", self, other))

    def __gt__(self, other: Operand) -> Condition:
        return _everywhere(apply("<", other, self))

    def __le__(self, other: Operand) -> Condition:
        return _everywhere(apply("not", apply("<", other, self)))

    def __ge__(self, other: Operand) -> Condition:
        return _everywhere(apply("not", apply("<", self, other)))

    def equals(self, other: Operand) -> Condition:
        return _everywhere(apply("=", self, other))

    def between(self, low: Operand, high: Operand) -> Condition:
        """Strictly between."""
        return (self > low) & (self < high)

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator["Term"]:
        return (Term((entry,)) for entry in self.entries)

    def __getitem__(self, index: int) -> "Term":
        return Term((self.entries[index],))

    def __format__(self, style: str) -> str:
        """LaTeX for an f-string: the value, or else in one of these styles.

        ``eq`` is "symbol = value", ``exact`` is a number as a fraction if its decimals do not end,
        ``symbols`` is the formula, and ``numbers`` is the formula with values in it.
        """
        match style:
            case "":
                return text.late(lambda numbers: numbers.show(self))
            case "eq":
                return symbolic(self) + text.late(lambda numbers: numbers.equation(self))
            case "exact":
                return text.late(lambda numbers: number_latex(exact_text(numbers.exact(self)[0])))
            case "symbols":
                return symbolic(self)
            case "numbers":
                return text.late(lambda numbers: numbers.substituted(self))
        raise FamilyError(f"A term's format is eq, exact, symbols or numbers, not {style!r}.")


def as_term(value: Operand) -> Term:
    return value if isinstance(value, Term) else Term((str(value),))


def apply(operator: str, *operands: Operand) -> Term:
    """An operator of `problems.formula`, entry by entry. A number stands in for every entry."""
    terms = [as_term(operand) for operand in operands]
    sizes = {len(term) for term in terms if term.is_vector}
    if len(sizes) > 1:
        raise FamilyError(f"Vectors of different sizes cannot be combined by {operator}.")
    size = max(sizes, default=1)
    columns = [term.entries if term.is_vector else term.entries * size for term in terms]
    return Term(tuple((operator, *row) for row in zip(*columns, strict=True)), bool(sizes))


def vector(*entries: Operand) -> Term:
    return Term(tuple(as_term(entry).entries[0] for entry in entries), is_vector=True)


def sqrt(x: Operand) -> Term:
    return apply("sqrt", x)


def exp(x: Operand) -> Term:
    return apply("exp", x)


def ln(x: Operand) -> Term:
    return apply("ln", x)


def floor(x: Operand) -> Term:
    return apply("floor", x)


def ceil(x: Operand) -> Term:
    return apply("ceil", x)


def rounded(x: Operand, places: Operand) -> Term:
    scale = as_term(10) ** places
    return floor(x * scale + 0.5) / scale


def significant(x: Operand, digits: int) -> Term:
    """A positive ``x``, rounded to so many significant digits."""
    return rounded(x, digits - 1 - floor(ln(x) / log(10)))


def largest(*values: Operand) -> Term:
    """The largest of these numbers, or of a vector's entries."""
    return _across("max", values)


def smallest(*values: Operand) -> Term:
    return _across("min", values)


def total(*values: Operand) -> Term:
    return _across("+", values)


def from_formula(formula: Formula, names: Mapping[str, Operand]) -> Term:
    """A parsed formula as a term, with each of its names replaced."""
    if isinstance(formula, str):
        if not is_number(formula) and formula not in names:
            raise FamilyError(f"A formula uses {formula}, which has no value.")
        return Term((formula,)) if is_number(formula) else as_term(names[formula])
    return apply(formula[0], *(from_formula(operand, names) for operand in formula[1:]))


def replace(formula: Formula, leaves: Mapping[str, Any]) -> Formula:
    """The formula with some of its leaves replaced."""
    if isinstance(formula, str):
        replacement: Formula = leaves.get(formula, formula)
        return replacement
    return (formula[0], *(replace(operand, leaves) for operand in formula[1:]))


def _across(operator: str, values: tuple[Operand, ...]) -> Term:
    entries = [entry for value in values for entry in as_term(value).entries]
    return Term(((operator, *entries) if len(entries) > 1 else entries[0],))


def _everywhere(comparison: Term) -> Condition:
    return Condition(_across("and", (comparison,)).entries[0])
