"""What a bank is made from: families as they come, or a quiz's items as its teacher set them."""

from collections.abc import Iterator, Sequence
from functools import partial
from tempfile import TemporaryFile

from pydantic import Field

from grader.classroom import items, quizzes
from grader.classroom.access import Actor
from grader.classroom.fields import Input
from grader.classroom.plans import WRITTEN, Entry, Plan
from grader.classroom.school import School
from grader.classroom.wording import points
from grader.exchange.banks.bank import MAX_VARIANTS, Bank, Source
from problems import catalogue, drawing
from problems.options import DrawOptions

XML = "application/xml"
MAX_FROM_FAMILIES = 10_000  # questions
MAX_FROM_A_QUIZ = 2000  # fewer, since a browser is waiting
CHUNK_BYTES = 1 << 16


class BankSize(Input):
    count: int = Field(20, ge=1, le=MAX_VARIANTS, description="Variants of each item.")


def of_families(
    title: str, family_ids: Sequence[str], options: DrawOptions, count: int, seed: int
) -> Bank:
    sources = [
        Source(f"{family.title} ({family.id})", partial(drawing.draw, family, options=options))
        for family in map(catalogue.family, dict.fromkeys(family_ids))
    ]
    bank = Bank(title, sources, count, seed)
    bank.require_at_most(MAX_FROM_FAMILIES)
    return bank


def of_quiz(school: School, actor: Actor, quiz_id: int, size: BankSize) -> Bank:
    quiz = quizzes.get(school, actor, quiz_id)
    plan = quiz.plan
    titles = {WRITTEN: "Written answer"} | {
        family_id: family.title
        for family_id, family in items.families_for(school, actor, quiz.course_id).items()
    }
    sources = [
        Source(
            f"{position:0{len(str(len(plan.items)))}}. {titles.get(entry.family, entry.family)}",
            partial(items.draw, school, quiz.course_id, entry, plan.tolerance_of(entry)),
            _to_set_by_hand(plan, entry),
        )
        for position, entry in enumerate(plan.items, start=1)
        if not entry.dropped
    ]
    bank = Bank(plan.title, sources, size.count, items.new_seed())
    bank.require_at_most(MAX_FROM_A_QUIZ)
    return bank


def download_of(bank: Bank) -> Iterator[bytes]:
    """It is written whole before any is sent, so that a failure cannot pass for a file."""
    file = TemporaryFile()  # noqa: SIM115
    try:
        bank.write(file)
    except BaseException:
        file.close()
        raise

    def chunks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            yield from iter(partial(file.read, CHUNK_BYTES), b"")

    return chunks()


def _to_set_by_hand(plan: Plan, entry: Entry) -> list[str]:
    """What belongs to a quiz in Moodle, and so has no place in a bank."""
    notes = [f"Give it a mark of {points(entry.points)} in the quiz."] if entry.points != 1 else []
    if entry.group in plan.picks:
        notes.append(f"Each student gets {plan.picks[entry.group]} of group “{entry.group}”.")
    return notes
