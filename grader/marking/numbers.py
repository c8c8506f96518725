"""Reads typed numbers and vectors."""

import re
from fractions import Fraction

from msgspec import Struct

from grader.marking.errors import Unreadable
from grader.marking.syntax.chains import final_term
from grader.marking.syntax.limits import check_length
from grader.marking.syntax.names import NO_VARIABLES
from grader.marking.syntax.normalise import normalised
from grader.marking.syntax.terms import Term, parse_term
from grader.marking.syntax.vectors import vector_entries
from problems.arithmetic import Ratio, literal, to_fraction
from problems.formula import Formula, OutOfRange, Undefined, evaluate_constant
from problems.item import Form, Part

# Stands between a vector's boxes where a comma would change how one of them is read.
BOX_SEPARATOR = "¦"

_MAX_BITS = 1023  # every value that is read fits a float
_SIMPLE = re.compile(r"-?[0-9]{1,40}(?:\.[0-9]{1,40}(?:e-?[0-9]{1,2})?|/[1-9][0-9]{0,40})?")
_SIMPLE_LIST = rf"{_SIMPLE.pattern}(?:(?:; {_SIMPLE.pattern})+|(?:, {_SIMPLE.pattern})+)"
_SIMPLE_VECTOR = re.compile(rf"\({_SIMPLE_LIST}\)|\[{_SIMPLE_LIST}\]|{_SIMPLE_LIST}")


class Number(Struct, frozen=True):
    value: Fraction
    formula: Formula

    @property
    def numeral(self) -> str | None:
        return numeral_of(self.formula)


def numeral_of(formula: Formula) -> str | None:
    """The digits, without their sign, if nothing but a decimal was typed."""
    while formula[0] == "neg":
        formula = formula[1]
    if isinstance(formula, str) and "/" not in formula:
        return formula.removeprefix("-")
    return None


def read_numbers(part: Part, typed: str) -> list[Number]:
    """Each entry of the answer to a number or a vector."""
    if part.kind == "number":
        return [read_number(typed, part.form)]
    return read_vector(typed, len(part.value), part.form)


def read_number(typed: str, form: Form = "plain") -> Number:
    if _SIMPLE.fullmatch(typed):  # most answers: nothing to normalise or parse
        return Number(to_fraction(literal(typed)), typed)
    return _worked_out(number_term(typed, form), form)


def number_term(typed: str, form: Form = "plain") -> Term:
    text = final_term(normalised(typed), NO_VARIABLES, bounds=form != "range")
    return parse_term(text, NO_VARIABLES)


def read_vector(typed: str, size: int | None, form: Form = "plain") -> list[Number]:
    """``size`` is the count of entries wanted, or None for any."""
    check_length(typed)
    boxed = BOX_SEPARATOR in typed
    if boxed:
        entries, comma_is_decimal = [box.strip() for box in typed.split(BOX_SEPARATOR)], False
    elif _SIMPLE_VECTOR.fullmatch(typed):  # most answers, as the boxes join them
        entries, comma_is_decimal = _SIMPLE.findall(typed), False
    else:
        entries, comma_is_decimal = vector_entries(normalised(typed))
    if size is not None and len(entries) != size:
        raise Unreadable(_wrong_count(typed, len(entries), size))
    numbers = []
    for position, entry in enumerate(entries, 1):
        if not entry:
            raise Unreadable(f"Entry {position} is empty. Type a value for every entry.")
        try:
            if boxed or _SIMPLE.fullmatch(entry):
                numbers.append(read_number(entry, form))
            else:
                term = parse_term(entry, NO_VARIABLES, comma_is_decimal=comma_is_decimal)
                numbers.append(_worked_out(term, form))
        except Unreadable as error:
            raise Unreadable(f"Entry {position}: {error}") from None
    return numbers


def no_value(error: Undefined) -> Unreadable:
    return Unreadable(f"This has {error}. Check it, and type a value such as 0.25.")


def value_of(formula: Formula) -> Ratio:
    try:
        value = evaluate_constant(formula)
        check_size(value[0], value[1])
    except Undefined as error:
        raise no_value(error) from None
    return value


def check_size(top: int, bottom: int) -> None:
    if top.bit_length() - bottom.bit_length() >= _MAX_BITS:
        raise OutOfRange


def _worked_out(term: Term, form: Form) -> Number:
    formula = term.formula
    if term.has_percent and form == "percent":
        in_hundredths = formula[0] == "/" and formula[2] == "100"
        formula = formula[1] if in_hundredths else ("*", formula, "100")
    return Number(to_fraction(value_of(formula)), formula)


def _wrong_count(typed: str, found: int, size: int) -> str:
    example = ", ".join(f"{position}.5" for position in range(1, size + 1))
    message = f"This has {found} {'entry' if found == 1 else 'entries'}, and needs {size}."
    if found == 1 and re.search("[,;]", typed):
        return f"{message} Work out each entry, and type the vector as ({example})."
    if found > size and re.search("[0-9],[0-9]", typed):
        with_commas = example.replace(",", ";").replace(".", ",")
        return f"{message} With decimal commas, separate them by semicolons: ({with_commas})."
    return f"{message} Type a vector as ({example})."
