"""A student's score on a quiz, written in the same transaction as whatever changed it."""

from collections.abc import Sequence
from datetime import datetime
from statistics import fmean

from sqlalchemy import Connection, bindparam, select, true, update

from grader.classroom.plans import Counting
from grader.classroom.progress import SCORE_DECIMALS
from grader.classroom.quizzes import Quiz
from grader.storage.database import upsert
from grader.storage.tables.quizzes import attempts, scores

_THEIRS = (scores.c.quiz_id == bindparam("quiz"), scores.c.student_id == bindparam("student"))
_SET = update(scores).where(*_THEIRS).values(unreported=true(), unsent=true())
_HOLD = select(scores.c.score).where(*_THEIRS).with_for_update(key_share=True)
_ATTEMPTS = (
    select(attempts.c.score, attempts.c.max_score)
    .where(attempts.c.quiz_id == bindparam("quiz"), attempts.c.student_id == bindparam("student"))
    .order_by(attempts.c.number)
)


def begin(connection: Connection, quiz: Quiz, student_id: int, now: datetime) -> None:
    """Give a student who has started a score of 0, unless they have one."""
    zero = {
        "quiz_id": quiz.id,
        "student_id": student_id,
        "score": 0,
        "max_score": quiz.plan.max_score,
        "updated_at": now,
        "unreported": True,
        "unsent": True,
    }
    connection.execute(upsert(connection.dialect.name, scores).on_conflict_do_nothing(), zero)


def set_score(
    connection: Connection,
    quiz_id: int,
    student_id: int,
    score: float,
    max_score: float,
    now: datetime,
) -> None:
    values = {"score": score, "max_score": max_score, "updated_at": now}
    connection.execute(_SET, {"quiz": quiz_id, "student": student_id, **values})


def combine_attempts(connection: Connection, quiz: Quiz, student_id: int, now: datetime) -> None:
    theirs = {"quiz": quiz.id, "student": student_id}
    # Held first, so that changes to two of their attempts cannot each miss the other.
    connection.execute(_HOLD, theirs)
    marks = [(score, most) for score, most in connection.execute(_ATTEMPTS, theirs)]
    set_score(connection, quiz.id, student_id, *counted(quiz.plan.counting, marks), now)


def recount(connection: Connection, quiz: Quiz, now: datetime) -> None:
    """After a change to which attempt counts."""
    repeaters = select(attempts.c.student_id).filter_by(quiz_id=quiz.id, number=2)
    for student_id in connection.scalars(repeaters).all():
        combine_attempts(connection, quiz, student_id, now)


def counted(counting: Counting, marks: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """The (score, max_score) that counts. Attempts are compared by share, as maxima can differ."""
    if counting == "best":
        return max(marks, key=share)
    if counting == "last":
        return marks[-1]
    most = marks[-1][1]
    return round(fmean(map(share, marks)) * most, SCORE_DECIMALS), most


def share(mark: tuple[float, float]) -> float:
    score, most = mark
    return score / most if most else 0
