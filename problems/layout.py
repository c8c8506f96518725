"""Which of a worksheet's steps are asked, and where a float run leaves their keys and mistakes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from problems.errors import FamilyError, ParameterError
from problems.floats import Program
from problems.formula import Formula
from problems.item import Variable
from problems.lines import Step
from problems.parameters import quoted
from problems.terms import Condition, Term
from problems.text import joined
from problems.worksheet import Worksheet

Registers = tuple[int, ...]

_ROLES_ASKED = {
    True: ("asked", "intermediate", "step"),
    None: ("asked", "intermediate"),
    False: ("asked",),
}
# Where an expression is sampled, as shares of each variable's range.
_SAMPLES = (0.17, 0.83, 0.5, 0.31, 0.69)


@dataclass
class Asked:
    """A step that is asked. An expression's entries are its values at the sample points."""

    step: Step
    variables: tuple[Variable, ...]
    key: Registers
    start: Registers
    old: Registers
    bounds: Registers
    mistakes: dict[str, Registers] = field(default_factory=dict)
    # Mistakes made on this part, as against those that an earlier part hands down.
    own: set[str] = field(default_factory=set)


class Layout:
    """The program runs in two stages: the conditions on a draw, then the keys and mistakes."""

    def __init__(self, sheet: Worksheet, steps: bool | None) -> None:
        self.sheet = sheet
        self.program = Program()
        self.dice = [tuple(self.program.register() for _ in die.names) for die in sheet.dice]
        self.step_of: dict[str, Step] = {
            name: step for step in sheet.steps.values() for name in step.names
        }
        self.variables: dict[str, set[str]] = {}
        for step in sheet.steps.values():
            earlier = (self.variables[each.id] for each in self.inputs(step))
            self.variables[step.id] = (step.inputs & sheet.variables.keys()).union(*earlier)

        self.numeric = [step for step in sheet.steps.values() if not self.variables[step.id]]
        self.given: set[str] = {name for step in sheet.numbers.values() for name in step.names}

        self._samples = range(len(_SAMPLES) if sheet.variables else 1)
        right = [self._world(self._inputs_at(sample), None) for sample in self._samples]
        self.names = right[0]
        self.assumed = self._conditions([*sheet.assumed, *sheet.case_answers()])
        self.preferred = self._conditions(sheet.preferred)
        self.required = self._conditions([condition for condition, _ in sheet.required])
        self.options = [
            self._conditions([option.right for option in question.options])
            for question in sheet.questions()
        ]
        self.first_stage = len(self.program)

        lines = [line for line in sheet.lines if isinstance(line, Step)]
        self.asked = [self._asked(s, right) for s in lines if s.role in _ROLES_ASKED[steps]]
        if not self.asked and not self.options:
            raise FamilyError("A family must ask something, even of the final answer alone.")
        # By mistake, the entries that it changes, each with its formula and its register.
        self.changes: dict[str, list[tuple[str, Formula, int]]] = {}
        self._trace_mistakes(right)
        self.program.finish()

    def inputs(self, step: Step) -> list[Step]:
        """The earlier steps that this one, or a mistake on it, is worked out from."""
        return [self.step_of[name] for name in step.inputs if name in self.step_of]

    def leading_to(self, results: Iterable[Step]) -> list[Step]:
        """These steps and all that they are worked out from, in order, back to the parameters."""
        needed = {step.id for step in results}
        given = {step.id for step in self.sheet.numbers.values()}
        for step in reversed(self.sheet.steps.values()):
            if step.id in needed and step.id not in given:
                needed.update(each.id for each in self.inputs(step))
        return [step for step in self.sheet.steps.values() if step.id in needed - given]

    def choice_groups(self, requests: Sequence[str]) -> list[tuple[Asked, ...]]:
        """The parts that a teacher wants posed as multiple choice, singly or together."""
        numeric = {asked.step.id: asked for asked in self.asked if not asked.variables}
        groups = [request.split("+") for request in requests]
        wanted = [part_id for group in groups for part_id in group]
        for part_id in wanted:
            if part_id not in numeric:
                raise ParameterError(
                    f"{quoted(part_id)} cannot be multiple choice. "
                    f"The parts that can are: {joined(list(numeric)) or 'none'}."
                )
            if wanted.count(part_id) > 1:
                raise ParameterError(f"{part_id} can be in only one multiple-choice part.")
        return [tuple(numeric[part_id] for part_id in group) for group in groups]

    def _inputs_at(self, sample: int) -> dict[str, int]:
        names: dict[str, int] = {
            name: register
            for die, registers in zip(self.sheet.dice, self.dice, strict=True)
            for name, register in zip(die.names, registers, strict=True)
        }
        for index, (name, variable) in enumerate(self.sheet.variables.items()):
            share = _SAMPLES[sample * (index % 4 + 1) % len(_SAMPLES)]
            value = variable.low + share * (variable.high - variable.low)
            names[name] = self.program.register(round(value) if variable.whole else value)
        return names

    def _world(self, base: dict[str, int], mistake_id: str | None) -> dict[str, int]:
        """Every step's registers, for a student who makes this mistake or none."""
        names = dict(base)
        changed: set[str] = set()
        for step in self.sheet.steps.values():
            if mistake_id is None or mistake_id in step.mistakes or changed & step.inputs:
                registers = self._add(step.formulas(mistake_id), names)
                names.update(zip(step.names, registers, strict=True))
                changed.update(name for name in step.names if names[name] != base.get(name))
        return names

    def _asked(self, step: Step, right: list[dict[str, int]]) -> Asked:
        open_names = self.variables[step.id]
        if open_names and step.is_vector:
            raise FamilyError(f"The expression {step.id} cannot be a vector.")

        def registers(*terms: Term | None) -> Registers:
            entries = [entry for term in terms if term is not None for entry in term.entries]
            return self._add(entries, self.names)

        return Asked(
            step,
            variables=tuple(self.sheet.variables.values()) if open_names else (),
            key=self._entries(step, right),
            start=registers(step.start),
            old=registers(step.old if step.start is None else step.start),
            bounds=registers(*step.bounds),
        )

    def _trace_mistakes(self, right: list[dict[str, int]]) -> None:
        asked_ids = {asked.step.id for asked in self.asked}
        unchecked: dict[str, set[str]] = {}
        for step in self.sheet.steps.values():
            earlier = (unchecked[each.id] for each in self.inputs(step) if each.id not in asked_ids)
            unchecked[step.id] = set(step.mistakes).union(*earlier)
        for mistake_id in self.sheet.wordings:
            worlds = [self._world(names, mistake_id) for names in right]
            self.changes[mistake_id] = [
                (name, formula, worlds[0][name])
                for step in self.numeric
                for name, formula in zip(step.names, step.formulas(mistake_id), strict=True)
                if worlds[0][name] != self.names[name]
            ]
            for asked in self.asked:
                entries = self._entries(asked.step, worlds)
                if entries != asked.key:
                    asked.mistakes[mistake_id] = entries
                    asked.own |= {mistake_id} & unchecked[asked.step.id]

    def _entries(self, step: Step, worlds: list[dict[str, int]]) -> Registers:
        sampled = worlds if self.variables[step.id] else worlds[:1]
        return tuple(names[name] for names in sampled for name in step.names)

    def _conditions(self, conditions: list[Condition]) -> Registers:
        return self._add([condition.formula for condition in conditions], self.names)

    def _add(self, formulas: Sequence[Formula], names: dict[str, int]) -> Registers:
        return tuple(self.program.add(formula, names) for formula in formulas)
