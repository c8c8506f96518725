"""Trying a question out, so that its author meets any fault before a student does."""

from dataclasses import dataclass
from itertools import islice
from random import Random

from grader.classroom.questions import compiling
from grader.classroom.questions.definition import MAX_BYTES, Faulty, OwnQuestion, tidied
from grader.classroom.questions.writing import Writer
from problems import drawing, text
from problems.errors import ProblemError, UnfairDraw
from problems.family import Family
from problems.freezing import freeze
from problems.item import Item
from problems.options import DrawOptions
from problems.plans import Plan
from problems.survey import Rejection, Survey, survey
from problems.tolerance import DEFAULT
from problems.worksheet import Worksheet

DRAFT = "own-draft"
LEAST_FAIR_SHARE = 0.025
FREEZES = 12
MOST_FAILED_FREEZES = 1  # a draw gives up only after twelve in a row


@dataclass(frozen=True)
class Trial:
    question: OwnQuestion  # as it would be stored
    survey: Survey
    item: Item | None  # None if it cannot be set
    refusal: str
    warnings: list[str]


def try_out(question: OwnQuestion, seed: int = 0) -> Trial:
    """Raises `Faulty` for what is written wrongly. Unfair numbers are reported instead."""
    sheet = Worksheet({}, {})
    with text.collecting(sheet.fillers):
        Writer(question, sheet).write()
    question = tidied(question)
    if len(question.stored.encode()) > MAX_BYTES:
        raise Faulty({"": f"This question is over {MAX_BYTES:,} bytes long. Split it in two."})
    family = compiling.compiled(DRAFT, question.stored)
    found = survey(family, DEFAULT)
    if found.fair < LEAST_FAIR_SHARE * found.draws:
        verdict = "Too few draws are fair." if found.fair else "No draw is fair."
        return Trial(question, found, None, f"{verdict} {_told(found.rejections[0])}", [])
    try:
        _require_reliable(family)
        item = drawing.draw(family, seed)
    except ProblemError as error:
        refusal = f"Too many draws fail. {error}".replace(f"{DRAFT} ", "")
        return Trial(question, found, None, refusal, [])
    return Trial(question, found, item, "", _warnings(family, found, item))


def require_sound(question: OwnQuestion) -> Trial:
    trial = try_out(question)
    if trial.refusal:
        raise Faulty({"": trial.refusal})
    return trial


def values_of(rejection: Rejection) -> str:
    return text.joined([f"{name} = {value:.12g}" for name, value in rejection.example.items()])


def _told(rejection: Rejection) -> str:
    values = values_of(rejection)
    return rejection.reason + (f" That happens with {values}, for one." if values else "")


def _require_reliable(family: Family) -> None:
    """Numbers are screened in floats, and some that pass fail when worked out exactly."""
    plan, random, failures = Plan(family, {}, DrawOptions()), Random(0), 0
    for candidate in islice(plan.candidates(random), FREEZES):
        try:
            freeze(plan, candidate, random, None)
        except UnfairDraw:
            failures += 1
            if failures > MOST_FAILED_FREEZES:
                raise


def _warnings(family: Family, found: Survey, item: Item) -> list[str]:
    unseen = dict.fromkeys(item.hidden_mistakes, "gives almost the same as another") | found.idle
    warnings = [
        f"The mistake “{family.mistakes[mistake_id]}” {why}, so it is not recognised."
        for mistake_id, why in unseen.items()
    ]
    if not item.pinned:
        warnings += [f"The key of {part} is the same for every student." for part in found.constant]
    return warnings
