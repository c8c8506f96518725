"""Students' requests for a teacher to look at an item."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import Field
from sqlalchemy import Connection, select, update

from grader.classroom import attempts, audit, quizzes
from grader.classroom.access import Actor, Need
from grader.classroom.errors import Invalid, NotFound
from grader.classroom.fields import Input, Prose
from grader.classroom.school import School
from grader.storage.tables import quizzes as tables
from grader.storage.tables.people import students


class FlagAnswer(Input):
    reply: Prose = Field("", description="The student sees it at once, even during an exam.")
    resolved: bool = True


@dataclass(frozen=True)
class RaisedFlag:
    attempt: int
    position: int
    note: str
    raised_at: datetime
    reply: str | None
    resolved_at: datetime | None
    student: str  # the external id
    name: str


_FLAGS = (
    select(tables.flags, students.c.external_id, students.c.name)
    .join_from(tables.flags, tables.attempts)
    .join(students)
    .order_by(tables.flags.c.raised_at, tables.flags.c.attempt_id, tables.flags.c.position)
)


def in_quiz(school: School, actor: Actor, quiz_id: int) -> list[RaisedFlag]:
    """Resolved ones too, oldest first."""
    quizzes.get(school, actor, quiz_id)
    with school.database.read() as connection:
        rows = connection.execute(_FLAGS.where(tables.attempts.c.quiz_id == quiz_id))
        return [RaisedFlag(*row) for row in rows]


def load(connection: Connection, attempt_id: int) -> dict[int, RaisedFlag]:
    """By position."""
    rows = connection.execute(_FLAGS.where(tables.attempts.c.id == attempt_id))
    return {row.position: RaisedFlag(*row) for row in rows}


def answer(
    school: School, actor: Actor, attempt_id: int, position: int, given: FlagAnswer
) -> RaisedFlag:
    """An empty reply leaves any earlier one in place."""
    if not given.reply and not given.resolved:
        raise Invalid("Write a reply, or resolve the flag.")
    changes: dict[str, object] = {"resolved_at": school.now() if given.resolved else None}
    if given.reply:
        changes["reply"] = given.reply
    flagged = update(tables.flags).filter_by(attempt_id=attempt_id, position=position)
    with school.database.write() as connection:
        attempt = attempts.load(connection, actor, attempt_id, Need.MARK)
        if not connection.execute(flagged, changes).rowcount:
            raise NotFound("flag")
        done = "Resolved" if given.resolved else "Answered"
        summary = f"{done} the flag on item {position}. {given.reply}".strip()
        audit.record(school, actor, attempt.subject_at(position), summary)
        return load(connection, attempt_id)[position]
