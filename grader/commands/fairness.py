"""Checks a frozen item from outside, by answering it through the real marker.

Nothing here uses the certifier's code, so a fault in that shows up as a failure here.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from math import floor, isclose

from grader.marking import mark
from problems.family import Family
from problems.floats import HAND_DIGITS
from problems.formula import Undefined, entry_name, estimate, evaluate
from problems.item import Item, Part
from problems.notation import exact_text, number_latex, to_digits
from problems.precision import Precision, precision_asked
from problems.tolerance import exact
from problems.worksheet import Case, Worksheet

Values = Sequence[Fraction]

STEP_ERROR = Fraction(51, 1000)


def faults(family: Family, case: Case, item: Item) -> list[str]:
    """How the item breaks the rules of a fair draw, if it does."""
    found = [f"the mistake {each} cannot be shown" for each in item.hidden_mistakes]
    found += _shown_faults(item)
    for part in item.parts:
        found += _marking_faults(item, part)
    numeric = [part for part in item.parts if part.kind in ("number", "vector")]
    sheet = family.worksheet(case, item.params)
    for part in numeric:
        if part.form != "range":
            found += _guess_faults(item, part)
            found += _honest_work_faults(item, part, sheet, numeric)
    return found + list(_float_faults(sheet, numeric))


def zero_keys(item: Item) -> set[str]:
    """The parts whose key has a 0 in it, which is fair only where the case is about that."""
    numeric = (part for part in item.parts if part.kind in ("number", "vector"))
    return {part.id for part in numeric if not all(map(exact, part.value))}


def _shown_faults(item: Item) -> Iterator[str]:
    """Rule 6, and that hints keep the answers back."""
    choices = (choice.text for part in item.parts for choice in part.choices)
    shown = " ".join([item.prompt, *(part.question for part in item.parts), *choices])
    for name, value in item.params.items():
        for entry in [value] if isinstance(value, str) else value:
            if entry not in item.given:
                continue
            if not to_digits(exact(entry), HAND_DIGITS)[1]:
                yield f"{name} = {entry} does not suit a hand calculation"
            if abs(exact(entry)) not in (0, 1) and number_latex(entry.lstrip("-")) not in shown:
                yield f"the prompt does not show {name} = {entry}"
    for part in item.parts:
        if part.kind == "number":
            ending = f" {number_latex(exact_text(exact(part.value[0])))}$"
            if any(part.label in hint and hint.endswith(f"={ending}") for hint in item.hints):
                yield f"a hint gives {part.id} away"


def _marking_faults(item: Item, part: Part) -> Iterator[str]:
    """Rules 2 and 3: the key passes, and each mistake is marked wrong and named, even rounded."""
    if mark(item, part, part.key).verdict != "correct":
        yield f"the key of {part.id} is not marked correct"
    if part.kind == "select" and len(part.value) == len(part.choices):
        yield f"ticking everything earns the marks for {part.id}"
    for mistake in part.mistakes:
        answer = mistake.typed or mistake.value[0]
        if part.kind in ("number", "vector"):
            answer = _typed(_rounded(_exact(mistake.value), _precision(item, part)))
        marked = mark(item, part, answer)
        if marked.verdict == "correct":
            yield f"the mistake {mistake.id} earns the marks for {part.id}"
        elif marked.mistake != mistake.id:
            yield f"the mistake {mistake.id} on {part.id} is taken for {marked.mistake}"


def _guess_faults(item: Item, part: Part) -> Iterator[str]:
    """Rules 2 and 4: neither 0, nor the start, nor a step that is over 5% wrong."""
    key, start = _exact(part.value), _exact(part.start)
    guesses: dict[str, Values] = {"0": [Fraction(0)] * len(key)} if any(key) else {}
    if start:
        guesses["the starting value"] = start
        guesses["a step that is 5.1% too long"] = [
            end + STEP_ERROR * (end - at) for end, at in zip(key, start, strict=True)
        ]
    for name, guess in guesses.items():
        if _passes(item, part, guess):
            yield f"{name} earns the marks for {part.id}"


def _honest_work_faults(
    item: Item, part: Part, sheet: Worksheet, numeric: list[Part]
) -> Iterator[str]:
    """Rule 5."""
    precision = _precision(item, part)
    if precision is None:
        return
    attempts = {"the key": _exact(part.value)}
    carried = _carried(sheet, precision.more(1), part.id)
    attempts["working that carries one digit more"] = carried
    if part.follow:
        answers = {
            entry_name(earlier.id, index): value
            for earlier in numeric
            for index, value in enumerate(
                _rounded(_exact(earlier.value), _precision(item, earlier))
            )
        }
        attempts["reuse of rounded answers"] = [evaluate(each, answers) for each in part.follow]
    for name, values in attempts.items():
        if not _passes(item, part, _rounded(values, precision)):
            yield f"{name}, given to {precision}, loses the marks for {part.id}"


def _carried(sheet: Worksheet, precision: Precision, part_id: str) -> Values:
    """The part's value, with each step of the solution rounded as it is written down."""
    values = _pinned_values(sheet)
    for step in sheet.steps.values():
        with suppress(KeyError, Undefined):  # on a line that the part does not need
            results: Values = [evaluate(formula, values) for formula in step.formula.entries]
            if step.id == part_id:
                return results
            results = _rounded(results, None if step.role == "unlisted" else precision)
            values.update(zip(step.names, results, strict=True))
    return []


def _float_faults(sheet: Worksheet, numeric: list[Part]) -> Iterator[str]:
    """Rule 1, starting again from the item's printed parameters."""
    columns = {name: [float(value)] for name, value in _pinned_values(sheet).items()}
    for step in sheet.steps.values():
        if step.inputs <= columns.keys():
            for name, formula in zip(step.names, step.formula.entries, strict=True):
                columns[name] = estimate(formula, columns, 1)
    for part in numeric:
        for index, entry in enumerate(part.value):
            if entry_name(part.id, index) not in columns:
                yield f"{part.id} does not follow from the parameters alone"
            elif not isclose(exact(entry), columns[entry_name(part.id, index)][0], abs_tol=1e-300):
                yield f"the key of {part.id} disagrees with a run in floats"


def _pinned_values(sheet: Worksheet) -> dict[str, Fraction]:
    pinned = (die for die in sheet.dice if die.pinned)
    return {
        name: value for die in pinned for name, value in zip(die.names, die.rows[0], strict=True)
    }


def _precision(item: Item, part: Part) -> Precision | None:
    return None if part.form in ("count", "range") else precision_asked(part, item.tolerance)


def _passes(item: Item, part: Part, values: Values) -> bool:
    return mark(item, part, _typed(values)).verdict == "correct"


def _exact(value: Sequence[str]) -> Values:
    return [exact(entry) for entry in value]


def _rounded(values: Values, precision: Precision | None) -> Values:
    if precision is None:
        return values
    rounded = []
    for value in values:
        unit = Fraction(10) ** -precision.places(float(value))
        size = floor(abs(value) / unit + Fraction(1, 2)) * unit
        rounded.append(size if value > 0 else -size)
    return rounded


def _typed(values: Values) -> str:
    entries = [exact_text(value, 40) for value in values]
    return f"({', '.join(entries)})" if entries[1:] else "".join(entries)
