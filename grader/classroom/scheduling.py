"""More time for one student or for all, and what a change of dates does to attempts."""

from dataclasses import dataclass
from datetime import datetime

from msgspec import structs
from sqlalchemy import Connection, delete, func, insert, select, update

from grader.classroom import attempts, audit, closures, log, quizzes, students, windows
from grader.classroom.access import Actor
from grader.classroom.attempts import Attempt
from grader.classroom.audit import Subject
from grader.classroom.errors import Invalid, NotFound
from grader.classroom.plans import MAX_TIME_S
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.classroom.windows import GRACE, NO_EXTENSION, Extension, Window
from grader.storage.tables import quizzes as tables


@dataclass
class Rescheduled:
    """Attempts that had run out of time, and would now have some."""

    reopened: int = 0
    already_revealed: int = 0  # left closed, because their students have seen the solutions


def extensions(school: School, actor: Actor, quiz_id: int) -> dict[int, Extension]:
    quizzes.get(school, actor, quiz_id)
    with school.database.read() as connection:
        return windows.load_extensions(connection, quiz_id)


def extend(
    school: School, actor: Actor, quiz_id: int, student_id: int, extension: Extension
) -> Rescheduled:
    """Replace a student's extension. An empty one withdraws it."""
    whose = {"quiz_id": quiz_id, "student_id": student_id}
    with school.database.write() as connection:
        quiz = quizzes.load_to_edit(connection, actor, quiz_id)
        if students.load(connection, student_id).course_id != quiz.course_id:
            raise NotFound("student")
        connection.execute(delete(tables.extensions).filter_by(**whose))
        if extension != NO_EXTENSION:
            connection.execute(insert(tables.extensions), whose | extension.model_dump())
        audit.record(school, actor, Subject(quiz.course_id, **whose), _in_words(extension))
        return reschedule(connection, quiz_id, school.now(), student_id)


def extend_everyone(school: School, actor: Actor, quiz_id: int, extra_time_s: int) -> Rescheduled:
    """Set the extra time that everyone has, on top of their own. Setting it twice adds nothing."""
    if not 0 <= extra_time_s <= MAX_TIME_S:
        raise Invalid("Extra time must be between nothing and a year.")
    with school.database.write() as connection:
        quiz = quizzes.load_to_edit(connection, actor, quiz_id)
        connection.execute(
            update(tables.quizzes).filter_by(id=quiz_id), {"extra_time_s": extra_time_s}
        )
        summary = f"Set everyone's extra time to {extra_time_s / 60:g} min."
        audit.record(school, actor, Subject(quiz.course_id, quiz_id), summary)
        return reschedule(connection, quiz_id, school.now())


def reschedule(
    connection: Connection, quiz_id: int, now: datetime, student_id: int | None = None
) -> Rescheduled:
    """Bring deadlines and the time of release into line with a locked quiz's dates."""
    quiz = quizzes.load(connection, quiz_id)
    granted = windows.load_extensions(connection, quiz_id)
    affected = attempts.ATTEMPTS.where(tables.attempts.c.quiz_id == quiz_id)
    if student_id is not None:
        affected = affected.where(tables.attempts.c.student_id == student_id)
    newest_first = attempts.locking(affected.order_by(tables.attempts.c.id.desc()))
    outcome, seen = Rescheduled(), set()
    for attempt in map(attempts.from_row, connection.execute(newest_first).all()):
        window = Window(quiz, granted.get(attempt.student_id, NO_EXTENSION))
        if attempt.student_id not in seen:
            _move_deadline(connection, attempt, window, now, outcome)
        seen.add(attempt.student_id)
        _move_due_time(connection, attempt, window, now)
    last_end_at = _last_end(connection, quiz, [NO_EXTENSION, *granted.values()])
    connection.execute(update(tables.quizzes).filter_by(id=quiz_id), {"last_end_at": last_end_at})
    closures.renew(connection, quiz, now, last_end_at)
    return outcome


def _move_deadline(
    connection: Connection, attempt: Attempt, window: Window, now: datetime, outcome: Rescheduled
) -> None:
    deadlines = window.deadlines(attempt.started_at, attempt.scheme.time_limit_s)
    ends_at = deadlines["ends_at"]
    if ends_at == attempt.ends_at:
        return
    if attempt.finished_at is None:
        connection.execute(attempts.CHANGE, {"attempt": attempt.id, **deadlines})
    elif attempt.timed_out and (ends_at is None or ends_at > now):
        if attempt.revealed:
            outcome.already_revealed += 1
            return
        reopened = {"attempt": attempt.id, "finished_at": None, "timed_out": False, **deadlines}
        connection.execute(attempts.CHANGE, reopened)
        outcome.reopened += 1


def _move_due_time(connection: Connection, attempt: Attempt, window: Window, now: datetime) -> None:
    """A later due time lifts a penalty. An earlier one waits for a regrade, like any other edit."""
    rules = attempt.scheme.rules
    if rules.due_at is not None and (window.due_at is None or window.due_at > rules.due_at):
        later = structs.replace(rules, due_at=window.due_at)
        log.rescore(connection, attempt, structs.replace(attempt.scheme, rules=later), now)


def _last_end(connection: Connection, quiz: Quiz, granted: list[Extension]) -> datetime | None:
    closes = [close for each in granted if (close := Window(quiz, each).closes_at)]
    if not closes:
        return None
    last_close = max(closes) + GRACE if quiz.plan.time_limit_s else max(closes)
    unfinished = select(func.max(tables.attempts.c.expires_at)).where(
        tables.attempts.c.quiz_id == quiz.id, tables.attempts.c.finished_at.is_(None)
    )
    return max(last_close, connection.scalar(unfinished) or last_close)


def _in_words(extension: Extension) -> str:
    terms = [
        extension.excused and "excused",
        extension.extra_time_s and f"{extension.extra_time_s / 60:g} min extra",
        extension.extra_attempts and f"{extension.extra_attempts} more attempts",
        extension.due_at and f"due {extension.due_at:%Y-%m-%d %H:%M} UTC",
        extension.closes_at and f"closes {extension.closes_at:%Y-%m-%d %H:%M} UTC",
    ]
    return f"Set the extension: {', '.join(str(term) for term in terms if term) or 'none'}."
