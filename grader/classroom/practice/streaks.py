"""Streaks in mastery homework, and the score that they come to."""

from datetime import datetime

from msgspec import Struct, field, json
from sqlalchemy import Connection, and_, select

from grader.classroom import quizzes, scores, windows
from grader.classroom.attempts import encode
from grader.classroom.plans import Entry, Plan
from grader.classroom.progress import SCORE_DECIMALS
from grader.classroom.windows import Window
from grader.storage.database import upsert
from grader.storage.tables import quizzes as quiz_tables
from grader.storage.tables.practice import streaks


class Credit(Struct):
    """A teacher's decision that an item counts as mastered."""

    given_at: datetime
    reason: str


class Streak(Struct, omit_defaults=True):
    length: int = 0
    answered: int = 0
    # When it first came to 1, 2, 3… so that the score can follow an edit of the plan or the dates.
    reached_at: list[datetime] = field(default_factory=list)
    credit: Credit | None = None

    def note(self, moment: datetime, was_right: bool) -> None:
        self.answered += 1
        self.length = self.length + 1 if was_right else 0
        if self.length > len(self.reached_at):
            self.reached_at.append(moment)

    def absorb(self, other: "Streak") -> None:
        self.length = max(self.length, other.length)
        self.answered += other.answered
        self.credit = self.credit or other.credit
        shorter, longer = sorted((self.reached_at, other.reached_at), key=len)
        self.reached_at = [*map(min, shorter, longer), *longer[len(shorter) :]]

    def mastered_at(self, plan: Plan) -> datetime | None:
        if self.credit:
            return self.credit.given_at
        needed = plan.mastery_streak or 1
        return self.reached_at[needed - 1] if len(self.reached_at) >= needed else None


Streaks = dict[str, Streak]

decode = json.Decoder(Streaks).decode


def key(entry_id: str | None, family: str) -> str:
    """An entry whose family is changed starts again."""
    return f"{entry_id} {family}"


def of_entry(theirs: Streaks, entry: Entry) -> Streak:
    return theirs.get(key(entry.id, entry.family)) or Streak()


def is_late(window: Window, streak: Streak) -> bool:
    mastered_at = None if streak.credit else streak.mastered_at(window.quiz.plan)
    return bool(mastered_at and window.due_at and mastered_at > window.due_at)


def points(window: Window, entry: Entry, streak: Streak) -> float:
    plan = window.quiz.plan
    if entry.dropped or streak.mastered_at(plan) is None:
        return 0
    return entry.points * (1 - plan.late_penalty) if is_late(window, streak) else entry.points


def totals(window: Window, theirs: Streaks) -> tuple[float, float]:
    """The score, and the most that it could be."""
    plan = window.quiz.plan
    score = sum(points(window, entry, of_entry(theirs, entry)) for entry in plan.items)
    return round(score, SCORE_DECIMALS), round(plan.max_score, SCORE_DECIMALS)


def is_complete(plan: Plan, theirs: Streaks) -> bool:
    return all(entry.dropped or of_entry(theirs, entry).mastered_at(plan) for entry in plan.items)


def load(connection: Connection, quiz_id: int, student_id: int) -> Streaks:
    stored = select(streaks.c.progress).filter_by(quiz_id=quiz_id, student_id=student_id)
    return decode(connection.scalar(stored) or "{}")


def load_all(connection: Connection, quiz_id: int) -> dict[int, Streaks]:
    """By student, for those who have started."""
    rows = connection.execute(select(streaks).filter_by(quiz_id=quiz_id))
    return {row.student_id: decode(row.progress) for row in rows}


def store(connection: Connection, quiz_id: int, student_id: int, theirs: Streaks) -> None:
    progress = {"progress": encode(theirs)}
    connection.execute(
        upsert(connection.dialect.name, streaks)
        .values(quiz_id=quiz_id, student_id=student_id, **progress)
        .on_conflict_do_update(index_elements=list(streaks.primary_key), set_=progress)
    )


def rescore(
    connection: Connection, quiz_id: int, now: datetime, student_id: int | None = None
) -> None:
    """Bring one student's score, or everyone's, into line with the plan and dates as they are."""
    scored = quiz_tables.scores.c
    same = and_(scored.quiz_id == streaks.c.quiz_id, scored.student_id == streaks.c.student_id)
    started = select(streaks, scored.score, scored.max_score).where(
        same, streaks.c.quiz_id == quiz_id
    )
    if student_id is not None:
        started = started.where(streaks.c.student_id == student_id)
    window_of = windows.by_student(connection, quizzes.load(connection, quiz_id), student_id)
    for row in connection.execute(started).all():
        marks = totals(window_of[row.student_id], decode(row.progress))
        if marks != (row.score, row.max_score):
            scores.set_score(connection, quiz_id, row.student_id, *marks, now)
