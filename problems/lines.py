"""The lines that a worksheet is made of: steps of a calculation, and questions with options."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, Self

from problems.errors import FamilyError
from problems.formula import Formula, entry_name, names_in
from problems.item import Form
from problems.notation import symbolic
from problems.terms import Condition, Name, Operand, Term, as_term, replace

# "unlisted" is left out of the solution, "shown" is in it, and "step" can be asked on request.
Role = Literal["unlisted", "shown", "step", "intermediate", "asked"]


class Wording(NamedTuple):
    summary: str  # completes "You would get this if you …"
    advice: str
    message: str  # replaces the sentence made from those two


class Wordings(dict[str, Wording]):
    """A mistake is worded where it first appears, and is named by its id alone after that."""

    def record(self, mistake_id: str, wording: Wording) -> None:
        if wording.summary:
            self.setdefault(mistake_id, wording)
        elif mistake_id not in self:
            raise FamilyError(f"The mistake {mistake_id} needs a summary where it first appears.")

    def message(self, ids: tuple[str, ...]) -> str:
        """What to tell a student whose answer fits any of these mistakes."""
        wordings = [self[mistake_id] for mistake_id in ids]
        if any(wording.message for wording in wordings):
            return " Or: ".join(wording.message or wording.summary for wording in wordings)
        causes = ", or if you ".join(wording.summary for wording in wordings)
        advice = dict.fromkeys(wording.advice for wording in wordings if wording.advice)
        return " ".join([f"You would get this if you {causes}.", *advice])


def names_for(symbol_id: str, latex: str, size: int) -> tuple[Name, ...]:
    return tuple(
        Name(entry_name(symbol_id, index), latex, index if size > 1 else None)
        for index in range(size)
    )


class Step(Term):
    """A named result. As a term it is its symbol, which later steps build on."""

    def __init__(
        self, step_id: str, label: str, formula: Term, role: Role, says: str, wordings: Wordings
    ) -> None:
        self.names = names_for(step_id, label, len(formula))
        super().__init__(self.names, formula.is_vector)
        self.id = step_id
        self.label = label
        self.formula = formula
        self.role = role
        self.says = says
        self.question = says if says[-1:] in ".?" else f"{says}."
        self.form: Form = "plain"
        self.start: Term | None = None
        self.old: Term | None = None
        self.bounds: tuple[Term, ...] = ()
        self.closed = (False, False)
        self.cell: tuple[str, str] | None = None
        self.hinted = True
        self.mistakes: dict[str, Term] = {}
        self.inputs: set[str] = set().union(*map(names_in, formula.entries))
        self._wordings = wordings

    @cached_property
    def in_symbols(self) -> str:
        return symbolic(self.formula)

    def mistake(
        self,
        mistake_id: str,
        formula: Operand,
        summary: str = "",
        advice: str = "",
        *,
        message: str = "",
    ) -> Self:
        """What a student works out here instead. Steps that share an id go wrong together."""
        self._wordings.record(mistake_id, Wording(summary, advice, message))
        wrong = as_term(formula)
        entries = wrong.entries if wrong.is_vector else wrong.entries * len(self)
        if len(entries) != len(self):
            raise FamilyError(f"The mistake {mistake_id} is not the same size as {self.id}.")
        self.mistakes[mistake_id] = Term(entries, self.is_vector)
        self.inputs.update(*map(names_in, entries))
        return self

    def formulas(self, mistake_id: str | None) -> tuple[Formula, ...]:
        """Each entry's formula, for a student who makes this mistake wherever it applies."""
        return self.mistakes.get(mistake_id or "", self.formula).entries

    def using(self, swaps: dict["Step", Term], mistake_id: str | None = None) -> Term:
        """This step's formula, with other terms in place of some earlier steps."""
        leaves: dict[str, Formula] = {
            name: entry
            for step, term in swaps.items()
            for name, entry in zip(step.names, term.entries, strict=True)
        }
        entries = tuple(replace(formula, leaves) for formula in self.formulas(mistake_id))
        return Term(entries, self.is_vector)


@dataclass
class Option:
    id: str
    text: str
    right: Condition
    because: str
    group: str
    _wordings: Wordings
    mistake_id: str | None = None

    def mistake(
        self, mistake_id: str, summary: str = "", advice: str = "", *, message: str = ""
    ) -> None:
        """The mistake of a student who chooses this option when it is wrong."""
        self._wordings.record(mistake_id, Wording(summary, advice, message))
        self.mistake_id = mistake_id


@dataclass
class Question:
    """A part answered by choosing one option, or by ticking all that are right."""

    id: str
    kind: Literal["choice", "select"]
    question: str
    hint: str
    answer: str | None
    show: int | None
    shuffle: bool
    lettered: bool
    _wordings: Wordings
    options: list[Option] = field(default_factory=list)
    parameter: str = ""  # the one that lists the options shown, if a teacher can pin them

    def option(
        self, option_id: str, text: str, right: Condition | bool, because: str = "", group: str = ""
    ) -> Option:
        """``because`` goes into the solution. Only one option of a ``group`` is ever shown."""
        option = Option(
            option_id, text, Condition.of(right), because, group or option_id, self._wordings
        )
        self.options.append(option)
        return option


class Remark(NamedTuple):
    text: str
    is_hint: bool
