"""The layouts that people and scripts read. Each yields its headings, and then its rows."""

from collections.abc import Iterator
from datetime import datetime

from grader.classroom.progress import PartProgress
from grader.classroom.reports import work
from grader.classroom.reports.gradebook import Cell, Gradebook
from grader.classroom.reports.work import Answered
from grader.classroom.students import Student
from grader.classroom.wording import points
from grader.exchange.xlsx import Row

EXCUSED = "EX"
DECIMALS = 4

_WHO = ("student", "name", "email", "section")
_OF_PART = ("item", "family", "part", "answer", "key", "verdict", "mistake", "score", "max_score")


def score_list(book: Gradebook, since: datetime | None) -> Iterator[Row]:
    """A row for each student and quiz; with `since`, for each score that has changed."""
    yield *_WHO, "quiz", "quiz_title", "score", "max_score"
    for line in book.every_line():
        who = _who(line.student)
        for cell in line.cells:
            if since is None or (cell.updated_at and cell.updated_at > since):
                yield *who, cell.column.quiz.id, cell.column.title, cell.score, cell.max_score


def gradebook(book: Gradebook) -> Iterator[Row]:
    titles = (f"{column.title} (out of {points(column.max_score)})" for column in book.columns)
    yield *_WHO, *titles, "total", "max_total", "percent"
    for line in book.every_line():
        marks = (EXCUSED if cell.excused else rounded(cell.points) for cell in line.cells)
        percent = None if (share := line.share) is None else round(100 * share, 2)
        yield *_who(line.student), *marks, *map(rounded, line.totals), percent


def parts(book: Gradebook) -> Iterator[Row]:
    """A row for each part of each attempt that counts, or one for a quiz that has none."""
    yield *_WHO, "quiz", "quiz_title", "attempt", *_OF_PART
    numbers = {
        (column.quiz.id, entry.id): number
        for column in book.columns
        for number, entry in enumerate(column.quiz.plan.items, start=1)
    }
    for student, cell, attempts in work.in_gradebook(book, only_counting=True):
        quiz_id = cell.column.quiz.id
        whose = *_who(student), quiz_id, cell.column.title
        if cell.excused or not attempts:
            yield *whose, *_without_parts(cell)
            continue
        for sitting, items in attempts:
            numbered = [(numbers.get((quiz_id, each.slot.entry)), each) for each in items]
            for number, answered in sorted(numbered, key=lambda pair: pair[0] or 0):
                for row in _part_rows(answered):
                    yield *whose, sitting.number, number, *row


def rounded(amount: float | None) -> float | None:
    """A whole number loses its point."""
    if amount is None:
        return None
    nearest = round(amount, DECIMALS)
    return int(nearest) if nearest == int(nearest) else nearest


def _who(student: Student) -> Row:
    return student.external_id, student.name, student.email, student.section


def _without_parts(cell: Cell) -> Row:
    verdict = "excused" if cell.excused else None if cell.updated_at else "not started"
    known = {"verdict": verdict, "score": rounded(cell.score), "max_score": rounded(cell.max_score)}
    return [known.get(heading) for heading in ("attempt", *_OF_PART)]


def _part_rows(answered: Answered) -> Iterator[Row]:
    _, item, slot, progress = answered
    worth = answered.worth / slot.parts
    most = rounded(worth)
    for part in item.parts:
        state = progress.of(part.id)
        verdict = "dropped" if slot.dropped else _outcome(state)
        mistakes = ", ".join(state.mistakes) or None
        score = most if state.earned == 1 else rounded(state.earned * worth)
        yield item.family, part.id, state.typed, part.key or None, verdict, mistakes, score, most


def _outcome(state: PartProgress) -> str:
    if state.override is not None:
        return "marked by hand"
    if state.result is None:
        return "unanswered"
    if state.result.verdict == "saved":
        return "to mark"
    return "follow-through" if state.result.follow_through else state.result.verdict
