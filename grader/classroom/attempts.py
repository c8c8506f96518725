"""An attempt as it is stored, and who may reach it."""

from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any

from msgspec import Struct, json, structs
from sqlalchemy import Connection, Row, Select, bindparam, select, update

from grader.classroom import scores
from grader.classroom.access import Actor, Need, require
from grader.classroom.audit import Subject
from grader.classroom.errors import NotFound
from grader.classroom.progress import ItemProgress, Rules, Slot, totals
from grader.classroom.quizzes import Quiz
from grader.storage.tables.columns import as_document
from grader.storage.tables.people import students
from grader.storage.tables.quizzes import attempt_items, attempts, quizzes
from problems.item import Item


class Scheme(Struct, frozen=True, kw_only=True):
    """The quiz as it stood at the start. Editing the quiz leaves it alone; a regrade renews it."""

    rules: Rules
    slots: tuple[Slot, ...]
    hints: bool
    time_limit_s: int | None


class Attempt(Struct):
    """It holds keys' verdicts. `reviewing` says which of them its student may see."""

    id: int
    student_id: int
    number: int
    started_at: datetime
    ends_at: datetime | None
    expires_at: datetime | None
    finished_at: datetime | None
    timed_out: bool
    revealed: bool
    score: float
    max_score: float
    scheme: Scheme
    progress: list[ItemProgress]
    quiz: Quiz

    @property
    def subject(self) -> Subject:
        return Subject(self.quiz.course_id, self.quiz.id, self.student_id, self.id)

    def subject_at(self, position: int) -> Subject:
        return replace(self.subject, position=position)

    def is_overdue(self, now: datetime) -> bool:
        return self.finished_at is None and self.expires_at is not None and now > self.expires_at

    def is_open(self, now: datetime) -> bool:
        return self.finished_at is None and not self.is_overdue(now)

    def as_marked(self, position: int, item: Item) -> Item:
        """A frozen item under the tolerance that is now in force."""
        tolerance = self.scheme.slots[position - 1].tolerance
        return item if item.tolerance == tolerance else structs.replace(item, tolerance=tolerance)


decode_scheme = lru_cache(maxsize=256)(json.Decoder(Scheme).decode)  # a class shares a few
decode_progress = json.Decoder(list[ItemProgress]).decode
decode_item = json.Decoder(Item).decode


def encode(document: object) -> str:
    return json.encode(document).decode()


_PLAIN = [column for column in attempts.c if column.name not in ("quiz_id", "scheme", "progress")]
ATTEMPTS = select(*_PLAIN, attempts.c.scheme, as_document(attempts.c.progress), quizzes).join_from(
    attempts, quizzes
)
WITH_STUDENTS = ATTEMPTS.add_columns(students.c.external_id, students.c.name).join(
    students, students.c.id == attempts.c.student_id
)
_SCHEME_AT, _QUIZ_AT, _END = len(_PLAIN), len(_PLAIN) + 2, len(ATTEMPTS.selected_columns)


def from_row(row: Row[*tuple[Any, ...]]) -> Attempt:
    """From a row that begins with the columns of `ATTEMPTS`."""
    scheme, progress = row[_SCHEME_AT:_QUIZ_AT]
    rest: Any = decode_scheme(scheme), decode_progress(progress), Quiz(*row[_QUIZ_AT:_END])
    return Attempt(*row[:_SCHEME_AT], *rest)


def locking(query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    """Every change to an attempt holds its row, so two tabs take turns."""
    return query.with_for_update(of=attempts, key_share=True)


_BY_ID = ATTEMPTS.where(attempts.c.id == bindparam("id"))
_WITH_ITEM = (
    _BY_ID.add_columns(as_document(attempt_items.c.item))
    .join(attempt_items, attempt_items.c.attempt_id == attempts.c.id)
    .where(attempt_items.c.position == bindparam("position"))
)
_BY_ID_LOCKED = locking(_BY_ID)
_WITH_ITEM_LOCKED = locking(_WITH_ITEM)
_ITEMS = (
    select(as_document(attempt_items.c.item))
    .where(attempt_items.c.attempt_id == bindparam("id"))
    .order_by(attempt_items.c.position)
)
_LATEST = (
    ATTEMPTS.where(
        attempts.c.quiz_id == bindparam("quiz"), attempts.c.student_id == bindparam("student")
    )
    .order_by(attempts.c.number.desc())
    .limit(1)
)
CHANGE = update(attempts).where(attempts.c.id == bindparam("attempt"))


def of_quiz(quiz_id: int, student_id: int | None = None) -> Select[*tuple[Any, ...]]:
    """Everyone's attempts, or one student's, by number: after a merge, ids are out of order."""
    listed = ATTEMPTS.where(attempts.c.quiz_id == quiz_id)
    listed = listed.order_by(attempts.c.number, attempts.c.id)
    return listed if student_id is None else listed.where(attempts.c.student_id == student_id)


def find(connection: Connection, attempt_id: int, *, lock: bool = False) -> Attempt | None:
    """For a caller that has already checked who is asking."""
    row = connection.execute(_BY_ID_LOCKED if lock else _BY_ID, {"id": attempt_id}).first()
    return from_row(row) if row else None


def load(
    connection: Connection, actor: Actor, attempt_id: int, need: Need, *, lock: bool = False
) -> Attempt:
    attempt = find(connection, attempt_id, lock=lock)
    if attempt is None:
        raise NotFound("attempt")
    return _authorised(connection, actor, attempt, need)


def load_with_item(
    connection: Connection,
    actor: Actor,
    attempt_id: int,
    position: int,
    need: Need,
    *,
    lock: bool = False,
) -> tuple[Attempt, Item]:
    wanted = {"id": attempt_id, "position": position}
    row = connection.execute(_WITH_ITEM_LOCKED if lock else _WITH_ITEM, wanted).first()
    if row is None:
        load(connection, actor, attempt_id, need)
        raise NotFound("item in this attempt")
    attempt = _authorised(connection, actor, from_row(row), need)
    return attempt, attempt.as_marked(position, decode_item(row[-1]))


def load_items(connection: Connection, attempt: Attempt) -> list[Item]:
    stored = connection.scalars(_ITEMS, {"id": attempt.id})
    return [attempt.as_marked(at, decode_item(text)) for at, text in enumerate(stored, start=1)]


def load_latest(connection: Connection, quiz_id: int, student_id: int) -> Attempt | None:
    row = connection.execute(_LATEST, {"quiz": quiz_id, "student": student_id}).first()
    return from_row(row) if row else None


def store(connection: Connection, attempt: Attempt, now: datetime, **columns: object) -> None:
    """Write a locked attempt's progress and any other columns, and its score if that moved."""
    before = attempt.score, attempt.max_score
    attempt.score, attempt.max_score = totals(attempt.scheme.slots, attempt.progress)
    changes = {
        "attempt": attempt.id,
        "progress": encode(attempt.progress),
        "score": attempt.score,
        "max_score": attempt.max_score,
    }
    connection.execute(CHANGE, changes | columns)
    if (attempt.score, attempt.max_score) == before and "finished_at" not in columns:
        return
    if attempt.number == 1 and attempt.finished_at is None:
        # No later attempt can have begun, which spares a submit the search for others.
        scores.set_score(
            connection, attempt.quiz.id, attempt.student_id, attempt.score, attempt.max_score, now
        )
    else:
        scores.combine_attempts(connection, attempt.quiz, attempt.student_id, now)


def _authorised(connection: Connection, actor: Actor, attempt: Attempt, need: Need) -> Attempt:
    """A student views and answers their own attempts. `Need.EDIT` is what answering takes."""
    if not actor.is_student:
        require(connection, actor, attempt.quiz.course_id, need, "attempt")
        return attempt
    is_opened = actor.attempt_ids is None or attempt.id in actor.attempt_ids
    if attempt.student_id != actor.student_id or not is_opened or need not in _STUDENT_NEEDS:
        raise NotFound("attempt")
    return attempt


_STUDENT_NEEDS = (Need.VIEW, Need.EDIT)
