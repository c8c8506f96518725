"""Reading the log of what was done to a quiz and its attempts."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, select

from grader.classroom import quizzes
from grader.classroom.access import Actor
from grader.classroom.attempts import Attempt
from grader.classroom.school import School
from grader.storage.tables.people import students
from grader.storage.tables.quizzes import events


@dataclass(frozen=True)
class Event:
    id: int
    created_at: datetime
    author: str
    summary: str
    student: str | None  # the external id
    name: str | None
    attempt: int | None
    position: int | None


_EVENTS = select(
    events.c.id,
    events.c.created_at,
    events.c.author,
    events.c.summary,
    students.c.external_id,
    students.c.name,
    events.c.attempt_id,
    events.c.position,
).outerjoin_from(events, students, events.c.student_id == students.c.id)
_NOTABLE = _EVENTS.where(~events.c.routine)


def oldest_first(school: School, actor: Actor, quiz_id: int, after: int, limit: int) -> list[Event]:
    quizzes.get(school, actor, quiz_id)
    listed = _NOTABLE.where(events.c.quiz_id == quiz_id, events.c.id > after).order_by(events.c.id)
    with school.database.read() as connection:
        return [Event(*row) for row in connection.execute(listed.limit(limit))]


def newest_first(school: School, actor: Actor, quiz_id: int, skip: int, limit: int) -> list[Event]:
    quizzes.get(school, actor, quiz_id)
    listed = _NOTABLE.where(events.c.quiz_id == quiz_id).order_by(events.c.id.desc())
    with school.database.read() as connection:
        return [Event(*row) for row in connection.execute(listed.offset(skip).limit(limit))]


def of_attempt(connection: Connection, attempt: Attempt) -> list[Event]:
    """With its student's extensions, oldest first."""
    listed = _EVENTS.where(
        events.c.quiz_id == attempt.quiz.id,
        events.c.student_id == attempt.student_id,
        events.c.attempt_id.is_(None) | (events.c.attempt_id == attempt.id),
    )
    return [Event(*row) for row in connection.execute(listed.order_by(events.c.id))]
