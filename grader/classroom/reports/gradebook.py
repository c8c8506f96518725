"""A course's scores, student by quiz, read a few students at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select

from grader.classroom import courses, finishing, quizzes
from grader.classroom.access import Actor, Need
from grader.classroom.courses import Course
from grader.classroom.errors import NotFound
from grader.classroom.people import directory
from grader.classroom.people.directory import Listing, Search
from grader.classroom.people.matching import Person
from grader.classroom.progress import SCORE_DECIMALS
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.classroom.students import Student
from grader.storage.tables.people import students
from grader.storage.tables.quizzes import extensions, scores

BATCH = 100  # students


@dataclass(frozen=True, slots=True)
class Column:
    quiz: Quiz
    title: str
    max_score: float
    missing_score: float | None  # for a student who has not started


class Cell(NamedTuple):
    column: Column
    score: float | None  # None if they are excused, or have not started and that counts as nothing
    max_score: float | None  # of the quiz as they sat it
    excused: bool = False
    updated_at: datetime | None = None  # None unless they have started

    @property
    def points(self) -> float | None:
        """The same share of the column's maximum, which an edit can have moved since they sat."""
        if self.score is None or self.max_score == self.column.max_score:
            return self.score
        return self.score * self.column.max_score / self.max_score if self.max_score else None


@dataclass(frozen=True, slots=True)
class Line:
    student: Student
    cells: list[Cell]

    @property
    def totals(self) -> tuple[float | None, float | None]:
        """Their points, and the most that they could be, over the quizzes that count for them."""
        counting = [(p, c.column.max_score) for c in self.cells if (p := c.points) is not None]
        if not counting:
            return None, None
        return sum(points for points, _ in counting), sum(most for _, most in counting)

    @property
    def share(self) -> float | None:
        total, most = self.totals
        return total / most if most and total is not None else None


@dataclass(frozen=True)
class Gradebook:
    """Whoever holds one has been allowed to see it."""

    school: School
    course: Course
    quizzes: list[Quiz]  # all of the course's, whichever are selected
    columns: list[Column]
    listing: Listing

    def lines(self, chosen: Sequence[Student]) -> list[Line]:
        student_ids = [student.id for student in chosen]
        marks = select(
            scores.c.student_id,
            scores.c.quiz_id,
            scores.c.score,
            scores.c.max_score,
            scores.c.updated_at,
        ).where(scores.c.student_id.in_(student_ids))
        excuses = select(extensions.c.student_id, extensions.c.quiz_id).where(
            extensions.c.student_id.in_(student_ids), extensions.c.excused
        )
        columns = {column.quiz.id: column for column in self.columns}
        if len(columns) < len(self.quizzes):
            marks = marks.where(scores.c.quiz_id.in_(columns))
        unstarted = {key: Cell(c, c.missing_score, c.max_score) for key, c in columns.items()}
        cells = {student_id: unstarted.copy() for student_id in student_ids}
        with self.school.database.read() as connection:
            for student_id, quiz_id, score, most, at in connection.execute(marks).all():
                if column := columns.get(quiz_id):
                    cells[student_id][quiz_id] = Cell(column, score, most, updated_at=at)
            for student_id, quiz_id in connection.execute(excuses):
                if cell := cells[student_id].get(quiz_id):
                    cells[student_id][quiz_id] = Cell(
                        cell.column, None, None, excused=True, updated_at=cell.updated_at
                    )
        return [Line(student, list(cells[student.id].values())) for student in chosen]

    def every_line(self) -> Iterator[Line]:
        """No connection is held between batches, so a slow download keeps nobody waiting."""
        found = self.listing.found
        for start in range(0, len(found), BATCH):
            yield from self.lines(found[start : start + BATCH])

    def enrolment(self) -> dict[int, tuple[Person, bool]]:
        """Everyone in the course, selected or not, and whether they joined by themselves."""
        listed = select(
            students.c.id,
            students.c.self_joined,
            students.c.external_id,
            students.c.name,
            students.c.email,
            students.c.section,
            students.c.roster_fields,
        ).filter_by(course_id=self.course.id)
        with self.school.database.read() as connection:
            rows = connection.execute(listed)
            return {student: (Person(*stored), joined) for student, joined, *stored in rows}


def load(
    school: School, actor: Actor, course_id: int, search: Search, quiz_id: int | None = None
) -> Gradebook:
    course = courses.get(school, actor, course_id, Need.VIEW)
    made = quizzes.in_course(school, actor, course_id)
    chosen = [quiz for quiz in made if quiz_id in (None, quiz.id)]
    if quiz_id is not None and not chosen:
        raise NotFound("quiz in this course")
    finishing.close_overdue(school, course_id)
    columns = [_column(course, quiz, school.now()) for quiz in chosen]
    listing = directory.search(school, actor, course_id, search)
    return Gradebook(school, course, made, columns, listing)


def _column(course: Course, quiz: Quiz, now: datetime) -> Column:
    """Work cannot be missing before it has been set."""
    plan = quiz.plan
    has_opened = plan.opens_at is None or now >= plan.opens_at
    missing_score = 0 if course.missing_is_zero and has_opened else None
    return Column(quiz, plan.title, round(plan.max_score, SCORE_DECIMALS), missing_score)
