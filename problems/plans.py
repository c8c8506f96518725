"""One case of a family, made ready to draw from: solved, compiled, and tried on sample numbers."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from math import inf, prod
from random import Random
from typing import NamedTuple
from weakref import WeakValueDictionary

from problems.certification import HUGE, Certifier, Flaw, Review, expect
from problems.closed_forms import steps_for_keys
from problems.errors import ParameterError, ProblemError, UnfairDraw
from problems.family import Family
from problems.floats import Run
from problems.follow import follow_formulas
from problems.layout import Layout
from problems.options import DrawOptions
from problems.precision import precision_for
from problems.solution import telling_names
from problems.text import joined
from problems.worksheet import Case

Throw = list[int]  # the row that each die shows

PROBES = 24
THROWS = 1500
THROWS_PER_REVIEW = 4
INSTRUCTIONS = 500_000
ENOUGH_GOOD = 4
FEW_ITEMS = 10


class WrongCase(ParameterError):
    """The pinned parameters belong to another case, if to any."""


class Candidate(NamedTuple):
    throw: Throw
    run: Run
    review: Review


@lru_cache(maxsize=4096)  # so that plans share them
def _in_floats(row: tuple[Fraction, ...]) -> tuple[float, ...]:
    return tuple(map(float, row))


_layouts: WeakValueDictionary[tuple[Family, str], Layout] = WeakValueDictionary()


def _layout(family: Family, case: Case, options: DrawOptions) -> Layout:
    """Most of a plan's memory, so those that differ only in tolerance or choices share it."""
    key = family, repr((case, options.pinned, options.steps))
    if (layout := _layouts.get(key)) is None:
        sheet = family.worksheet(case, options.pinned)
        if unused := [name for name in options.pinned if name not in sheet.parameters]:
            raise WrongCase(f"{joined(unused)} cannot be set along with these parameters.")
        layout = _layouts[key] = Layout(sheet, options.steps)
    return layout


class Plan:
    """Raises a `ProblemError` if no numbers will do. It never changes once made."""

    def __init__(self, family: Family, case: Case, options: DrawOptions) -> None:
        self.family = family
        self.options = options
        self.layout = layout = _layout(family, case, options)
        self.sheet = sheet = layout.sheet
        self.choice_groups = layout.choice_groups(options.multiple_choice)
        # Roots are slow in SymPy, and a key is written with them only when no rounding will do.
        is_exact = precision_for(options.tolerance, ()) is None
        self.key_steps = steps_for_keys(layout, with_roots=is_exact) if family.is_trusted else []
        chosen = [asked for group in self.choice_groups for asked in group]
        typed = [asked for asked in layout.asked if asked not in chosen and not asked.variables]
        self.answered: set[str] = {name for asked in typed for name in asked.step.names}
        self.follow = {
            asked.step.id: follow_formulas(layout, asked, self.answered) for asked in layout.asked
        }
        self.telling = telling_names(layout)
        self._rows = [list(map(_in_floats, die.rows)) for die in sheet.dice]
        self._throws = self._throws_worth_making()
        # Pinned numbers may be weak, and are still used. Drawn ones have no such excuse.
        self._lenient = any(not sheet.parameters[name].choices for name in options.pinned)

        random = Random(0)
        probes = list(islice(self._runs(random), PROBES))
        if not probes:
            raise self._refusal(random)
        runs = [run for _, run in probes]
        expected = [expect(asked, runs) for asked in layout.asked]
        self._certifier = Certifier(layout, options.tolerance, expected)
        self._reserve, self.allowance = self._best_possible(probes, random)

        groups = (group for each in expected for group in each.groups)
        self.messages = {group: sheet.wordings.message(group) for group in groups}
        options_made = (o.mistake_id for question in sheet.questions() for o in question.options)
        self.showable = {group[0] for group in self.messages} | set(options_made)

        if self._lenient:
            loose = [self._run(throw, random) for throw, _ in probes * (3 // len(probes) + 1)]
            expected = [expect(asked, loose) for asked in layout.asked]
        self.intended = {
            asked.step.id: [group[0] for group in each.groups if group[0] in asked.own]
            for asked, each in zip(layout.asked, expected, strict=True)
        }
        given = [layout.names[name] for name in sorted(layout.given)]
        samples = {tuple(run[entry] for entry in given) for run in runs}
        self.samples = set(islice(samples, FEW_ITEMS + 1))  # enough to tell few from many

    @property
    def strain(self) -> int:
        """0 if the pins leave this case with sound numbers, and more the worse they suit it."""
        return self.allowance // Flaw.AWKWARD_NUMBERS

    def candidates(self, random: Random) -> Iterator[Candidate]:
        """Certified numbers: fresh ones, and if luck runs out then those found at the start."""
        for throw, run in self._runs(random):
            review = self._certifier.review(run, self.allowance)
            if review.penalty <= self.allowance:
                yield Candidate(throw, run, review)
        for throw, review in random.sample(self._reserve, len(self._reserve)):
            yield Candidate(throw, self._run(throw), review)

    def _throws_worth_making(self) -> int:
        """Fewer where the pins leave few combinations, or where each takes long to try."""
        used = set().union(*(step.inputs for step in self.sheet.steps.values()))
        dice = (die for die in self.sheet.dice if not used.isdisjoint(die.names))
        combinations = prod(len(die.rows) for die in dice)
        affordable = max(INSTRUCTIONS // (len(self.layout.program) + 1), 2 * PROBES)
        return min(THROWS, affordable, 10 * combinations - 9)

    def _best_possible(
        self, probes: list[tuple[Throw, Run]], random: Random
    ) -> tuple[list[tuple[Throw, Review]], int]:
        """Some of the best draws, and the least penalty that enough draws keep within."""
        best: list[Candidate] = []
        more = islice(self._runs(random), self._throws // THROWS_PER_REVIEW)
        for batch in (probes, more):
            for throw, run in batch:
                worst = best[-1].review.penalty if len(best) == ENOUGH_GOOD else inf
                if worst == 0 or (batch is more and worst < Flaw.EXTRA_DIGIT):
                    break
                best.append(Candidate(throw, run, self._certifier.review(run, worst)))
                best = sorted(best, key=lambda each: each.review.penalty)[:ENOUGH_GOOD]
        if not self._lenient:
            reason = best[0].review.unfair
            best = [each for each in best if not each.review.unfair]
            if not best:
                raise UnfairDraw(
                    f"No numbers make a fair {self.family.id} item at this tolerance: {reason}."
                )
        penalty = best[-1].review.penalty
        if penalty // Flaw.AWKWARD_NUMBERS > best[0].review.penalty // Flaw.AWKWARD_NUMBERS:
            penalty = best[0].review.penalty
        # Inherited mistakes are listed where they can be, and are not worth a long search.
        allowance = penalty and (penalty // Flaw.EXTRA_DIGIT + 1) * Flaw.EXTRA_DIGIT - 1
        kept = [(each.throw, each.review) for each in best if each.review.penalty <= allowance]
        return kept, allowance

    def _runs(self, random: Random) -> Iterator[tuple[Throw, Run]]:
        """Numbers of this case for which the question has an answer."""
        program = self.layout.program
        for _ in range(self._throws):
            throw = [int(random.random() * len(rows)) for rows in self._rows]
            run = self._first_stage(throw)
            if all(run[condition] for condition in self.layout.assumed):
                program.run(run, self.layout.first_stage, len(program))
                if not self._fault(run):
                    yield throw, run

    def _first_stage(self, throw: Throw, loosen: Random | None = None) -> Run:
        run = self.layout.program.registers.copy()
        for die, registers, rows, row in zip(
            self.sheet.dice, self.layout.dice, self._rows, throw, strict=True
        ):
            for register, value in zip(registers, rows[row], strict=True):
                if loosen and die.pinned:
                    value = (value or 0.5) * loosen.uniform(0.6, 0.9)
                run[register] = value
        self.layout.program.run(run, 0, self.layout.first_stage)
        return run

    def _run(self, throw: Throw, loosen: Random | None = None) -> Run:
        """With ``loosen``, pinned numbers are moved at random, to see what they are hiding."""
        run = self._first_stage(throw, loosen)
        self.layout.program.run(run, self.layout.first_stage, len(self.layout.program))
        return run

    def _fault(self, run: Run) -> str:
        layout = self.layout
        for condition, (_, refusal) in zip(layout.required, self.sheet.required, strict=True):
            if not run[condition]:
                return refusal
        for asked in layout.asked:
            if not all(abs(run[entry]) < HUGE for entry in asked.key):
                return f"{asked.step.id} is undefined, or too large, {self._circumstance()}."
            if asked.bounds and run[asked.bounds[0]] >= run[asked.bounds[1]]:
                return f"No value of {asked.step.id} works {self._circumstance()}."
        for question, options in zip(self.sheet.questions(), layout.options, strict=True):
            right = sum(bool(run[option]) for option in options)
            if not right or (right > 1 and question.kind == "choice"):
                return f"{question.id} has no one right answer {self._circumstance()}."
        return ""

    def _refusal(self, random: Random) -> ProblemError:
        run = self._run([random.randrange(len(rows)) for rows in self._rows])
        if fault := self._fault(run):
            return ParameterError(fault)
        return WrongCase(f"No {self.family.id} item can be set {self._circumstance()}.")

    def _circumstance(self) -> str:
        names = list(self.options.pinned)
        return f"with these values of {joined(names)}" if names else "for all the numbers tried"
