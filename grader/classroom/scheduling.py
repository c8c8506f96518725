"""What a change of dates does to attempts, and to the time of release."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from msgspec import structs
from sqlalchemy import Connection, func, select, update

from grader.classroom import attempts, closures, drafts, log, quizzes, windows
from grader.classroom.attempts import Attempt, Scheme, encode
from grader.classroom.practice import streaks
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.classroom.windows import GRACE, Window
from grader.storage.tables import quizzes as tables


@dataclass
class Rescheduled:
    """What became of the attempts that had run out of time, and whose deadlines moved."""

    reopened: int = 0
    already_revealed: int = 0  # left closed, because their students have seen the solutions
    still_over: int = 0  # left closed, because the new deadline has passed too


def reschedule(
    connection: Connection, quiz_id: int, now: datetime, student_id: int | None = None
) -> Rescheduled:
    """Bring deadlines and the time of release into line with a locked quiz's dates.

    Call `lift_penalties` once this is committed.
    """
    quiz = quizzes.load(connection, quiz_id)
    window_of = windows.by_student(connection, quiz)
    affected = attempts.of_quiz(quiz_id, student_id).order_by(None)
    newest_first = attempts.locking(affected.order_by(tables.attempts.c.number.desc()))
    outcome, changes, reopened, seen = Rescheduled(), [], [], set()
    for attempt in map(attempts.from_row, connection.execute(newest_first)):
        window = window_of[attempt.student_id]
        before = _timing(attempt)
        if attempt.student_id not in seen and _move_deadline(attempt, window, now, outcome):
            reopened.append(attempt.id)
        seen.add(attempt.student_id)
        if not _may_have_been_penalised(attempt, now):
            attempt.scheme = _with_later_due_time(attempt, window)
        if (after := _timing(attempt)) != before:
            changes.append(after | {"scheme": encode(attempt.scheme)})
    if changes:
        connection.execute(attempts.CHANGE, changes)
    drafts.readmit(connection, reopened)
    last_end_at = _last_end(connection, quiz, [Window(quiz), *window_of.values()])
    connection.execute(update(tables.quizzes).filter_by(id=quiz_id), {"last_end_at": last_end_at})
    closures.renew(connection, quiz, now, last_end_at)
    if quiz.plan.mastery_streak:
        streaks.rescore(connection, quiz_id, now, student_id)
    return outcome


def lift_penalties(school: School, quiz_id: int, student_id: int | None = None) -> None:
    """Mark again, one at a time, the attempts whose late answers may now be in time."""
    with school.database.read() as connection:
        window_of = windows.by_student(connection, quizzes.load(connection, quiz_id), student_id)
        rows = connection.execute(attempts.of_quiz(quiz_id, student_id))
        penalised = [
            attempt.id
            for attempt in map(attempts.from_row, rows)
            if _with_later_due_time(attempt, window_of[attempt.student_id]) != attempt.scheme
        ]
    for attempt_id in penalised:
        with school.database.write() as connection:
            if attempt := attempts.find(connection, attempt_id, lock=True):
                window = windows.load(connection, attempt.quiz, attempt.student_id)
                log.rescore(
                    connection, attempt, _with_later_due_time(attempt, window), school.now()
                )


def _timing(attempt: Attempt) -> dict[str, Any]:
    columns = ("ends_at", "expires_at", "finished_at", "timed_out", "scheme")
    return {"attempt": attempt.id} | {name: getattr(attempt, name) for name in columns}


def _move_deadline(attempt: Attempt, window: Window, now: datetime, outcome: Rescheduled) -> bool:
    """Returns whether that reopens it."""
    deadlines = window.deadlines(attempt.started_at, attempt.scheme.time_limit_s)
    ends_at, expires_at = deadlines["ends_at"], deadlines["expires_at"]
    is_past = ends_at is not None and ends_at <= now
    if attempt.is_open(now):
        if ends_at and expires_at and is_past:
            # Time that has been used cannot be taken back: the attempt ends now, not earlier.
            cut = max(ends_at, min(now, attempt.ends_at or now))
            ends_at, expires_at = cut, cut + (expires_at - ends_at)
        attempt.ends_at, attempt.expires_at = ends_at, expires_at
        return False
    ran_out = attempt.timed_out or attempt.finished_at is None
    if not ran_out or (ends_at and attempt.ends_at and ends_at <= attempt.ends_at):
        return False
    if is_past:
        outcome.still_over += 1
    elif attempt.revealed:
        outcome.already_revealed += 1
    else:
        attempt.ends_at, attempt.expires_at = ends_at, expires_at
        attempt.finished_at, attempt.timed_out = None, False
        outcome.reopened += 1
    return attempt.is_open(now)


def _may_have_been_penalised(attempt: Attempt, now: datetime) -> bool:
    rules = attempt.scheme.rules
    last_worked = attempt.finished_at or now
    return bool(rules.late_penalty and rules.due_at and last_worked > rules.due_at)


def _with_later_due_time(attempt: Attempt, window: Window) -> Scheme:
    """A later due time applies at once. An earlier one waits for a regrade, like any other edit."""
    rules = attempt.scheme.rules
    if rules.due_at is None or (window.due_at and window.due_at <= rules.due_at):
        return attempt.scheme
    return structs.replace(attempt.scheme, rules=structs.replace(rules, due_at=window.due_at))


def _last_end(connection: Connection, quiz: Quiz, everyones: list[Window]) -> datetime | None:
    sitting = (window for window in everyones if not window.extension.excused)
    closes = [window.closes_at for window in sitting if window.closes_at]
    if not closes:
        return None
    last_close = max(closes) + GRACE if quiz.plan.time_limit_s else max(closes)
    unfinished = select(func.max(tables.attempts.c.expires_at)).where(
        tables.attempts.c.quiz_id == quiz.id, tables.attempts.c.finished_at.is_(None)
    )
    return max(last_close, connection.scalar(unfinished) or last_close)
