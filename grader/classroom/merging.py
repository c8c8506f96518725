"""Making one student of two records."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from pydantic import Field
from sqlalchemy import Column, Connection, delete, select, update
from sqlalchemy.exc import IntegrityError

from grader.classroom import audit, quizzes, scores, students
from grader.classroom.access import Actor, Need, require
from grader.classroom.audit import Subject
from grader.classroom.errors import Invalid, NotFound, Refused
from grader.classroom.fields import Input, Line
from grader.classroom.practice import combining
from grader.classroom.school import School
from grader.storage.tables import all_tables, lms, people, stock
from grader.storage.tables import quizzes as tables

CLASHES = {
    "lms_members": "They are two different people in the LMS.",
    "extensions": "Both have extra time on the same quiz. Withdraw one of the two first.",
}


class Pair(Input):
    kept: Line = Field(description="The `external_id` of the record that stays.")
    duplicate: Line = Field(description="The `external_id` of the one that passes into it.")


def merge_named(school: School, actor: Actor, course_id: int, pair: Pair) -> None:
    kept = students.by_external_id(school, actor, course_id, pair.kept)
    duplicate = students.by_external_id(school, actor, course_id, pair.duplicate)
    merge(school, actor, kept.id, duplicate.id)


def merge(school: School, actor: Actor, kept_id: int, duplicate_id: int) -> None:
    """Everything of the duplicate's passes to the kept record, or else nothing changes."""
    if kept_id == duplicate_id:
        raise Invalid("Choose two different students.")
    both = people.students.c.id.in_((kept_id, duplicate_id))
    with school.database.write() as connection:
        held = select(people.students).where(both).order_by("id").with_for_update()
        rows = {row.id: row for row in connection.execute(held)}
        course_id = students.load(connection, kept_id).course_id
        require(connection, actor, course_id, Need.EDIT, "student")
        if students.load(connection, duplicate_id).course_id != course_id:
            raise NotFound("student")
        kept, duplicate = rows[kept_id], rows[duplicate_id]

        attempted = _merge_attempts(connection, kept_id, duplicate_id)
        _drop_lower_scores(connection, kept_id, duplicate_id)
        for made_again in (lms.deliveries, stock.stock):
            connection.execute(delete(made_again).filter_by(student_id=duplicate_id))
        combining.combine(connection, kept_id, duplicate_id)
        for column in _references():
            _move(connection, column, kept_id, duplicate_id)
        connection.execute(delete(people.students).filter_by(id=duplicate_id))
        filled_in = {
            "email": kept.email or duplicate.email,
            "section": kept.section or duplicate.section,
            "roster_fields": duplicate.roster_fields | kept.roster_fields,
        }
        connection.execute(update(people.students).filter_by(id=kept_id), filled_in)
        _rescore(connection, kept_id, attempted, school.now())
        summary = f"Merged the record of {duplicate.name} ({duplicate.external_id}) into this one."
        audit.record(school, actor, Subject(course_id, student_id=kept_id), summary)


def _references() -> list[Column[Any]]:
    return [
        key.parent
        for table in all_tables().sorted_tables
        for key in table.foreign_keys
        if key.references(people.students)
    ]


def _move(connection: Connection, column: Column[Any], kept_id: int, duplicate_id: int) -> None:
    try:
        connection.execute(
            update(column.table).where(column == duplicate_id).values({column: kept_id})
        )
    except IntegrityError:
        name = column.table.name
        clash = CLASHES.get(name, f"Both have {name.replace('_', ' ')} that cannot be combined.")
        raise Refused(f"These records cannot be merged. {clash}") from None


def _merge_attempts(connection: Connection, kept_id: int, duplicate_id: int) -> list[int]:
    """Number both records' attempts as one series, an open one last. Gives the quizzes' ids."""
    columns = tables.attempts.c
    theirs = (
        select(columns.id, columns.quiz_id, columns.finished_at)
        .where(columns.student_id.in_((kept_id, duplicate_id)))
        .order_by(columns.finished_at.is_(None), columns.started_at, columns.id)
    )
    by_quiz = defaultdict(list)
    for attempt in connection.execute(theirs.with_for_update()):
        by_quiz[attempt.quiz_id].append(attempt)
    for quiz_id, series in by_quiz.items():
        if sum(attempt.finished_at is None for attempt in series) > 1:
            title = quizzes.load(connection, quiz_id).plan.title
            raise Refused(f"Both records have an attempt open on “{title}”. One must finish first.")
        # By way of negative numbers, since no two may be equal even for a moment.
        for number, attempt in enumerate(series, start=1):
            moved = {"student_id": kept_id, "number": -number}
            connection.execute(update(tables.attempts).filter_by(id=attempt.id), moved)
    renumbered = update(tables.attempts).filter_by(student_id=kept_id)
    connection.execute(renumbered.values(number=-columns.number))
    return list(by_quiz)


def _drop_lower_scores(connection: Connection, kept_id: int, duplicate_id: int) -> None:
    theirs = select(tables.scores).where(tables.scores.c.student_id.in_((kept_id, duplicate_id)))
    seen = set()
    for row in connection.execute(theirs.order_by(tables.scores.c.score.desc())).all():
        if row.quiz_id in seen:
            lower = delete(tables.scores).filter_by(quiz_id=row.quiz_id, student_id=row.student_id)
            connection.execute(lower)
        seen.add(row.quiz_id)


def _rescore(connection: Connection, student_id: int, quiz_ids: list[int], now: datetime) -> None:
    changed = {"unreported": True, "unsent": True, "updated_at": now}
    connection.execute(update(tables.scores).filter_by(student_id=student_id), changed)
    for quiz_id in quiz_ids:
        scores.combine_attempts(connection, quizzes.load(connection, quiz_id), student_id, now)
    combining.rescore(connection, student_id, now)
