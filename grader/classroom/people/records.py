"""Everything that is stored about one student: exporting it, and erasing it."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, delete, or_, select

from grader.classroom import attempts, audit, finishing, quizzes, students
from grader.classroom.access import Actor, Need
from grader.classroom.audit import Subject
from grader.classroom.reviewing import StudentView
from grader.classroom.school import School
from grader.storage.tables import all_tables, people
from grader.storage.tables import quizzes as tables
from grader.storage.tables.stock import stock

Record = dict[str, Any]

CREDENTIALS = {"nonce", "code_digest", "digest"}
DOCUMENTS = {"item", "scheme", "progress", "answers", "results"}  # columns of JSON text
# What would tell right from wrong, on a quiz whose marks are not yet released.
MARKS = {"score", "progress", "results", "credit", "reason", "summary"}
# What a student sees of an item while answering it.
SHOWN_OF_ITEM = ("family", "title", "prompt")
SHOWN_OF_PART = ("id", "kind", "question", "label", "choices")
WITHHELD = "withheld until release"


def export(school: School, actor: Actor, student_id: int, *, with_keys: bool = False) -> Record:
    """Fit to hand to the student, unless `with_keys` adds keys and unreleased marks."""
    student = students.get(school, actor, student_id, Need.EDIT)
    finishing.close_overdue(school, student.course_id)
    now = school.now()
    course = select(people.courses.c.title).filter_by(id=student.course_id)
    with school.database.read() as connection:
        records = {
            table.name: [_plain(row) for row in _rows(connection, table, theirs)]
            for table, theirs in _tables_about(student_id)
            if table is not stock  # a quiz that they have yet to sit, and nothing about them
        }
        if not with_keys:
            _withhold(records, _unreleased(connection, student_id, now))
        return {
            "exported_at": now.isoformat(),
            "includes_keys": with_keys,
            "course": connection.scalar(course),
            "quizzes": {
                str(quiz.id): quiz.plan.title
                for quiz in quizzes.load_all(connection, student.course_id)
            },
            "records": records,
        }


def erase(school: School, actor: Actor, student_id: int) -> None:
    """Whatever refers to the student is deleted with them."""
    with school.database.write() as connection:
        student = students.get(school, actor, student_id, Need.EDIT)
        connection.execute(delete(people.students).filter_by(id=student_id))
        audit.record(school, actor, Subject(student.course_id), "Erased a student.")


def _tables_about(student_id: int) -> Iterator[tuple[Table, ColumnElement[bool]]]:
    """Each table that leads to the student by foreign keys, with the condition for their rows."""
    about = {people.students: people.students.c.id == student_id}
    for table in all_tables().sorted_tables:
        references = [
            key.parent.in_(select(key.column).where(about[key.column.table]))
            for key in table.foreign_keys
            if key.column.table in about
        ]
        if references:
            about[table] = or_(*references)
    yield from about.items()


def _rows(connection: Connection, table: Table, theirs: ColumnElement[bool]) -> Iterator[Record]:
    columns = (column for column in table.columns if column.name not in CREDENTIALS)
    for row in connection.execute(select(*columns).where(theirs).order_by(*table.primary_key)):
        yield row._asdict()


def _plain(row: Record) -> Record:
    for name, value in row.items():
        if isinstance(value, datetime):
            row[name] = value.isoformat()
        elif name in DOCUMENTS and isinstance(value, str):
            row[name] = json.loads(value)
    return row


def _unreleased(connection: Connection, student_id: int, now: datetime) -> dict[int, int]:
    """The quiz of each attempt whose marks the student may not see yet."""
    theirs = attempts.ATTEMPTS.where(tables.attempts.c.student_id == student_id)
    return {
        attempt.id: attempt.quiz.id
        for attempt in map(attempts.from_row, connection.execute(theirs))
        if not StudentView(attempt, now).shows_marks
    }


def _withhold(records: dict[str, list[Record]], unreleased: dict[int, int]) -> None:
    records["paper_items"] = []  # they may not have sat it yet; once marked, it is an attempt
    for rows in records.values():
        for row in rows:
            if row.get("item"):
                row["item"] = _as_asked(row["item"])
            if _may_be_unreleased(row, unreleased):
                row.update(dict.fromkeys(MARKS & row.keys(), WITHHELD))


def _may_be_unreleased(row: Record, unreleased: dict[int, int]) -> bool:
    if row.keys() & {"attempt_id", "quiz_id"}:
        return row.get("attempt_id") in unreleased or row.get("quiz_id") in unreleased.values()
    return bool(unreleased)  # it does not say which quiz it is about


def _as_asked(item: Record) -> Record:
    parts = [{name: part[name] for name in SHOWN_OF_PART if name in part} for part in item["parts"]]
    return {**{name: item[name] for name in SHOWN_OF_ITEM}, "parts": parts}
