"""Text that an attempt ended without marking, which a teacher can accept or dismiss."""

from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, insert, select

from grader.classroom import attempts, audit, drafts, finishing, log, quizzes
from grader.classroom.access import Actor
from grader.classroom.attempts import Attempt
from grader.classroom.disputes.overriding import load_part
from grader.classroom.drafts import Draft, Typed
from grader.classroom.errors import Invalid, Refused
from grader.classroom.fields import Input
from grader.classroom.progress import Result, Submission, advance
from grader.classroom.school import School
from grader.storage.tables import quizzes as tables
from grader.storage.tables.people import students
from problems.item import Item

MAX_QUOTED = 200
BATCH = 50  # attempts


class Decision(Input):
    late: bool = Field(description="Which of the part's two possible leftovers, as listed.")


class Acceptance(Decision):
    typed: Typed = Field(description="The text as listed, or a corrected reading of it.")


@dataclass(frozen=True)
class Leftover:
    """`late` text came after the end. The rest could not be read, or had no try left."""

    attempt: int
    student: str  # the external id
    name: str
    position: int
    part: str
    late: bool
    typed: str
    saved_at: datetime
    sequence: int


@dataclass(frozen=True)
class Prospect:
    """What accepting a leftover as it stands would do."""

    leftover: Leftover
    result: Result
    counts_from: datetime
    is_penalised: bool
    points: float  # for the whole item
    why: Literal["late", "unreadable", "no-try"]


def in_quiz(school: School, actor: Actor, quiz_id: int) -> list[Leftover]:
    quiz = quizzes.get(school, actor, quiz_id)
    finishing.close_overdue(school, quiz.course_id)
    with school.database.read() as connection:
        return _load(connection, tables.attempts.c.quiz_id == quiz_id)


def prospects(connection: Connection, attempt: Attempt, items: list[Item]) -> list[Prospect]:
    return [
        _prospect(attempt, items[leftover.position - 1], leftover)
        for leftover in _load(connection, tables.attempts.c.id == attempt.id)
    ]


def accept(
    school: School, actor: Actor, attempt_id: int, position: int, part_id: str, given: Acceptance
) -> Attempt:
    """It joins the log like any submission, so a regrade marks it again."""
    with school.database.write() as connection:
        attempt, item, _ = load_part(connection, actor, attempt_id, position, part_id)
        leftover = _settle(connection, attempt, position, part_id, given)
        submission = _as_submission(attempt, leftover, given.typed)
        result = log.mark_and_append(connection, attempt, position, item, submission)[part_id]
        if result.verdict == "invalid":
            raise Invalid(f"Correct the text so that it can be read. {result.message}")
        attempts.store(connection, attempt, school.now())
        reading = "" if given.typed == leftover.typed else f", read as {_quoted(given.typed)}"
        summary = f"Accepted {_described(leftover)}{reading}."
        audit.record(school, actor, attempt.subject_at(position), summary)
    return attempt


def dismiss(
    school: School, actor: Actor, attempt_id: int, position: int, part_id: str, given: Decision
) -> None:
    with school.database.write() as connection:
        attempt, _, _ = load_part(connection, actor, attempt_id, position, part_id)
        leftover = _settle(connection, attempt, position, part_id, given)
        summary = f"Did not accept {_described(leftover)}."
        audit.record(school, actor, attempt.subject_at(position), summary)


def _settle(
    connection: Connection, attempt: Attempt, position: int, part_id: str, given: Decision
) -> Leftover:
    """Take it off the list."""
    for leftover in _load(connection, tables.attempts.c.id == attempt.id):
        if (leftover.position, leftover.part, leftover.late) == (position, part_id, given.late):
            where = {"attempt_id": attempt.id, "position": position, "part": part_id}
            connection.execute(insert(tables.dismissals), where | {"sequence": leftover.sequence})
            return leftover
    raise Refused("No such text is waiting on this part. Someone may have dealt with it already.")


def _load(connection: Connection, which: ColumnElement[bool]) -> list[Leftover]:
    """A browser saves a draft of every part, so a class's are read a few attempts at a time."""
    chosen = (which, tables.attempts.c.finished_at.is_not(None))
    dismissed = select(tables.dismissals).join(tables.attempts).where(*chosen)
    settled = {tuple(row) for row in connection.execute(dismissed)}
    ended = attempts.WITH_STUDENTS.where(*chosen).order_by(students.c.name, tables.attempts.c.id)
    found: list[Leftover] = []
    for rows in connection.execute(ended).partitions(BATCH):
        batch = list(map(attempts.from_row, rows))
        kept = _drafts_of(connection, batch)
        found += (
            Leftover(attempt.id, row.external_id, row.name, **vars(draft))
            for row, attempt in zip(rows, batch, strict=True)
            for draft in _unmarked(attempt, kept[attempt.id])
            if (attempt.id, draft.position, draft.part, draft.sequence) not in settled
        )
    return found


def _drafts_of(connection: Connection, batch: list[Attempt]) -> dict[int, list[Draft]]:
    theirs = tables.drafts.c.attempt_id.in_([attempt.id for attempt in batch])
    kept = defaultdict(list)
    for attempt_id, *draft in connection.execute(select(tables.drafts).where(theirs)).all():
        kept[attempt_id].append(Draft(*draft))
    return kept


def _unmarked(attempt: Attempt, kept: list[Draft]) -> list[Draft]:
    """Unreadable text that was submitted last counts as a final draft, unless one came after."""
    last_words = [
        Draft(position, part, False, state.unread[0], state.sequence, _end_of(attempt))
        for position, item in enumerate(attempt.progress, start=1)
        for part, state in item.parts.items()
        if state.unread
    ]
    news = [draft for draft in kept if draft.late or drafts.is_news(attempt, draft)]
    newest = {(draft.position, draft.part, draft.late): draft for draft in last_words + news}
    return [
        draft
        for _, draft in sorted(newest.items())
        if draft.typed.strip()
        and draft.typed != attempt.progress[draft.position - 1].of(draft.part).typed
        and draft.sequence >= attempt.progress[draft.position - 1].of(draft.part).standing_sequence
    ]


def _end_of(attempt: Attempt) -> datetime:
    return attempt.finished_at or attempt.started_at


def _as_submission(attempt: Attempt, leftover: Leftover, typed: str) -> Submission:
    """It counts from when it was saved or the attempt ended, never from when it is accepted."""
    progress = attempt.progress[leftover.position - 1]
    return Submission(
        answers={leftover.part: typed},
        submitted_at=min(leftover.saved_at, _end_of(attempt)),
        sequence=leftover.sequence,
        hints=progress.hints,
        source="teacher",
    )


def _prospect(attempt: Attempt, item: Item, leftover: Leftover) -> Prospect:
    rules, index = attempt.scheme.rules, leftover.position - 1
    submission = _as_submission(attempt, leftover, leftover.typed)
    progress = deepcopy(attempt.progress[index])
    result = advance(progress, item, rules, submission)[leftover.part]
    return Prospect(
        leftover,
        result,
        counts_from=submission.submitted_at,
        is_penalised=bool(rules.late_penalty) and rules.is_late(submission.submitted_at),
        points=progress.points(attempt.scheme.slots[index]),
        why="late" if leftover.late else "unreadable" if result.verdict == "invalid" else "no-try",
    )


def _described(leftover: Leftover) -> str:
    kind = "late save" if leftover.late else "final draft"
    return f"the {kind} {_quoted(leftover.typed)} on item {leftover.position}, part {leftover.part}"


def _quoted(typed: str) -> str:
    return f"“{typed[:MAX_QUOTED]}{'…' if len(typed) > MAX_QUOTED else ''}”"
