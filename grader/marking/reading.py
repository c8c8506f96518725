"""How typed text is read, for the preview and for checking an answer without marking it."""

from collections.abc import Callable

from msgspec import Struct

from grader.marking.choices import choices_identity, read_choices
from grader.marking.display import as_decimal, as_latex, as_text
from grader.marking.expressions import read_expression
from grader.marking.identity import identity_of
from grader.marking.numbers import Number, read_numbers
from problems.formula import Formula
from problems.item import Part


class Reading(Struct, frozen=True):
    identity: str
    latex: str  # safe to typeset; empty for a choice
    text: str
    floats: tuple[float, ...] = ()  # of a number or a vector


def read(part: Part, typed: str) -> Reading:
    """Raises `Unreadable`. The result never depends on the key's value."""
    if part.kind in ("choice", "select"):
        ids = read_choices(part, typed)
        return Reading(choices_identity(ids), "", ", ".join(ids))
    if part.kind == "expression":
        answer = read_expression(typed, part.variables)
        return Reading(answer.identity, as_latex(answer.formula), as_text(answer.formula))
    numbers = read_numbers(part, typed)
    percent = part.form == "percent"
    return Reading(
        identity_of(number.value for number in numbers),
        _shown(numbers, as_latex, r"\%" if percent else "", r"\approx", (r"\left(", r"\right)")),
        _shown(numbers, as_text, "%" if percent else "", "≈", ("(", ")")),
        tuple(float(number.value) for number in numbers),
    )


def _shown(
    numbers: list[Number],
    write: Callable[[Formula], str],
    unit: str,
    about: str,
    brackets: tuple[str, str],
) -> str:
    """What was typed, and then its value unless it was typed as a decimal."""

    def listed(entries: list[str]) -> str:
        return entries[0] if len(entries) == 1 else ", ".join(entries).join(brackets)

    typed = [write(number.formula) for number in numbers]
    if all(number.numeral for number in numbers):
        return listed(typed) + unit
    decimals = [as_decimal(number.value) for number in numbers]
    relation = "=" if all(whole for _, whole in decimals) else about
    return f"{listed(typed)} {relation} {listed([write(text) for text, _ in decimals])}{unit}"
