"""Making one student's practice of two records'."""

from datetime import datetime

from sqlalchemy import Connection, delete, select

from grader.classroom.practice import skills, streaks
from grader.classroom.practice.streaks import Streak
from grader.storage.tables import practice as tables


def combine(connection: Connection, kept_id: int, duplicate_id: int) -> None:
    """Fold in the rows that could not simply change hands."""
    for family, duplicate in skills.load_all(connection, duplicate_id).items():
        skill = skills.load(connection, kept_id, family)
        skill.absorb(duplicate)
        skills.store(connection, kept_id, family, skill)
    connection.execute(delete(tables.skills).filter_by(student_id=duplicate_id))

    removed = delete(tables.streaks).filter_by(student_id=duplicate_id).returning(tables.streaks)
    for row in connection.execute(removed).all():
        kept = streaks.load(connection, row.quiz_id, kept_id)
        for key, streak in streaks.decode(row.progress).items():
            kept.setdefault(key, Streak()).absorb(streak)
        streaks.store(connection, row.quiz_id, kept_id, kept)

    set_for = tables.follow_up_students
    shared = set_for.c.follow_up_id.in_(
        select(set_for.c.follow_up_id).filter_by(student_id=kept_id)
    )
    connection.execute(delete(set_for).filter_by(student_id=duplicate_id).where(shared))


def rescore(connection: Connection, student_id: int, now: datetime) -> None:
    """Once the scores and extensions have changed hands too."""
    started = select(tables.streaks.c.quiz_id).filter_by(student_id=student_id)
    for quiz_id in connection.scalars(started).all():
        streaks.rescore(connection, quiz_id, now, student_id)
