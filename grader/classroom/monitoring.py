"""The live view of a quiz: who has started and finished, and their scores so far."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, Row, case, exists, func, select

from grader.classroom import finishing, quizzes, windows
from grader.classroom.access import Actor
from grader.classroom.attempts import decode_progress
from grader.classroom.fields import Input, Line
from grader.classroom.people import directory
from grader.classroom.people.directory import Search
from grader.classroom.school import School
from grader.classroom.windows import Extension
from grader.storage.tables.people import students
from grader.storage.tables.quizzes import attempts, drafts, extensions, flags, scores

Status = Literal["not-started", "working", "finished", "excused"]
Places = set[tuple[int, int]]  # attempts' ids, each with a position


class Selection(Input):
    section: Line | None = None
    status: Status | None = None
    search: Line | None = Field(None, description="Part of a student's name, id or e-mail address.")
    extended: bool = Field(False, description="Only students who have an extension.")
    page: int = Field(1, ge=1, le=1_000_000)
    limit: int = Field(50, ge=1, le=1000, description="The most students on one page.")


@dataclass(frozen=True)
class Sitting:
    """A student's latest attempt."""

    id: int
    number: int
    started_at: datetime
    ends_at: datetime | None
    finished_at: datetime | None
    timed_out: bool
    items: int
    items_answered: int  # submitted, or typed and saved


@dataclass(frozen=True)
class Standing:
    student_id: int
    student: str  # the external id
    name: str
    section: str | None
    status: Status
    score: float | None
    max_score: float | None
    attempt: Sitting | None
    extension: Extension | None


@dataclass(frozen=True)
class Live:
    """The counts and the mean are of the section, whatever else is selected."""

    now: datetime
    counts: dict[Status, int]
    mean_share: float | None  # of those who have finished
    open_flags: int
    sections: list[str]
    matching: int
    standings: list[Standing]


_later = attempts.alias("later")
_STATUS = case(
    (attempts.c.id.is_not(None) & attempts.c.finished_at.is_(None), "working"),
    (extensions.c.excused, "excused"),
    (attempts.c.id.is_(None), "not-started"),
    else_="finished",
)
_COLUMNS = (
    students.c.id.label("student_id"),
    students.c.external_id,
    students.c.name,
    students.c.section,
    _STATUS.label("status"),
    scores.c.score,
    scores.c.max_score,
    attempts.c.id.label("attempt_id"),
    attempts.c.number,
    attempts.c.started_at,
    attempts.c.ends_at,
    attempts.c.finished_at,
    attempts.c.timed_out,
    attempts.c.progress,
)


def watch(school: School, actor: Actor, quiz_id: int, selection: Selection) -> Live:
    quiz = quizzes.get(school, actor, quiz_id)
    finishing.close_overdue(school, quiz.course_id)
    enrolled = [students.c.course_id == quiz.course_id, ~students.c.withdrawn]
    in_section = [*enrolled]
    if selection.section:
        in_section.append(students.c.section == selection.section)
    matching = select(*_COLUMNS).select_from(_joined(quiz_id))
    matching = matching.where(*in_section, *_narrowed(selection))
    if selection.search:
        found = directory.search(school, actor, quiz.course_id, Search(text=selection.search)).found
        matching = matching.where(students.c.id.in_([student.id for student in found]))
    shown = (
        matching.order_by(func.lower(students.c.name), students.c.id)
        .limit(selection.limit)
        .offset((selection.page - 1) * selection.limit)
    )
    sections = select(students.c.section).where(*enrolled, students.c.section.is_not(None))
    open_flags = (
        select(func.count())
        .join_from(flags, attempts)
        .where(attempts.c.quiz_id == quiz_id, flags.c.resolved_at.is_(None))
    )
    with school.database.read() as connection:
        counts, mean_share = _totals(connection, quiz_id, in_section)
        granted = windows.load_extensions(connection, quiz_id)
        rows = connection.execute(shown).all()
        drafted = _drafted(connection, [row.attempt_id for row in rows if row.status == "working"])
        return Live(
            now=school.now(),
            counts=counts,
            mean_share=mean_share,
            open_flags=connection.execute(open_flags).scalar_one(),
            sections=sorted(connection.scalars(sections.distinct())),
            matching=connection.execute(matching.with_only_columns(func.count())).scalar_one(),
            standings=[_standing(row, granted.get(row.student_id), drafted) for row in rows],
        )


def _joined(quiz_id: int) -> Any:
    """Each student, with their latest attempt, score and extension where they have them."""
    is_latest = ~exists().where(
        _later.c.quiz_id == quiz_id,
        _later.c.student_id == attempts.c.student_id,
        _later.c.number > attempts.c.number,
    )
    theirs = {
        table: (table.c.student_id == students.c.id) & (table.c.quiz_id == quiz_id)
        for table in (attempts, scores, extensions)
    }
    return (
        students.outerjoin(attempts, theirs[attempts] & is_latest)
        .outerjoin(scores, theirs[scores])
        .outerjoin(extensions, theirs[extensions])
    )


def _narrowed(selection: Selection) -> list[ColumnElement[bool]]:
    conditions = []
    if selection.status:
        conditions.append(_STATUS.is_not_distinct_from(selection.status))
    if selection.extended:
        conditions.append(extensions.c.student_id.is_not(None))
    return conditions


def _totals(
    connection: Connection, quiz_id: int, conditions: list[ColumnElement[bool]]
) -> tuple[dict[Status, int], float | None]:
    share = scores.c.score / func.nullif(scores.c.max_score, 0)
    each = select(_STATUS.label("status"), share.label("share")).select_from(_joined(quiz_id))
    listed = each.where(*conditions).subquery()
    grouped = select(listed.c.status, func.count(), func.avg(listed.c.share))
    rows = connection.execute(grouped.group_by(listed.c.status)).all()
    counts: dict[Status, int] = {"not-started": 0, "working": 0, "finished": 0, "excused": 0}
    counts |= {status: count for status, count, _ in rows}
    return counts, next((mean for status, _, mean in rows if status == "finished"), None)


def _drafted(connection: Connection, attempt_ids: list[int]) -> Places:
    typed = select(drafts.c.attempt_id, drafts.c.position).where(
        drafts.c.attempt_id.in_(attempt_ids), drafts.c.typed != ""
    )
    return {(attempt_id, position) for attempt_id, position in connection.execute(typed)}


def _standing(row: Row[*tuple[Any, ...]], extension: Extension | None, drafted: Places) -> Standing:
    return Standing(
        student_id=row.student_id,
        student=row.external_id,
        name=row.name,
        section=row.section,
        status=row.status,
        score=row.score,
        max_score=row.max_score,
        attempt=_sitting(row, drafted) if row.attempt_id else None,
        extension=extension,
    )


def _sitting(row: Row[*tuple[Any, ...]], drafted: Places) -> Sitting:
    progress = decode_progress(row.progress)
    return Sitting(
        id=row.attempt_id,
        number=row.number,
        started_at=row.started_at,
        ends_at=row.ends_at,
        finished_at=row.finished_at,
        timed_out=row.timed_out,
        items=len(progress),
        items_answered=sum(
            bool(item.standing) or (row.attempt_id, position) in drafted
            for position, item in enumerate(progress, start=1)
        ),
    )
