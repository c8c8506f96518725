"""A question as a family."""

import re
from functools import lru_cache

from grader.classroom.questions.definition import Faulty, OwnQuestion
from grader.classroom.questions.writing import Writer
from grader.classroom.wording import plural
from problems.errors import FamilyError
from problems.family import Family
from problems.worksheet import Worksheet

TOPIC = "own"
FAMILIES_KEPT = 1024

_FAMILY_ID = re.compile(r"own-([1-9][0-9]{0,17})")


def family_id(question_id: int) -> str:
    return f"own-{question_id}"


def question_id(family: str) -> int | None:
    """None for a family of the catalogue."""
    match = _FAMILY_ID.fullmatch(family)
    return int(match[1]) if match else None


@lru_cache(maxsize=FAMILIES_KEPT)
def compiled(family: str, stored: str) -> Family:
    """Kept by content, so no worker can hold an outdated one. Its formulas are read when drawn."""
    question = OwnQuestion.model_validate_json(stored)

    def solve(sheet: Worksheet) -> None:
        try:
            Writer(question, sheet).write()
        except Faulty as fault:
            raise FamilyError(f"“{question.title}” needs editing. {fault}") from None

    return Family(family, question.title, TOPIC, summary(question), solve, is_trusted=False)


def summary(question: OwnQuestion) -> str:
    parts = sum(part.kind != "step" for part in question.parts)
    mistakes = sum(len(part.mistakes) for part in question.parts)
    counts = {"part": parts, "variable": len(question.variables), "mistake": mistakes}
    return ", ".join(plural(count, noun) for noun, count in counts.items() if count) + "."
