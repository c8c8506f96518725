"""Ending an attempt, by the student's choice or by the clock."""

from datetime import datetime
from itertools import groupby
from operator import attrgetter

from sqlalchemy import Connection, select

from grader.classroom import attempts, drafts, log
from grader.classroom.access import SERVER, Actor, Need
from grader.classroom.answering import lacks_a_try
from grader.classroom.attempts import Attempt
from grader.classroom.drafts import Draft
from grader.classroom.errors import NotFound
from grader.classroom.progress import Submission
from grader.classroom.school import School
from grader.marking import Unreadable, read
from grader.storage.tables import quizzes as tables
from problems.item import Item, Part


def finish(school: School, actor: Actor, attempt_id: int) -> Attempt:
    """Finishing twice is the same as once."""
    now = school.now()
    with school.database.write() as connection:
        attempt = attempts.load(connection, actor, attempt_id, Need.EDIT, lock=True)
        if attempt.finished_at is None:
            _close(connection, attempt, now)
    return attempt


def close_if_overdue(school: School, attempt_id: int) -> Attempt:
    with school.database.write() as connection:
        attempt = attempts.load(connection, SERVER, attempt_id, Need.EDIT, lock=True)
        if attempt.is_overdue(now := school.now()):
            _close(connection, attempt, now)
    return attempt


def close_overdue(school: School, course_id: int | None = None) -> None:
    """End attempts whose time is up though their browsers are gone. Call it before reporting."""
    overdue = select(tables.attempts.c.id).where(
        tables.attempts.c.finished_at.is_(None), tables.attempts.c.expires_at < school.now()
    )
    if course_id is not None:
        # With a join, SQLite reads all of the course's attempts and not just the unfinished ones.
        course = select(tables.quizzes.c.course_id).filter_by(id=tables.attempts.c.quiz_id)
        overdue = overdue.where(course.scalar_subquery() == course_id)
    with school.database.read() as connection:
        attempt_ids = connection.scalars(overdue).all()
    for attempt_id in attempt_ids:
        try:
            close_if_overdue(school, attempt_id)
        except NotFound:
            continue  # erased in the meantime


def _close(connection: Connection, attempt: Attempt, now: datetime) -> None:
    in_time = [d for d in drafts.unsubmitted(connection, attempt) if not d.late and d.typed.strip()]
    items = attempts.load_items(connection, attempt) if in_time else []
    for position, of_item in groupby(in_time, attrgetter("position")):
        _submit_drafts(connection, attempt, position, items[position - 1], list(of_item))
    attempt.timed_out = attempt.is_overdue(now)
    attempt.finished_at = attempt.ends_at if attempt.timed_out else now
    attempts.store(
        connection, attempt, now, finished_at=attempt.finished_at, timed_out=attempt.timed_out
    )


def _submit_drafts(
    connection: Connection, attempt: Attempt, position: int, item: Item, waiting: list[Draft]
) -> None:
    """Each counts from when it was saved, which matters to a late penalty."""
    progress = attempt.progress[position - 1]
    by_part = {draft.part: draft for draft in waiting}
    for part in item.parts:
        draft = by_part.get(part.id)
        if draft is None or not is_readable(part, draft.typed):
            continue
        if lacks_a_try(progress, part, attempt.scheme.rules, draft.typed):
            continue
        submission = Submission(
            answers={part.id: draft.typed},
            submitted_at=draft.saved_at,
            sequence=draft.sequence,
            hints=progress.hints,
            source="draft",
        )
        log.mark_and_append(connection, attempt, position, item, submission)


def is_readable(part: Part, typed: str) -> bool:
    if part.kind == "written":
        return True
    try:
        read(part, typed)
    except Unreadable:
        return False
    return True
