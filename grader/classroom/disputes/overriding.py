"""A teacher's own mark for one part, which stands whatever the marker says."""

from pydantic import Field
from sqlalchemy import Connection, insert

from grader.classroom import attempts, audit
from grader.classroom.access import Actor, Need
from grader.classroom.attempts import Attempt
from grader.classroom.errors import Invalid, NotFound, Refused
from grader.classroom.fields import Input, Prose
from grader.classroom.school import School
from grader.classroom.wording import points
from grader.storage.tables.quizzes import overrides
from problems.item import Item, Part

ROUNDING = 0.005  # pages show points to two decimals, so 0.33 of a third is full marks


class Override(Input):
    points: float = Field(ge=0, description="Up to what the part is worth. No cost comes off it.")
    reason: Prose = Field("", description="The student sees it. Optional on a written answer.")


def set_mark(
    school: School, actor: Actor, attempt_id: int, position: int, part_id: str, mark: Override
) -> Attempt:
    """It is kept as a share of the part, so it scales if a regrade changes the points."""
    with school.database.write() as connection:
        attempt, _, part = load_part(connection, actor, attempt_id, position, part_id)
        slot = attempt.scheme.slots[position - 1]
        worth = slot.points / slot.parts
        if mark.points > worth + ROUNDING:
            raise Invalid(f"The mark cannot be more than the part is worth, {points(worth)}.")
        if not mark.reason and part.kind != "written":
            raise Invalid("Give a reason for changing the mark.")
        credit = credit_for(mark.points, worth)
        before = attempt.progress[position - 1].of(part_id).earned * worth
        summary = (
            f"Marked {_named(position, part)}: {points(credit * worth)} of {points(worth)} "
            f"(was {points(before)}). {mark.reason}"
        )
        record(school, actor, attempt, position, part_id, credit, mark.reason)
        audit.record(school, actor, attempt.subject_at(position), summary.strip())
    return attempt


def lift(school: School, actor: Actor, attempt_id: int, position: int, part_id: str) -> Attempt:
    with school.database.write() as connection:
        attempt, _, part = load_part(connection, actor, attempt_id, position, part_id)
        if attempt.progress[position - 1].of(part_id).override is None:
            raise Refused("This part's mark has not been overridden.")
        record(school, actor, attempt, position, part_id, None, "")
        summary = f"Lifted the override on {_named(position, part)}."
        audit.record(school, actor, attempt.subject_at(position), summary)
    return attempt


def load_part(
    connection: Connection, actor: Actor, attempt_id: int, position: int, part_id: str
) -> tuple[Attempt, Item, Part]:
    """Locked, for someone who may mark it."""
    attempt, item = attempts.load_with_item(
        connection, actor, attempt_id, position, Need.MARK, lock=True
    )
    if part := item.part(part_id):
        return attempt, item, part
    raise NotFound("part in this item")


def credit_for(given: float, worth: float) -> float:
    if not given or not worth:
        return 0
    return 1 if given >= worth or given == round(worth, 2) else given / worth


def record(
    school: School,
    actor: Actor,
    attempt: Attempt,
    position: int,
    part_id: str,
    credit: float | None,
    reason: str,
) -> None:
    row = {
        "attempt_id": attempt.id,
        "position": position,
        "part": part_id,
        "credit": credit,
        "reason": reason,
        "author": actor.name,
        "created_at": school.now(),
    }
    with school.database.write() as connection:
        connection.execute(insert(overrides), row)
        attempt.progress[position - 1].override(part_id, credit, reason)
        attempts.store(connection, attempt, school.now())


def _named(position: int, part: Part) -> str:
    if part.kind == "written":
        return f"the written answer to item {position}"
    return f"item {position}, part {part.id}"
