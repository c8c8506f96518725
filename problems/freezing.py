"""Turns certified numbers into the frozen item."""

from random import Random

from msgspec.structs import replace

from problems import notation
from problems.closed_forms import closed_forms
from problems.distractors import as_choice
from problems.errors import UnfairDraw
from problems.follow import only_divides
from problems.formula import Formula, Undefined
from problems.item import Item, Mistake, Params, Part, Value
from problems.keys import key_of
from problems.layout import Asked
from problems.lines import Question, Step
from problems.numbers import SHOWN_DIGITS, Numbers, stored, with_values
from problems.plans import Candidate, Plan
from problems.precision import Precision, precision_asked
from problems.questions import Posed, pose
from problems.solution import hints, solution
from problems.terms import Term
from problems.terms import replace as with_leaves
from problems.tolerance import exact, leading_power


def freeze(plan: Plan, candidate: Candidate, random: Random, showing: str | None) -> Item:
    try:
        return _Freezer(plan, candidate).item(random, showing)
    except Undefined as error:
        raise UnfairDraw(f"These numbers lead to {error}.") from None


class _Freezer:
    def __init__(self, plan: Plan, candidate: Candidate) -> None:
        self.plan = plan
        self.sheet = plan.sheet
        self.tolerance = plan.options.tolerance
        self.candidate = candidate
        self.numbers = Numbers(plan.layout, candidate.throw)

    def item(self, random: Random, showing: str | None) -> Item:
        plan, sheet, numbers = self.plan, self.sheet, self.numbers
        for condition, refusal in () if plan.family.is_trusted else sheet.required:
            if not numbers.holds(condition):  # floats pass a value that has underflowed to 0
                raise UnfairDraw(refusal)
        prompt = "\n\n".join(map(numbers.fill, sheet.paragraphs))
        shown = numbers.seen | plan.layout.given

        parts = {asked.step.id: self._part(asked) for asked in plan.layout.asked}
        numeric = [asked for asked in plan.layout.asked if not asked.variables]
        precisions = [precision_asked(parts[asked.step.id], self.tolerance) for asked in numeric]
        digits = map(_digits_to_show, (parts[asked.step.id] for asked in numeric), precisions)
        numbers.digits = max([SHOWN_DIGITS, *digits])
        closed = closed_forms(plan.key_steps, numbers.values)
        keys = {}
        for asked, precision in zip(numeric, precisions, strict=True):
            part = parts[asked.step.id]
            exactly = part.form != "range" and not precision
            keys[part.id] = key_of(asked, numbers, closed, self.candidate.run, exactly)
            parts[part.id] = replace(part, key=keys[part.id].typed)
        hidden = self._hidden_mistakes(parts)

        for group in plan.choice_groups:
            posed_as_one = [parts.pop(asked.step.id) for asked in group]
            parts[group[0].step.id] = as_choice(posed_as_one, self.tolerance, random, showing)
        posed = {each.id: pose(each, numbers, random, showing) for each in sheet.questions()}
        parts |= {part_id: each.part for part_id, each in posed.items()}
        order = (line.id for line in sheet.lines if isinstance(line, Step | Question))
        return Item(
            family=plan.family.id,
            title=plan.family.title,
            params=self._params(posed),
            prompt=prompt,
            parts=tuple(parts[part_id] for part_id in order if part_id in parts),
            solution=solution(numbers, keys, {i: each.solution for i, each in posed.items()}),
            tolerance=self.tolerance,
            given=tuple(sorted({stored(numbers.values[name]) for name in shown})),
            hints=hints(numbers, plan.telling),
            figures=tuple(drawing(numbers) for drawing in sheet.figures),
            solution_figures=tuple(drawing(numbers) for drawing in sheet.solution_figures),
            hidden_mistakes=hidden,
        )

    def _params(self, posed: dict[str, Posed]) -> Params:
        shown = {each.parameter: posed[each.id].shown for each in self.sheet.questions()}
        params: Params = {}
        for name in self.sheet.parameters:
            if step := self.sheet.numbers.get(name):
                value = self._value(step)
                params[name] = list(value) if step.is_vector else value[0]
            else:
                params[name] = shown.get(name) or self.sheet.settings[name]
        return params

    def _part(self, asked: Asked) -> Part:
        step = asked.step
        part = Part(
            id=step.id,
            kind="vector" if step.is_vector else "number",
            question=self.numbers.fill(step.question),
            label=step.label,
            mistakes=self._mistakes(asked),
        )
        if asked.variables:
            formula = self._expression(step, None)
            key = notation.typed(formula)
            return replace(
                part, kind="expression", key=key, formula=formula, variables=asked.variables
            )
        in_table = self.plan.options.steps and (step.cell or step.role != "asked")
        return replace(
            part,
            value=self._value(step),
            form=step.form,
            bounds=tuple(self._value(bound)[0] for bound in step.bounds),
            closed=step.closed,
            start=() if step.start is None else self._value(step.start),
            follow=self._follow(step, None),
            follows_mistakes_only=only_divides(
                self.plan.follow[step.id].get(None, ()), self.plan.answered
            ),
            cell=(step.cell or (self.numbers.fill(step.says), "Value")) if in_table else None,
            extra_digits=self.candidate.review.extra_digits,
        )

    def _mistakes(self, asked: Asked) -> tuple[Mistake, ...]:
        step, wordings = asked.step, self.sheet.wordings
        mistakes = []
        for group in self.candidate.review.groups[step.id]:
            mistake = Mistake(
                id=group[0], summary=wordings[group[0]].summary, message=self.plan.messages[group]
            )
            try:
                if asked.variables:
                    formula = self._expression(step, mistake.id)
                    mistake = replace(mistake, formula=formula, typed=notation.typed(formula))
                else:
                    value, follow = self._value(step, mistake.id), self._follow(step, mistake.id)
                    mistake = replace(mistake, value=value, follow=follow)
            except (Undefined, KeyError):
                continue  # floats let it underflow to 0, but it is too small to compute exactly
            mistakes.append(mistake)
        return tuple(mistakes)

    def _hidden_mistakes(self, parts: dict[str, Part]) -> tuple[str, ...]:
        hidden = (
            mistake_id
            for part_id, intended in self.plan.intended.items()
            for mistake_id in intended
            if all(mistake.id != mistake_id for mistake in parts[part_id].mistakes)
        )
        return tuple(dict.fromkeys(hidden))

    def _value(self, term: Term, mistake_id: str | None = None) -> Value:
        return tuple(map(stored, self.numbers.exact(term, mistake_id)))

    def _follow(self, step: Step, mistake_id: str | None) -> tuple[Formula, ...]:
        if not (formulas := self.plan.follow[step.id].get(mistake_id)):
            return ()
        values = self.numbers.world(mistake_id)
        return tuple(with_values(formula, values, self.plan.answered) for formula in formulas)

    def _expression(self, step: Step, mistake_id: str | None) -> Formula:
        formula = self.numbers.expression(step.names[0], mistake_id)
        return with_leaves(formula, {name: str(name) for name in self.sheet.variables})


def _digits_to_show(part: Part, precision: Precision | None) -> int:
    """Enough for the solution's rounded values to be marked correct, and to be reused."""
    if precision is None or precision.significant:
        return precision.digits + 2 if precision else 0
    largest = max(abs(exact(entry)) for entry in (*part.value, "1"))
    return precision.digits + leading_power(largest) + 3
