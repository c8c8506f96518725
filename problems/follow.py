"""Formulas that give a part from the student's own earlier answers."""

from problems.formula import Formula, names_in
from problems.layout import Asked, Layout
from problems.terms import replace


def follow_formulas(
    layout: Layout, asked: Asked, answered: set[str]
) -> dict[str | None, tuple[Formula, ...]]:
    """The part's formulas under None, and its mistakes' under their ids.

    They name the ``answered`` entries, and steps that depend on none of those. A part that uses no
    earlier answer has no formulas.
    """
    found: dict[str | None, tuple[Formula, ...]] = {}
    # Where two mistakes have one formula, the slip made on this part alone is the likelier.
    own = [each for each in asked.mistakes if each in asked.own]
    own.sort(key=lambda each: sum(each in step.mistakes for step in layout.sheet.steps.values()))
    for mistake_id in (None, *own):
        inlined: dict[str, Formula] = {}
        for step in layout.leading_to([asked.step]):
            if step is asked.step or answered.isdisjoint(step.names):
                for name, formula in zip(step.names, step.formulas(mistake_id), strict=True):
                    names = names_in(formula)
                    if step is asked.step or names & answered or names & inlined.keys():
                        inlined[name] = replace(formula, inlined)
        formulas = tuple(inlined[name] for name in asked.step.names)
        if formulas not in found.values() and any(names_in(f) & answered for f in formulas):
            found[mistake_id] = formulas
    return found


def only_divides(formulas: tuple[Formula, ...], answered: set[str]) -> bool:
    return bool(formulas) and all(
        formula[0] == "/" and formula[1] in answered and formula[2] in answered
        for formula in formulas
    )
