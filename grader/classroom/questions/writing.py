"""Fills in a worksheet from what a teacher wrote, and finds every fault in it on the way."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from grader.classroom.questions import lookalikes
from grader.classroom.questions.definition import (
    CHOSE,
    Faulty,
    OwnQuestion,
    QuestionMistake,
    QuestionOption,
    QuestionPart,
    QuestionVariable,
    filled_rows,
)
from grader.classroom.questions.formulas import Scope, cost_of, leaves_of
from grader.classroom.questions.placeholders import PLACEHOLDER, with_values, without_values
from grader.classroom.questions.values import read_values
from grader.marking import Unreadable
from grader.marking.display import as_latex
from problems.formula import Formula, names_in
from problems.lines import Question, Step
from problems.parameters import Parameter
from problems.terms import Term, from_formula
from problems.text import listing
from problems.worksheet import Worksheet

MOST_VALUES_IN_ALL = 2000
MOST_COST_OF_PARTS = 120
MOST_COST_IN_ALL = 2000  # each mistake is carried through all later parts
MOST_LEAVES_WRITTEN_OUT = 400
LARGEST_KEY = 10**15


class Writer:
    def __init__(self, question: OwnQuestion, sheet: Worksheet) -> None:
        self.question, self.sheet = question, sheet
        self.faults: dict[str, str] = {}
        self.scope = Scope()
        self._given: dict[str, Term] = {}
        self._placed: dict[str, Term] = {}  # what each placeholder shows, by its text
        self._shown: set[str] = set()  # variables that the student can read off the item
        self._used: set[str] = set()  # leaves that a part is worked out from
        self._written_out: dict[str, int] = {}  # a part's leaves, with earlier parts put in it
        self._cost_of_parts = self._carried = 0
        self._seen: set[tuple[str, str]] = set()

    def write(self) -> None:
        """Raises `Faulty`."""
        question = self.question
        variables = filled_rows("variables", question.variables)
        parts = filled_rows("parts", question.parts)
        self._need("title", question.title, "Give it a title.")
        self._need("prompt", question.prompt, "Write the prompt.")
        self._need("parts", any(part.kind != "step" for _, part in parts), "Fill in a part to ask.")
        names = {at: variable.name for at, variable in variables}
        names |= {at: part.name for at, part in parts if part.name or part.is_numeric}
        for at, name in names.items():
            with self._field(f"{at}.name"):
                self.scope.declare(name)
        for at, variable in variables:
            self._variable(at, variable)
        self.sheet.prompt(self._posed("prompt", question.prompt))
        for at, part in parts:
            (self._number if part.is_numeric else self._choice)(at, part)
        self._conclude(variables, [part for _, part in parts])
        if self.faults:
            raise Faulty(self.faults)

    def _variable(self, at: str, variable: QuestionVariable) -> None:
        values = [Fraction(1)]
        with self._field(f"{at}.values"):
            values = read_values(variable.values)
        if f"{at}.name" not in self.faults:
            parameter = Parameter(variable.name, self._symbol(at, variable), variable.values)
            term = self.sheet.given(parameter, values)
            self.scope.terms[variable.name] = self._given[variable.name] = term

    def _number(self, at: str, part: QuestionPart) -> None:
        self._need(f"{at}.options", not part.options, "Only a choice has options.")
        self._need(f"{at}.question", part.question, "Say what is asked.")
        self._once(f"{at}.question", part.question, "Another part is worded just like this.")
        # A step's wording is not shown with the item, so a value in it does not count as given.
        says = self._posed(f"{at}.question", part.question, is_shown=part.kind == "number")
        formula: Formula = "1"
        with self._field(f"{at}.formula"):
            formula = self.scope.formula(part.formula)
            self._afford(part.name, formula)
        if f"{at}.name" in self.faults:
            return
        add = self.sheet.ask if part.kind == "number" else self.sheet.step
        step = add(part.name, self._symbol(at, part), from_formula(formula, self.scope.terms), says)
        if formula[0] in ("+", "-") and formula[1] in self._given:  # an update, such as w − ηg
            step.start = self._given[formula[1]]
        self._used |= step.inputs
        step.hinted = bool(names_in(formula))  # or the hint would be the key
        for mistake_at, mistake in filled_rows(f"{at}.mistakes", part.mistakes):
            self._mistake(mistake_at, mistake, step)
        self.scope.terms[part.name] = step
        size = abs(step)
        self.sheet.require(
            step.equals(0) | size.between(Fraction(1, LARGEST_KEY), LARGEST_KEY),
            f"{part.name} is undefined, too large or too small.",
        )

    def _mistake(self, at: str, mistake: QuestionMistake, step: Step) -> None:
        self._need(f"{at}.summary", mistake.summary, "Say what the student did.")
        self._once(f"{at}.id", mistake.id, "Another mistake has this id.")
        summary = self._plain(f"{at}.summary", mistake.summary).rstrip(".") or at
        advice = self._plain(f"{at}.advice", mistake.advice)
        with self._field(f"{at}.formula"):
            step.mistake(mistake.id or at, self.scope.term(mistake.formula), summary, advice)

    def _choice(self, at: str, part: QuestionPart) -> None:
        has_formula = part.formula or part.mistakes
        self._need(f"{at}.formula", not has_formula, "A choice has options, and no formula.")
        options = filled_rows(f"{at}.options", part.options)
        fault = _fault_in_options(part, [option for _, option in options])
        self._need(f"{at}.options", not fault, fault)
        pose = self.sheet.choose if part.kind == "choice" else self.sheet.select
        posed = pose(part.name, self._posed(f"{at}.question", part.question))
        posed.lettered, posed.shuffle = True, not part.keep_order
        for option_at, option in options:
            self._once(f"{option_at}.text", f"{at} {option.text}", "Two options are the same.")
            self._option(option_at, option, posed)
        if not self.faults:
            self._keep_apart([option for _, option in options])

    def _keep_apart(self, options: list[QuestionOption]) -> None:
        # Braces with a $ between them are no placeholder, and are shown as they stand.
        options = [o for o in options if self._placed.keys() >= set(PLACEHOLDER.findall(o.text))]
        for one, other, differ in lookalikes.pairs(options, self._placed.__getitem__):
            if any(option.right or option.when for option in (one, other)):
                self.sheet.require(
                    differ, f"The options “{one.text}” and “{other.text}” look alike."
                )
            else:
                self.sheet.prefer(differ)

    def _option(self, at: str, option: QuestionOption, posed: Question) -> None:
        self._need(f"{at}.text", option.text, "Write the option.")
        self._once(f"{at}.id", option.id, "Another option or mistake has this id.")
        text = self._posed(f"{at}.text", option.text)
        feedback = self._plain(f"{at}.feedback", option.feedback)
        with self._field(f"{at}.when"):
            right = self.scope.condition(option.when) if option.when else option.right
            if not isinstance(right, bool):
                self._used |= names_in(right.formula)
            # With a condition, the feedback says why it is wrong, so it is no part of a solution.
            added = posed.option(option.id or at, text, right, "" if option.when else feedback)
            if feedback and right is not True:
                words = PLACEHOLDER.sub(r"\1", option.text).replace("$", "").rstrip(".")
                added.mistake(option.id or at, f"{CHOSE}{words[:150]}”", message=feedback)

    def _conclude(
        self, variables: list[tuple[str, QuestionVariable]], parts: list[QuestionPart]
    ) -> None:
        sheet = self.sheet
        for index, condition in enumerate(self.question.conditions):
            with self._field(f"conditions.{index}"):
                if condition:
                    refusal = f"The condition {condition} does not hold."
                    sheet.required.insert(0, (self.scope.condition(condition), refusal))
        with self._field("explanation"):
            if self.question.explanation:
                sheet.say(with_values(self.question.explanation, self.scope.term))
        if unlisted := [term for name, term in self._given.items() if name not in self._shown]:
            sheet.prompt(f"Use {listing(*unlisted)}.")
        if self.faults:
            return
        self._mark_intermediates(parts)
        for at, variable in variables:
            is_used = (
                self._given[variable.name].entries[0] in self._used or variable.name in self._shown
            )
            self._need(f"{at}.name", is_used, "Neither a part nor the prompt uses this variable.")
        self._need(
            "variables",
            sum(len(die.rows) for die in sheet.dice) <= MOST_VALUES_IN_ALL,
            f"The variables have over {MOST_VALUES_IN_ALL:,} values in all. Use larger steps.",
        )
        self._need(
            "parts",
            self.scope.cost + self._carried <= MOST_COST_IN_ALL,
            "This is too much to work out for each student. Split it into two questions.",
        )

    def _mark_intermediates(self, parts: list[QuestionPart]) -> None:
        """Those that only lead to another are left out of "the final answer alone"."""
        needed: set[str] = set()
        for part in (part for part in reversed(parts) if part.is_numeric):
            step = self.sheet.steps[part.name]
            leads_on = step.names[0] in needed
            if leads_on and part.kind == "number" and not PLACEHOLDER.search(part.question):
                step.role = "intermediate"
            if leads_on or part.kind == "number":
                needed |= names_in(step.formula.entries[0])

    def _afford(self, name: str, formula: Formula) -> None:
        self._cost_of_parts += cost_of(formula)
        self._carried += cost_of(formula) * len(self.sheet.wordings)
        if self._cost_of_parts > MOST_COST_OF_PARTS:
            raise Unreadable("The parts are too long to work by hand. Split the question in two.")
        leaves = sum(self._written_out.get(leaf, 1) for leaf in leaves_of(formula))
        if leaves > MOST_LEAVES_WRITTEN_OUT:
            raise Unreadable("This builds on earlier parts too many times over. Simplify it.")
        self._written_out[name] = leaves

    def _posed(self, at: str, text: str, is_shown: bool = True) -> str:
        """Text that is read before answering, and so shows variables only."""

        def term_of(typed: str) -> Term:
            formula = self.scope.formula(typed)
            if keys := sorted(names_in(formula) - self._given.keys()):
                raise Unreadable(f"Showing {keys[0]} here would give a key away.")
            self._shown |= names_in(formula) if is_shown else set()
            return self._placed.setdefault(typed, from_formula(formula, self._given))

        with self._field(at):
            return with_values(text, term_of)
        return ""

    def _plain(self, at: str, text: str) -> str:
        with self._field(at):
            without_values(text)
        return text

    def _symbol(self, at: str, named: QuestionVariable | QuestionPart) -> str:
        symbol = named.symbol or as_latex(named.name)
        self._once(f"{at}.symbol", symbol, "Something else is written with this symbol.")
        return symbol

    def _need(self, at: str, holds: object, fault: str) -> None:
        if not holds:
            self.faults.setdefault(at, fault)

    def _once(self, at: str, value: str, fault: str) -> None:
        entry = at.rpartition(".")[2], value
        self._need(at, not value or entry not in self._seen, fault)
        self._seen.add(entry)

    @contextmanager
    def _field(self, at: str) -> Iterator[None]:
        try:
            yield
        except Unreadable as fault:
            self.faults.setdefault(at, str(fault))


def _fault_in_options(part: QuestionPart, options: list[QuestionOption]) -> str:
    always = sum(option.right and not option.when for option in options)
    if len(options) < 2:
        return "Give at least two options."
    if not always and not any(option.when for option in options):
        return "Mark an option as right."
    if always == len(options):
        return "At least one option must be wrong."
    if always > 1 and part.kind == "choice":
        return "Only one option can be right, unless students tick all that are."
    return ""
