"""A worksheet with one draw's numbers in it, worked out exactly."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from problems import notation, text
from problems.formula import Approximate, Formula, Undefined, evaluate, is_number, names_in
from problems.layout import Layout
from problems.lines import Step
from problems.terms import Condition, Name, Term

Values = dict[str, Fraction]

STORED_DIGITS = 30
SHOWN_DIGITS = 6
_LONGEST_EXACT_BITS = 400
_NEGLIGIBLE = 10**200  # less than one part in this many counts as 0


class Shown(Struct, frozen=True):
    latex: str
    is_exact: bool


class Numbers:
    """What late text and figures are made from. ``numbers(term)`` is a number's float."""

    def __init__(self, layout: Layout, throw: list[int]) -> None:
        self.layout = layout
        self.digits = SHOWN_DIGITS
        self.seen: set[str] = set()  # names whose values have been written out
        self._shown: dict[str, Shown] = {}
        self._lines: dict[str, Shown] = {}
        self.values: Values = {
            name: value
            for die, row in zip(layout.sheet.dice, throw, strict=True)
            for name, value in zip(die.names, die.rows[row], strict=True)
        }
        self._worlds: dict[str | None, Values] = {None: self.values}
        self._by_register: dict[int, Fraction] = {}
        for step in layout.numeric:
            for name, formula in zip(step.names, step.formula.entries, strict=True):
                self._work_out(self.values, name, formula, layout.names[name])

    def __call__(self, term: Term) -> float:
        return self.point(term)[0]

    def point(self, term: Term) -> tuple[float, ...]:
        return tuple(map(float, self.exact(term)))

    def exact(self, term: Term, mistake_id: str | None = None) -> tuple[Fraction, ...]:
        values = self.world(mistake_id)
        try:
            if isinstance(term, Step):
                return tuple([values[name] for name in term.names])
            return tuple(evaluate(entry, values) for entry in term.entries)
        except KeyError:
            raise Undefined("a value that is undefined, or too small to compute") from None

    def holds(self, condition: Condition) -> bool:
        return self._holds(condition.formula)

    def world(self, mistake_id: str | None) -> Values:
        """Every step's value, for a student who makes this mistake or none."""
        if mistake_id and mistake_id not in self._worlds:
            values = self._worlds[mistake_id] = dict(self.values)
            for change in self.layout.changes[mistake_id]:
                self._work_out(values, *change)
        return self._worlds[mistake_id]

    def expression(self, formula: Formula, mistake_id: str | None = None) -> Formula:
        """A formula in the variables alone, with whatever is rational worked out."""
        values = self.world(mistake_id)
        if isinstance(formula, str):
            if is_number(formula) or formula in self.layout.sheet.variables:
                return formula
            value = values.get(formula)
            if value is not None and not isinstance(value, Approximate):
                return stored(value)
            step = self.layout.step_of[formula]
            return self.expression(step.formulas(mistake_id)[step.names.index(formula)], mistake_id)
        operands = [self.expression(operand, mistake_id) for operand in formula[1:]]
        if formula[0] == "*":  # 50η, not η·50
            operands.sort(key=lambda operand: bool(names_in(operand)))
        folded = (formula[0], *operands)
        if names_in(folded) or isinstance(value := evaluate(folded, {}), Approximate):
            return folded
        return stored(value)

    def fill(self, template: str) -> str:
        return text.fill(template, self.layout.sheet.fillers, self)

    def show(self, term: Term) -> str:
        return self.shown(term).latex

    def equation(self, term: Term) -> str:
        """Such as " = 0.5", or " ≈ 0.333333"."""
        shown = self.shown(term)
        return f" {notation.relation(shown.is_exact)} {shown.latex}"

    def substituted(self, term: Term) -> str:
        return self.working(term).latex

    def shown(self, term: Term) -> Shown:
        entries = [self._entry(entry) for entry in term.entries]
        latex = notation.vector_latex([entry.latex for entry in entries])
        return Shown(latex, all(entry.is_exact for entry in entries))

    def line(self, step: Step, written: Mapping[str, str]) -> Shown:
        """A step's working. The solution and the hints often have the same, which is made once."""
        if not step.inputs.isdisjoint(written):
            return self.working(step.formula, written)
        if step.id not in self._lines:
            self._lines[step.id] = self.working(step.formula)
        return self._lines[step.id]

    def working(self, term: Term, written: Mapping[str, str] | None = None) -> Shown:
        """The formula with numbers in place of its symbols, but for those already ``written``."""
        inexact = []

        def leaf(name: str) -> str:
            if written and name in written:
                return written[name]
            if isinstance(name, Name) and name not in self.values:
                return name.latex
            shown = self._entry(name)
            inexact.append(not shown.is_exact)
            return shown.latex

        latex = notation.vector_latex([notation.latex(entry, leaf) for entry in term.entries])
        return Shown(latex, not any(inexact))

    def _work_out(self, values: Values, name: str, formula: Formula, register: int) -> None:
        """Entries that share a register in the float run are one calculation, and are done once.

        One that is undefined is left without a value, and so is all that depends on it.
        """
        try:
            if register not in self._by_register:
                self._by_register[register] = (
                    values[formula] if isinstance(formula, Name) else evaluate(formula, values)
                )
            values[name] = self._by_register[register]
        except (Undefined, KeyError):
            values.pop(name, None)

    def _entry(self, formula: Formula) -> Shown:
        if isinstance(formula, str) and formula in self.values:
            self.seen.add(formula)
            if formula not in self._shown:
                self._shown[formula] = self._number(
                    self.values[formula], formula in self.layout.given
                )
            return self._shown[formula]
        if isinstance(formula, str) and is_number(formula):
            return Shown(notation.constant_latex(formula), True)
        folded = formula if names_in(formula) <= self.values.keys() else self.expression(formula)
        if names_in(folded) <= self.values.keys():
            return self._number(evaluate(folded, self.values), in_full=False)
        return Shown(notation.symbolic(Term((folded,))), True)

    def _number(self, value: Fraction, in_full: bool) -> Shown:
        if in_full and not isinstance(value, Approximate):
            return Shown(notation.number_latex(notation.exact_text(value)), True)
        decimal, is_exact = notation.to_digits(value, self.digits)
        return Shown(notation.number_latex(notation.decimal_text(decimal)), is_exact)

    def _holds(self, formula: Formula) -> bool:
        operator, operands = formula[0], formula[1:]
        if operator == "and":
            return all(map(self._holds, operands))
        if operator == "not":
            return not self._holds(operands[0])
        [gap] = self.exact(Term((("-", *operands),)))
        return gap < 0 if operator == "<" else gap == 0


def stored(value: Fraction) -> str:
    """A value as an item keeps it: exactly, unless it is irrational or unwieldy."""
    top, bottom = value.as_integer_ratio()
    if type(value) is not Approximate and (abs(top) | bottom).bit_length() <= _LONGEST_EXACT_BITS:
        return _stored_ratio(top, bottom)
    if abs(top) * _NEGLIGIBLE < bottom:
        return "0"
    return notation.rounded_text(value, STORED_DIGITS)


@lru_cache(maxsize=1024)  # an item's formulas repeat the same few numbers
def _stored_ratio(top: int, bottom: int) -> str:
    return notation.exact_text(Fraction(top, bottom), STORED_DIGITS)


def with_values(formula: Formula, values: Mapping[str, Fraction], kept: set[str]) -> Formula:
    """The formula as plain data, with each name's value in its place unless the name is kept."""
    if not isinstance(formula, str):
        return (formula[0], *[with_values(operand, values, kept) for operand in formula[1:]])
    return str(formula) if formula in kept or is_number(formula) else stored(values[formula])
