"""Where a family states its calculation, once, on symbols. All else is derived from it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from problems.errors import FamilyError
from problems.item import Figure, Form, Params, Variable
from problems.lines import Question, Remark, Role, Step, Wordings, names_for
from problems.parameters import Parameter, split, wrong_size
from problems.terms import Condition, Name, Operand, Term, as_term
from problems.text import Filler
from problems.tolerance import exact

if TYPE_CHECKING:
    from problems.numbers import Numbers

Case: TypeAlias = Mapping[str, Any]
Pool: TypeAlias = Sequence[float] | Sequence[Fraction] | Sequence[Sequence[float]]
Drawing: TypeAlias = Callable[["Numbers"], Figure]


class Die(NamedTuple):
    """A random choice of one row of values for some names."""

    names: tuple[Name, ...]
    rows: list[tuple[Fraction, ...]]
    pinned: bool = False


class Worksheet:
    """One case of a family. See docs/authoring.md for a tour."""

    def __init__(self, case: Case, pinned: Params) -> None:
        self.case = case
        self.pinned = pinned
        self.parameters: dict[str, Parameter] = {}
        self.settings: dict[str, str] = {}  # parameters that shape the calculation
        self.numbers: dict[str, Step] = {}  # parameters that it calculates with
        self.dice: list[Die] = []
        self.variables: dict[Name, Variable] = {}
        self.steps: dict[str, Step] = {}
        self.lines: list[Step | Question | Remark] = []
        self.wordings = Wordings()
        self.assumed: list[Condition] = []
        self.preferred: list[Condition] = []
        self.required: list[tuple[Condition, str]] = []
        self.paragraphs: list[str] = []
        self.figures: list[Drawing] = []
        self.solution_figures: list[Drawing] = []
        self.fillers: list[Filler] = []

    def option(self, parameter: Parameter) -> str:
        """A parameter that is a word: as pinned, or else the case's value of the same name."""
        word = parameter.read_word(self._setting(parameter))
        self.settings[parameter.name] = word
        return word

    def count(self, parameter: Parameter) -> int:
        """A whole number to loop over: as pinned, or else the case's value of the same name."""
        count = int(parameter.read_numbers(self._setting(parameter), 1)[0])
        self.settings[parameter.name] = str(count)
        return count

    def size(
        self, *parameters: Parameter, usual: int | None, allowed: Sequence[int | None]
    ) -> int | None:
        """The size that these parameters share, which a pin can change. None is a plain number."""
        for parameter in parameters:
            if parameter.name in self.pinned:
                size = len(split(self.pinned[parameter.name]))
                if size in allowed:
                    return size
                if size == 1 and None in allowed:
                    return None
                raise wrong_size(parameter, size, [each or 1 for each in allowed])
        return usual

    def pinned_numbers(self, parameter: Parameter) -> tuple[Fraction, ...]:
        """What a teacher pinned, for a family whose wording depends on it; empty if nothing."""
        if parameter.name not in self.pinned:
            return ()
        pinned = self.pinned[parameter.name]
        return parameter.read_numbers(pinned, len(split(pinned)))

    def random(self, pool: Pool, size: int | None = None) -> Term:
        """An unnamed draw from ``pool``: a number, ``size`` of them, or one of its rows."""
        name = f"random {len(self.dice)}"
        if not pool:
            raise FamilyError("A pool to draw from is empty.")
        rows = [_row(entry) for entry in pool]
        if isinstance(pool[0], Sequence):
            self.dice.append(Die(names_for(name, "?", len(rows[0])), rows))
            return Term(self.dice[-1].names, is_vector=True)
        names = names_for(name, "?", size or 1)
        self.dice += [Die((each,), rows) for each in names]
        return Term(names, is_vector=size is not None)

    def given(
        self, parameter: Parameter, source: "Pool | Operand", size: int | None = None
    ) -> Term:
        """A parameter: as pinned, or else drawn from a pool or worked out from a term."""
        value = self.random(source, size) if isinstance(source, Sequence) else as_term(source)
        if size and not value.is_vector:
            value = Term(value.entries * size, is_vector=True)
        if parameter.name in self.pinned:
            row = parameter.read_numbers(self.pinned[parameter.name], size or len(value))
            self.dice.append(Die(names_for(f"pinned {parameter.name}", "?", len(row)), [row], True))
            value = Term(self.dice[-1].names, value.is_vector)
        self.parameters[parameter.name] = parameter
        step = self._add(f"given {parameter.name}", parameter.latex, value, "unlisted")
        self.numbers[parameter.name] = step
        return step

    def variable(self, name: str, latex: str, low: float, high: float, whole: bool = False) -> Term:
        """A symbol that stays one. A part that depends on it is answered with an expression."""
        leaf = Name(name, latex)
        self.variables[leaf] = Variable(name, float(low), float(high), whole)
        return Term((leaf,))

    def assume(self, condition: Condition | bool) -> None:
        """What makes this case this case. Numbers that break it belong to another."""
        self.assumed.append(Condition.of(condition))

    def prefer(self, condition: Condition) -> None:
        """What good numbers are like. Pinned ones need not be."""
        self.preferred.append(condition)

    def require(self, condition: Condition, refusal: str) -> None:
        """What the question needs to make sense. ``refusal`` names the parameters at fault."""
        self.required.append((condition, refusal))

    def prompt(self, *paragraphs: str) -> None:
        self.paragraphs += filter(None, paragraphs)

    def figure(self, drawing: Drawing) -> None:
        self.figures.append(drawing)

    def solution_figure(self, drawing: Drawing) -> None:
        self.solution_figures.append(drawing)

    def say(self, text: str) -> None:
        """A line of the solution."""
        self.lines.append(Remark(text, is_hint=False))

    def hint(self, text: str) -> None:
        """A line of the solution that holds no answer, and so can be given as a hint."""
        self.lines.append(Remark(text, is_hint=True))

    def let(self, step_id: str, label: str, formula: Operand, says: str = "") -> Step:
        """A result that is never asked. Without ``says`` it is left out of the solution too."""
        return self._add(step_id, label, formula, "shown" if says else "unlisted", says)

    def step(
        self,
        step_id: str,
        label: str,
        formula: Operand,
        says: str,
        *,
        start: Term | None = None,
        cell: tuple[str, str] | None = None,
    ) -> Step:
        """A line of the solution, asked only when a teacher wants the intermediate steps."""
        step = self._add(step_id, label, formula, "step", says)
        step.start, step.cell = start, cell
        return step

    def ask(
        self,
        part_id: str,
        label: str,
        formula: Operand,
        says: str,
        *,
        question: str = "",
        form: Form = "plain",
        start: Term | None = None,
        old: Term | None = None,
        intermediate: bool = False,
        cell: tuple[str, str] | None = None,
    ) -> Step:
        """A part, and its line of the solution.

        ``start`` is where an updated parameter was, and ``old`` is what any other updated value
        was. An ``intermediate`` part is left out when a teacher wants the final answer alone.
        """
        step = self._add(part_id, label, formula, "intermediate" if intermediate else "asked", says)
        step.question = question or step.question
        step.form, step.start, step.old, step.cell = form, start, old, cell
        return step

    def ask_range(
        self,
        part_id: str,
        label: str,
        low: Operand,
        high: Operand,
        says: str,
        *,
        question: str = "",
        closed: tuple[bool, bool] = (False, False),
    ) -> Step:
        """A part that takes any value from ``low`` to ``high``. As a term it is their midpoint."""
        bounds = as_term(low), as_term(high)
        middle = (bounds[0] + bounds[1]) / 2
        step = self.ask(part_id, label, middle, says, question=question, form="range")
        step.bounds, step.closed = bounds, closed
        return step

    def choose(
        self,
        part_id: str,
        question: str,
        *,
        answer: str | None = None,
        hint: str = "",
        shuffle: bool = True,
        lettered: bool = False,
    ) -> Question:
        """A part with one right option. ``answer`` is the option that this case makes right.

        ``lettered`` sends a, b, c… to the student in place of ids that would give the answer away.
        """
        self.lines.append(
            part := Question(
                part_id, "choice", question, hint, answer, None, shuffle, lettered, self.wordings
            )
        )
        return part

    def select(
        self,
        part_id: str,
        question: str,
        *,
        show: int | None = None,
        hint: str = "",
        shown: Parameter | None = None,
    ) -> Question:
        """A part on which every right option is ticked. It shows ``show`` of them, lettered.

        The parameter ``shown`` lists their ids, so that a teacher can pin them.
        """
        part = Question(part_id, "select", question, hint, None, show, True, True, self.wordings)
        if shown:
            self.parameters[shown.name], part.parameter = shown, shown.name
        self.lines.append(part)
        return part

    def borrow(self, solve: Callable[["Worksheet"], None]) -> tuple[list[str], list[Step]]:
        """Another family's prompt and the steps of its solution, none of them shown or asked."""
        own = self.paragraphs, self.lines, self.figures, self.solution_figures
        self.paragraphs, self.lines, self.figures, self.solution_figures = [], [], [], []
        solve(self)
        borrowed = self.paragraphs, [line for line in self.lines if isinstance(line, Step)]
        self.assumed += self.case_answers()
        self.paragraphs, self.lines, self.figures, self.solution_figures = own
        return borrowed

    def case_answers(self) -> list[Condition]:
        """For each choice whose answer the case fixes, what makes that answer right."""
        return [
            option.right
            for question in self.questions()
            for option in question.options
            if option.id == question.answer
        ]

    def mistakes_made(self) -> list[str]:
        made = [mistake_id for step in self.steps.values() for mistake_id in step.mistakes]
        options = (option for question in self.questions() for option in question.options)
        return made + [option.mistake_id for option in options if option.mistake_id]

    def questions(self) -> list[Question]:
        return [line for line in self.lines if isinstance(line, Question)]

    def _setting(self, parameter: Parameter) -> object:
        self.parameters[parameter.name] = parameter
        return self.pinned.get(parameter.name, self.case.get(parameter.name))

    def _add(self, step_id: str, label: str, formula: Operand, role: Role, says: str = "") -> Step:
        if step_id in self.steps:
            raise FamilyError(f"Two steps are both called {step_id}.")
        step = self.steps[step_id] = Step(
            step_id, label, as_term(formula), role, says, self.wordings
        )
        if role != "unlisted":
            self.lines.append(step)
        return step


def _row(entry: Any) -> tuple[Fraction, ...]:
    values = entry if isinstance(entry, Sequence) else (entry,)
    return _exact_row(*map(str, values))


@lru_cache(maxsize=4096)  # a family's cases share their pools, and a worker keeps every case
def _exact_row(*texts: str) -> tuple[Fraction, ...]:
    return tuple(map(exact, texts))
