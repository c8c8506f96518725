"""Typing that has been saved but not submitted.

A draft's `sequence` is when it was typed, in milliseconds on the server's clock as the browser
reckons it. The higher one wins, whichever arrives first, among drafts and submissions alike.
"""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints
from sqlalchemy import Connection, Executable, bindparam, delete, select

from grader.classroom import attempts
from grader.classroom.access import Actor, Need
from grader.classroom.attempts import Attempt
from grader.classroom.errors import Invalid, Refused
from grader.classroom.fields import Input, storable
from grader.classroom.school import School
from grader.storage.database import upsert
from grader.storage.tables.quizzes import drafts
from problems.item import Item

MAX_TYPED = 20_000

Typed = Annotated[str, StringConstraints(max_length=MAX_TYPED), AfterValidator(storable)]


class Answers(Input):
    answers: dict[str, Typed] = Field(min_length=1, description="Part id → the text as typed.")
    sequence: int | None = Field(
        None, ge=0, lt=2**53, description="When it was typed, in ms since 1970. Default: now."
    )

    def sequence_at(self, now: datetime) -> int:
        return self.sequence or int(now.timestamp() * 1000)

    def require_parts_of(self, item: Item) -> None:
        for part_id in self.answers:
            if item.part(part_id) is None:
                known = ", ".join(part.id for part in item.parts)
                raise Invalid(f"This item has no part “{part_id[:50]}”. Its parts are: {known}.")


class TooLate(Refused):
    def __init__(self) -> None:
        super().__init__(
            "This attempt is over, so the answer was not marked. It is kept for the teacher to see."
        )


@dataclass(frozen=True)
class Draft:
    position: int
    part: str
    late: bool
    typed: str
    sequence: int
    saved_at: datetime


_OF_ATTEMPT = (
    select(*(column for column in drafts.c if column.name != "attempt_id"))
    .where(drafts.c.attempt_id == bindparam("id"))
    .order_by(drafts.c.position, drafts.c.late)
)


def save(school: School, actor: Actor, attempt_id: int, position: int, typed: Answers) -> Attempt:
    """Raises `TooLate`, having kept the text, if the attempt is over."""
    now = school.now()
    with school.database.write() as connection:
        attempt, item = attempts.load_with_item(
            connection, actor, attempt_id, position, Need.EDIT, lock=True
        )
        typed.require_parts_of(item)
        keep(connection, attempt, position, typed, now)
    if not attempt.is_open(now):
        raise TooLate
    return attempt


def keep(
    connection: Connection, attempt: Attempt, position: int, typed: Answers, now: datetime
) -> None:
    """Text that comes too late is kept apart, so it cannot replace what came in time."""
    late = not attempt.is_open(now)
    rows = [
        {
            "attempt_id": attempt.id,
            "position": position,
            "part": part,
            "late": late,
            "typed": text,
            "sequence": typed.sequence_at(now),
            "saved_at": now,
        }
        for part, text in typed.answers.items()
        if text.strip() or not late
    ]
    if rows:
        connection.execute(_keep_newer(connection.dialect.name), rows)


def readmit(connection: Connection, attempt_ids: list[int]) -> None:
    """Once an attempt is reopened, what came too late for it is an ordinary draft."""
    came_late = delete(drafts).where(drafts.c.attempt_id.in_(attempt_ids), drafts.c.late)
    removed = connection.execute(came_late.returning(drafts)).mappings()
    rows = [{**row, "late": False} for row in removed]
    if rows:
        connection.execute(_keep_newer(connection.dialect.name), rows)


def unsubmitted(connection: Connection, attempt: Attempt) -> list[Draft]:
    """Drafts that are newer than, and differ from, what was last submitted for their parts."""
    found = (Draft(*row) for row in connection.execute(_OF_ATTEMPT, {"id": attempt.id}))
    return [draft for draft in found if is_news(attempt, draft)]


def is_news(attempt: Attempt, draft: Draft) -> bool:
    part = attempt.progress[draft.position - 1].of(draft.part)
    return draft.sequence > part.sequence and draft.typed != part.typed


@cache
def _keep_newer(dialect: str) -> Executable:
    added = upsert(dialect, drafts)
    return added.on_conflict_do_update(
        index_elements=list(drafts.primary_key),
        set_={name: added.excluded[name] for name in ("typed", "sequence", "saved_at")},
        where=drafts.c.sequence <= added.excluded.sequence,
    )
