"""Attempts as reports read them: many at a time, and only as much of each item as is needed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct, json
from sqlalchemy import select

from grader.classroom import scores
from grader.classroom.attempts import decode_progress, decode_scheme
from grader.classroom.plans import WRITTEN, WRITTEN_PART, Counting
from grader.classroom.progress import ItemProgress, Slot
from grader.classroom.reports.gradebook import Cell, Gradebook, Line
from grader.classroom.school import School
from grader.classroom.students import Student
from grader.storage.tables.columns import as_document
from grader.storage.tables.quizzes import attempt_items, attempts
from problems.item import Choice, Kind

BATCH = 500  # items, were each student to make one attempt


class MistakeOutline(Struct, frozen=True, gc=False):
    id: str
    summary: str


class PartOutline(Struct, frozen=True, gc=False):
    id: str
    kind: Kind
    question: str = ""
    label: str = ""
    key: str = ""
    choices: tuple[Choice, ...] = ()
    mistakes: tuple[MistakeOutline, ...] = ()


class Outline(Struct, frozen=True, gc=False):
    """A frozen item less its prose, values and formulas, which are most of its size."""

    family: str
    title: str
    parts: tuple[PartOutline, ...]


class Sitting(NamedTuple):
    """An attempt, without its items."""

    id: int
    student_id: int
    quiz_id: int
    number: int
    score: float
    max_score: float
    is_finished: bool


class Answered(NamedTuple):
    position: int
    item: Outline
    slot: Slot
    progress: ItemProgress

    @property
    def worth(self) -> float:
        return 0 if self.slot.dropped else self.slot.points

    @property
    def share(self) -> float:
        return self.progress.share(self.slot)

    @property
    def awaits_marking(self) -> bool:
        state = self.progress.parts.get(WRITTEN_PART) if self.item.family == WRITTEN else None
        return state is not None and state.typed is not None and state.override is None


class Work(NamedTuple):
    """One student's attempts at one quiz, the earliest first."""

    student: Student
    cell: Cell
    attempts: list[tuple[Sitting, list[Answered]]]


Sittings = dict[tuple[int, int], list[Sitting]]  # by student and quiz, the earliest first

_decode_outline = json.Decoder(Outline).decode


def in_gradebook(book: Gradebook, *, only_counting: bool = False) -> Iterator[Work]:
    """For each student and each quiz, whether or not they have started."""
    found = book.listing.found
    items_each = sum(len(column.quiz.plan.items) for column in book.columns)
    size = max(1, BATCH // max(1, items_each))
    for start in range(0, len(found), size):
        lines = book.lines(found[start : start + size])
        sittings = counting_sittings(book, lines) if only_counting else _sittings(book, lines)
        items = _items(book.school, [each for theirs in sittings.values() for each in theirs])
        for line in lines:
            for cell in line.cells:
                theirs = sittings.get((line.student.id, cell.column.quiz.id), [])
                yield Work(line.student, cell, [(each, items[each.id]) for each in theirs])


def counting_sittings(book: Gradebook, lines: Sequence[Line]) -> Sittings:
    """Only the attempts that the scores come from."""
    counting = {column.quiz.id: column.quiz.plan.counting for column in book.columns}
    return {
        (student_id, quiz_id): _that_count(counting[quiz_id], theirs)
        for (student_id, quiz_id), theirs in _sittings(book, lines).items()
    }


def _sittings(book: Gradebook, lines: Sequence[Line]) -> Sittings:
    listed = (
        select(attempts.c.id, attempts.c.student_id, attempts.c.quiz_id, attempts.c.number)
        .add_columns(attempts.c.score, attempts.c.max_score, attempts.c.finished_at.is_not(None))
        .where(attempts.c.student_id.in_([line.student.id for line in lines]))
        .where(attempts.c.quiz_id.in_([column.quiz.id for column in book.columns]))
        .order_by(attempts.c.number)
    )
    found: Sittings = defaultdict(list)
    with book.school.database.read() as connection:
        for sitting in map(Sitting._make, connection.execute(listed).all()):
            found[sitting.student_id, sitting.quiz_id].append(sitting)
    return found


def _that_count(counting: Counting, theirs: list[Sitting]) -> list[Sitting]:
    if counting == "best":
        return [max(theirs, key=lambda sitting: scores.share((sitting.score, sitting.max_score)))]
    return theirs[-1:] if counting == "last" else theirs


def _items(school: School, sittings: Sequence[Sitting]) -> dict[int, list[Answered]]:
    """By attempt. One that was erased a moment ago has none."""
    ids = [sitting.id for sitting in sittings]
    states = select(attempts.c.id, attempts.c.scheme, as_document(attempts.c.progress)).where(
        attempts.c.id.in_(ids)
    )
    place = attempt_items.c.attempt_id, attempt_items.c.position
    frozen = select(*place, as_document(attempt_items.c.item)).where(place[0].in_(ids))
    found: dict[int, list[Answered]] = {attempt_id: [] for attempt_id in ids}
    with school.database.read() as connection:
        stored = connection.execute(states).all()
        outlines = {
            (attempt_id, position): _decode_outline(item)
            for attempt_id, position, item in connection.execute(frozen)
        }
    for attempt_id, scheme, progress in stored:
        pairs = zip(decode_scheme(scheme).slots, decode_progress(progress), strict=True)
        found[attempt_id] = [
            Answered(position, outlines[attempt_id, position], slot, state)
            for position, (slot, state) in enumerate(pairs, start=1)
            if (attempt_id, position) in outlines
        ]
    return found
