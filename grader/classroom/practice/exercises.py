"""An exercise is one item that was drawn for practice, with what its student has done on it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct, field, json
from pydantic import Field
from sqlalchemy import Connection, Row, bindparam, select, update

from grader.classroom.attempts import decode_item, encode
from grader.classroom.errors import NotFound
from grader.classroom.fields import Input, Line
from grader.classroom.progress import ItemProgress, Rules, tries_left
from grader.storage.tables.practice import exercises
from problems.item import Item, Part

MAX_ID = 2**63 - 1

# It is settled by the first wrong answer or hint, so nothing that follows can undo either.
Outcome = Literal["right", "hinted", "missed"]


class Focus(Input):
    """What a run of exercises is drawn from. With nothing set, it is the whole catalogue."""

    topic: Line | None = None
    family: Line | None = None
    mistake: Line | None = None  # of that family
    quiz: int | None = Field(None, ge=1, le=MAX_ID)  # mastery homework
    entry: Line | None = None  # of that quiz

    @property
    def key(self) -> str:
        return self.model_dump_json(exclude_none=True)


class Draft(Struct):
    """The latest typing in a part. Sequences order it as they do in a quiz."""

    sequence: int
    typed: str | None = None  # None once it is checked


class Progress(ItemProgress):
    drafts: dict[str, Draft] = field(default_factory=dict)  # by part


@dataclass(slots=True)
class Exercise:
    id: int
    student_id: int
    focus: Focus
    aim: str | None  # the mistake that it was drawn to show
    drawn_at: datetime
    outcome: Outcome | None
    is_over: bool  # it takes no more answers, and its solution can be shown
    item: Item
    progress: Progress

    @property
    def hints(self) -> tuple[str, ...]:
        return self.item.hints[: self.progress.hints]

    @property
    def unchecked(self) -> dict[str, str]:
        drafts = self.progress.drafts.items()
        return {part_id: draft.typed for part_id, draft in drafts if draft.typed is not None}

    def sequence(self, part_id: str) -> int:
        draft = self.progress.drafts.get(part_id)
        return draft.sequence if draft else 0

    def note_typing(self, part_id: str, draft: Draft) -> None:
        if draft.sequence >= self.sequence(part_id):
            self.progress.drafts[part_id] = draft

    def is_correct(self, part: Part) -> bool:
        result = self.progress.of(part.id).result
        return result is not None and result.verdict == "correct"

    def is_shut(self, part: Part, rules: Rules) -> bool:
        has_try = tries_left(rules, part, self.progress.of(part.id)) != 0
        return self.is_over or self.is_correct(part) or not has_try


_decode_progress = json.Decoder(Progress).decode

_THEIRS = select(exercises).where(exercises.c.student_id == bindparam("student"))
_BY_ID = _THEIRS.where(exercises.c.id == bindparam("id"))
_NEWEST_FIRST = _THEIRS.order_by(exercises.c.id.desc()).limit(bindparam("count"))
_IN_FOCUS = _NEWEST_FIRST.where(exercises.c.focus == bindparam("focus"))
_IN_HOMEWORK = _NEWEST_FIRST.where(
    exercises.c.quiz_id == bindparam("quiz"), exercises.c.id <= bindparam("newest")
)
_CHANGE = update(exercises).where(exercises.c.id == bindparam("exercise"))


def load(connection: Connection, student_id: int, exercise_id: int) -> Exercise:
    if row := connection.execute(_BY_ID, {"student": student_id, "id": exercise_id}).first():
        return _from_row(row)
    raise NotFound("practice item")


def latest(connection: Connection, student_id: int, focus: Focus, count: int) -> list[Exercise]:
    """Newest first."""
    wanted = {"student": student_id, "focus": focus.key, "count": count}
    return [_from_row(row) for row in connection.execute(_IN_FOCUS, wanted)]


def in_homework(
    connection: Connection, student_id: int, quiz_id: int, newest: int | None, count: int
) -> list[Exercise]:
    """Newest first, from the one whose id is `newest` if that is given."""
    newest = newest if newest and 0 < newest < MAX_ID else MAX_ID
    wanted = {"student": student_id, "quiz": quiz_id, "newest": newest, "count": count}
    return [_from_row(row) for row in connection.execute(_IN_HOMEWORK, wanted)]


def store(connection: Connection, exercise: Exercise) -> None:
    changes = {
        "exercise": exercise.id,
        "outcome": exercise.outcome,
        "is_over": exercise.is_over,
        "progress": encode(exercise.progress),
    }
    connection.execute(_CHANGE, changes)


def _from_row(row: Row[*tuple[Any, ...]]) -> Exercise:
    return Exercise(
        row.id,
        row.student_id,
        Focus.model_validate_json(row.focus),
        row.aim,
        row.drawn_at,
        row.outcome,
        row.is_over,
        decode_item(row.item),
        _decode_progress(row.progress),
    )
