"""Shutting the public pages during an exam, since the lab would solve its items."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.storage.tables.quizzes import closures

_UNTIL = select(func.max(closures.c.ends_at)).where(
    closures.c.starts_at <= bindparam("now"), closures.c.ends_at >= bindparam("now")
)


def renew(connection: Connection, quiz: Quiz, now: datetime, ends_at: datetime | None) -> None:
    connection.execute(delete(closures).filter_by(quiz_id=quiz.id))
    if quiz.plan.closes_public_pages and ends_at:
        closure = {"quiz_id": quiz.id, "starts_at": quiz.plan.opens_at or now, "ends_at": ends_at}
        connection.execute(insert(closures), closure)


def closed_until(school: School) -> datetime | None:
    with school.database.read() as connection:
        until: datetime | None = connection.scalar(_UNTIL, {"now": school.now()})
    return until
