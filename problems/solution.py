"""The worked solution, and the hints that are cut from it."""

from collections.abc import Mapping

from problems.formula import Formula, names_in
from problems.keys import Key
from problems.layout import Layout
from problems.lines import Question, Remark, Step
from problems.notation import relation
from problems.numbers import Numbers, Shown


def solution(
    numbers: Numbers, keys: Mapping[str, Key], explanations: Mapping[str, list[str]]
) -> tuple[str, ...]:
    """A step is its formula, then that with numbers, then its value."""
    lines = []
    fractions: dict[str, str] = {}
    for line in numbers.layout.sheet.lines:
        if isinstance(line, Remark):
            lines.append(numbers.fill(line.text))
        elif isinstance(line, Question):
            lines += explanations[line.id]
        elif line.bounds:
            lines.append(f"{_lead(line, numbers)} {_range(line, numbers)}")
        else:
            stages = [numbers.line(line, fractions)]
            if line.id in keys and keys[line.id].latex:
                stages.append(Shown(keys[line.id].latex, True))
                fractions |= keys[line.id].fractions
            lines.append(_equation(line, numbers, stages, numbers.shown(line)))
    return tuple(lines)


def hints(numbers: Numbers, telling: set[str]) -> tuple[str, ...]:
    """The same lines, without an asked value or any other that would give one away."""
    layout = numbers.layout
    asked = {each.step.id for each in layout.asked}
    symbols = _withheld(numbers, asked, telling)
    lines = []
    for line in layout.sheet.lines:
        if isinstance(line, Remark):
            lines.append(numbers.fill(line.text) if line.is_hint else "")
        elif isinstance(line, Question):
            lines.append(numbers.fill(line.hint))
        elif not line.hinted:
            continue
        elif line.bounds or layout.variables[line.id]:
            lines.append("" if line.id in asked else _lead(line, numbers)[:-1] + ".")
        elif symbols.keys().isdisjoint(line.names):
            working = [numbers.line(line, symbols)]
            lines.append(_equation(line, numbers, working, numbers.shown(line)))
        else:
            bare = all(map(_reads_as_a_value, line.formula.entries))
            working = [] if bare else [numbers.line(line, symbols)]
            lines.append(_equation(line, numbers, working, None))
    return tuple(filter(None, lines))


def telling_names(layout: Layout) -> set[str]:
    """The entries from which an answer can be read off, whatever the numbers are."""
    return {
        name
        for each in layout.asked
        if all(map(_only_picks_or_rounds, each.step.formula.entries))
        for name in names_in(("+", *each.step.formula.entries))
    }


def _withheld(numbers: Numbers, asked: set[str], telling: set[str]) -> dict[str, str]:
    """The symbol to write for each entry whose value a hint keeps back."""
    layout = numbers.layout

    def value(name: str) -> tuple[int, int] | None:  # a Fraction is slow to hash
        return numbers.values[name].as_integer_ratio() if name in numbers.values else None

    answers = {value(name) for each in layout.asked for name in each.step.names}
    withheld: list[Step] = []
    names: set[str] = set()
    for step in layout.sheet.steps.values():
        if step.names[0] not in layout.given and (
            step.id in asked
            or not names.isdisjoint(step.inputs)
            or not telling.isdisjoint(step.names)
            or not answers.isdisjoint(map(value, step.names))
        ):
            withheld.append(step)
            names.update(step.names)
    withheld += [end for each in layout.asked for end in each.step.bounds if isinstance(end, Step)]
    return {name: name.latex for step in withheld for name in step.names}


def _reads_as_a_value(formula: Formula) -> bool:
    """Once it has numbers in it, a plain fraction is as good as its value."""
    leaves = formula[1:] if formula[0] == "/" else (formula,)
    return all(isinstance(leaf, str) for leaf in leaves)


def _only_picks_or_rounds(formula: Formula) -> bool:
    """Whether its value can be read off from its inputs, as that of ⌈x⌉ can."""
    return isinstance(formula, str) or (
        formula[0] in ("max", "min", "abs", "ceil", "floor")
        and all(map(_only_picks_or_rounds, formula[1:]))
    )


def _lead(step: Step, numbers: Numbers) -> str:
    says = numbers.fill(step.says)
    return says if says[-1:] in ".:?!" else f"{says}:"


def _equation(step: Step, numbers: Numbers, stages: list[Shown], value: Shown | None) -> str:
    """Each stage is its own piece of maths, so that a long line can wrap between them."""
    if value and step.form == "percent":
        value = Shown(rf"{value.latex}\%", value.is_exact)
    written = [step.label]
    pieces = []
    rounded = False  # what is worked out from rounded numbers is only near the true value
    for stage in (Shown(step.in_symbols, True), *stages, *filter(None, [value])):
        if stage.latex not in written:
            written.append(stage.latex)
            pieces.append(f"{relation(stage.is_exact and not rounded)} {stage.latex}")
            rounded |= not stage.is_exact and step.form != "count"
    first = f"{step.label} {pieces[0]}" if step.label and pieces else "".join(written[:2])
    maths = [f"${first}$", *(f"${{}} {piece}$" for piece in pieces[1:])]
    return " ".join([_lead(step, numbers), *maths]).strip()


def _range(step: Step, numbers: Numbers) -> str:
    low, high = map(numbers.show, step.bounds)
    below, above = (r"\le" if closed else "<" for closed in step.closed)
    return f"${low} {below} {step.label} {above} {high}$, such as ${numbers.show(step)}$"
