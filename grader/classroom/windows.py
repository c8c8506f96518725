"""When a quiz is open to one student, given their extension."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import Field
from sqlalchemy import Connection, bindparam, select

from grader.classroom.fields import Input, Moment
from grader.classroom.plans import MAX_TIME_S
from grader.classroom.quizzes import Quiz
from grader.storage.tables.quizzes import extensions

GRACE = timedelta(seconds=30)


class Extension(Input):
    extra_time_s: int = Field(0, ge=0, le=MAX_TIME_S)
    extra_attempts: int = Field(0, ge=0, le=100)
    due_at: Moment | None = None
    closes_at: Moment | None = None
    excused: bool = False


NO_EXTENSION = Extension()


@dataclass(frozen=True)
class Window:
    quiz: Quiz
    extension: Extension = NO_EXTENSION

    @property
    def extra_time(self) -> timedelta:
        return timedelta(seconds=self.quiz.extra_time_s + self.extension.extra_time_s)

    @property
    def due_at(self) -> datetime | None:
        return self._extended(self.quiz.plan.due_at, self.extension.due_at)

    @property
    def closes_at(self) -> datetime | None:
        """Extra time and a later due time move the close too, so it never cuts them short."""
        granted = filter(None, (self.extension.closes_at, self.extension.due_at))
        return self._extended(self.quiz.plan.closes_at, max(granted, default=None))

    @property
    def attempts(self) -> int:
        return self.quiz.plan.attempts + self.extension.extra_attempts

    def deadlines(
        self, started_at: datetime, time_limit_s: int | None
    ) -> dict[str, datetime | None]:
        """An attempt's `ends_at` and `expires_at`. Only a race against a time limit has grace."""
        if time_limit_s is None:
            return {"ends_at": self.closes_at, "expires_at": self.closes_at}
        limit = started_at + timedelta(seconds=time_limit_s) + self.extra_time
        ends_at = min(limit, self.closes_at or limit)
        return {"ends_at": ends_at, "expires_at": ends_at + GRACE}

    def _extended(self, usual: datetime | None, granted: datetime | None) -> datetime | None:
        return usual and max(usual, granted or usual) + self.extra_time


_EXTENSIONS = select(extensions).where(extensions.c.quiz_id == bindparam("quiz"))
_ONE_STUDENT = _EXTENSIONS.where(extensions.c.student_id == bindparam("student"))


def load_extensions(
    connection: Connection, quiz_id: int, student_id: int | None = None
) -> dict[int, Extension]:
    """By student: everyone's, or one student's."""
    wanted = _EXTENSIONS if student_id is None else _ONE_STUDENT
    rows = connection.execute(wanted, {"quiz": quiz_id, "student": student_id}).mappings()
    return {
        row["student_id"]: Extension(**{name: row[name] for name in Extension.model_fields})
        for row in rows
    }


def by_student(
    connection: Connection, quiz: Quiz, student_id: int | None = None
) -> defaultdict[int, Window]:
    """Everyone's, or one student's. Whoever has no extension gets the quiz's own."""
    granted = load_extensions(connection, quiz.id, student_id)
    extended = {student: Window(quiz, extension) for student, extension in granted.items()}
    return defaultdict(lambda: Window(quiz), extended)


def load(connection: Connection, quiz: Quiz, student_id: int) -> Window:
    return by_student(connection, quiz, student_id)[student_id]
