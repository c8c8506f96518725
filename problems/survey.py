"""How a family's random draws fare under certification, for its author: which fail, and why."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from problems.certification import HUGE, Certifier, Expected, Flaw, expect
from problems.family import Family
from problems.floats import Run
from problems.layout import Layout
from problems.tolerance import Tolerance

THROWS = 200
INSTRUCTIONS = 20_000  # a long calculation gets fewer throws
FEWEST_THROWS = 40


@dataclass(frozen=True)
class Rejection:
    reason: str
    draws: int
    example: dict[str, float]  # the parameters of one such draw


@dataclass(frozen=True)
class Survey:
    draws: int
    rejections: list[Rejection]  # the commonest first
    idle: dict[str, str]  # why a mistake can never be recognised, by its id
    constant: list[str]  # parts whose key is the same in every fair draw

    @property
    def fair(self) -> int:
        return self.draws - sum(rejection.draws for rejection in self.rejections)


def survey(family: Family, tolerance: Tolerance) -> Survey:
    """Of a family with one case, whose parameters are plain numbers."""
    layout = Layout(family.worksheet(family.cases[0], {}), steps=None)
    random = Random(0)
    count = max(FEWEST_THROWS, min(THROWS, INSTRUCTIONS // (len(layout.program) + 1)))
    runs = [_thrown(layout, random) for _ in range(count)]
    reasons = [_fault(layout, run) for run in runs]
    sound = [run for run, reason in zip(runs, reasons, strict=True) if not reason]
    expected = [expect(asked, sound) for asked in layout.asked]
    certifier = Certifier(layout, tolerance, expected)
    reasons = [why or _unfairness(certifier, run) for run, why in zip(runs, reasons, strict=True)]
    examples = dict(zip(reasons, runs, strict=True))
    fair = [run for run, reason in zip(runs, reasons, strict=True) if not reason]
    return Survey(
        draws=count,
        rejections=[
            Rejection(reason, draws, _parameters(layout, examples[reason]))
            for reason, draws in Counter(filter(None, reasons)).most_common()
        ],
        idle=_idle(layout, expected, sound) if sound else {},
        constant=[
            asked.step.id
            for asked in layout.asked
            if len({f"{run[asked.key[0]]:.9g}" for run in fair}) == 1
        ],
    )


def _thrown(layout: Layout, random: Random) -> Run:
    run = layout.program.registers.copy()
    for die, registers in zip(layout.sheet.dice, layout.dice, strict=True):
        for register, value in zip(registers, random.choice(die.rows), strict=True):
            run[register] = float(value)
    layout.program.run(run, 0, len(layout.program))
    return run


def _fault(layout: Layout, run: Run) -> str:
    for condition, (_, refusal) in zip(layout.required, layout.sheet.required, strict=True):
        if not run[condition]:
            return refusal
    for question, options in zip(layout.sheet.questions(), layout.options, strict=True):
        right = sum(bool(run[option]) for option in options)
        if not right:
            return "No option is right."
        if right == len(options) or (right > 1 and question.kind == "choice"):
            return "Too many options are right."
    return ""


def _unfairness(certifier: Certifier, run: Run) -> str:
    reason = certifier.review(run, Flaw.UNFAIR - 1).unfair
    for mistake_id, wording in certifier.layout.sheet.wordings.items():
        if reason.startswith(start := f"the mistake {mistake_id} "):
            return f"A student who {wording.summary} {reason.removeprefix(start)}."
    return reason and f"{reason[0].upper()}{reason[1:]}."


def _idle(layout: Layout, expected: list[Expected], runs: list[Run]) -> dict[str, str]:
    made = {each for step in layout.sheet.steps.values() for each in step.mistakes}
    idle = dict.fromkeys(sorted(made), "always gives the right answer")
    for asked in layout.asked:
        for mistake_id, entries in asked.mistakes.items():
            if not any(abs(run[entries[0]]) < HUGE for run in runs):
                idle[mistake_id] = "is always undefined, or too large"
    for first, *_ in (group for each in expected for group in each.groups):
        idle.pop(first, None)
    for first, *others in (group for each in expected for group in each.groups):
        twin = layout.sheet.wordings[first].summary
        idle |= {each: f"always gives the same as “{twin}”" for each in others if each in idle}
    return idle


def _parameters(layout: Layout, run: Run) -> dict[str, float]:
    return {name: run[layout.names[step.names[0]]] for name, step in layout.sheet.numbers.items()}
