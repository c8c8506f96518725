"""Shutting the public pages during an exam, since the lab would solve its items."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.storage.tables.people import students
from grader.storage.tables.quizzes import closures, quizzes

_UNTIL = select(func.max(closures.c.ends_at)).where(
    closures.c.starts_at <= bindparam("now"), closures.c.ends_at >= bindparam("now")
)
_IN_THEIR_COURSE = (
    _UNTIL.join_from(closures, quizzes)
    .join(students, students.c.course_id == quizzes.c.course_id)
    .where(students.c.id == bindparam("student"))
)


def renew(connection: Connection, quiz: Quiz, now: datetime, ends_at: datetime | None) -> None:
    connection.execute(delete(closures).filter_by(quiz_id=quiz.id))
    if quiz.plan.closes_public_pages and ends_at:
        closure = {"quiz_id": quiz.id, "starts_at": quiz.plan.opens_at or now, "ends_at": ends_at}
        connection.execute(insert(closures), closure)


def closed_until(school: School, student_id: int | None = None) -> datetime | None:
    """By any exam on the server or, for a student, by one in their own course."""
    query = _UNTIL if student_id is None else _IN_THEIR_COURSE
    with school.database.read() as connection:
        until: datetime | None = connection.scalar(
            query, {"now": school.now(), "student": student_id}
        )
    return until
