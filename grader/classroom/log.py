"""The append-only log of submissions and overrides, from which every score can be worked out."""

from datetime import datetime

from msgspec import Struct, json
from sqlalchemy import Connection, bindparam, insert, select

from grader.classroom import attempts
from grader.classroom.attempts import Attempt, Scheme, encode
from grader.classroom.progress import ItemProgress, Result, Submission, advance
from grader.classroom.school import School
from grader.storage.tables.quizzes import overrides, submissions
from problems.item import Item


class Logged(Struct, frozen=True):
    position: int
    submission: Submission
    results: dict[str, Result]  # as they were marked at the time


_decode_answers = json.Decoder(dict[str, str]).decode
_decode_results = json.Decoder(dict[str, Result]).decode

_APPEND = insert(submissions).inline()
_SUBMISSIONS = (
    select(submissions)
    .where(submissions.c.attempt_id == bindparam("id"))
    .order_by(submissions.c.id)
)
_OVERRIDES = (
    select(overrides.c.position, overrides.c.part, overrides.c.credit, overrides.c.reason)
    .where(overrides.c.attempt_id == bindparam("id"))
    .order_by(overrides.c.id)
)


def append(connection: Connection, attempt: Attempt, entry: Logged) -> None:
    submission = entry.submission
    row = {
        "attempt_id": attempt.id,
        "position": entry.position,
        "source": submission.source,
        "submitted_at": submission.submitted_at,
        "sequence": submission.sequence,
        "hints": submission.hints,
        "answers": encode(submission.answers),
        "results": encode(entry.results),
    }
    connection.execute(_APPEND, row)


def mark_and_append(
    connection: Connection, attempt: Attempt, position: int, item: Item, submission: Submission
) -> dict[str, Result]:
    """For a submission that the rules have already admitted. The caller stores the attempt."""
    results = advance(attempt.progress[position - 1], item, attempt.scheme.rules, submission)
    append(connection, attempt, Logged(position, submission, results))
    return results


def load(connection: Connection, attempt_id: int) -> list[Logged]:
    return [
        Logged(
            row.position,
            Submission(
                answers=_decode_answers(row.answers),
                submitted_at=row.submitted_at,
                sequence=row.sequence,
                hints=row.hints,
                source=row.source,
            ),
            _decode_results(row.results),
        )
        for row in connection.execute(_SUBMISSIONS, {"id": attempt_id})
    ]


def of(school: School, attempt: Attempt) -> list[Logged]:
    with school.database.read() as connection:
        return load(connection, attempt.id)


def replay(
    connection: Connection, attempt: Attempt, items: list[Item] | None = None
) -> list[ItemProgress]:
    """The attempt's progress worked out afresh, under its scheme. Nothing is written."""
    items = items or attempts.load_items(connection, attempt)
    progress = [ItemProgress(hints=before.hints) for before in attempt.progress]
    for entry in load(connection, attempt.id):
        index = entry.position - 1
        advance(progress[index], items[index], attempt.scheme.rules, entry.submission)
    for position, part, credit, reason in connection.execute(_OVERRIDES, {"id": attempt.id}):
        progress[position - 1].override(part, credit, reason)
    return progress


def rescore(connection: Connection, attempt: Attempt, scheme: Scheme, now: datetime) -> None:
    """Mark a locked attempt again from its log, under this scheme."""
    attempt.scheme = scheme
    attempt.progress = replay(connection, attempt)
    attempts.store(connection, attempt, now, scheme=encode(scheme))
