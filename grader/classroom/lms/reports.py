"""What the LMS should be told of a student's score, if anything yet."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, select

from grader.classroom import attempts, scores, windows
from grader.classroom.practice import streaks
from grader.classroom.quizzes import Quiz
from grader.classroom.reviewing import StudentView
from grader.storage.tables import quizzes as tables


@dataclass(frozen=True)
class Report:
    score: float | None
    max_score: float | None
    completed: bool


@dataclass(frozen=True)
class Hold:
    state: Literal["unreleased", "waiting"]  # the first ends with the quiz's release
    reason: str


CLEARED = Report(None, None, completed=False)  # takes back what was sent before
EXCUSED = Hold("waiting", "The student is excused.")
UNRELEASED = Hold("unreleased", "Students may not see this quiz's marks yet.")
UNFINISHED = Hold("waiting", "The student is still working.")
WORTHLESS = Hold("waiting", "The quiz is worth no points.")
UNMATCHED = Hold("waiting", "The student is not matched with anyone in the LMS.")


def prepare(
    connection: Connection, quiz: Quiz, student_id: int, now: datetime, *, sent_before: bool
) -> Report | Hold:
    """An open attempt counts once it has earned something, so a mere start never reads as 0."""
    if windows.load(connection, quiz, student_id).extension.excused:
        return CLEARED if sent_before else EXCUSED
    theirs = attempts.ATTEMPTS.where(
        tables.attempts.c.quiz_id == quiz.id, tables.attempts.c.student_id == student_id
    )
    made = list(
        map(attempts.from_row, connection.execute(theirs.order_by(tables.attempts.c.number)))
    )
    if not all(StudentView(attempt, now).shows_marks for attempt in made):
        return UNFINISHED if quiz.is_released(now) else UNRELEASED
    if counting := [attempt for attempt in made if attempt.finished_at or attempt.score]:
        marks = [(attempt.score, attempt.max_score) for attempt in counting]
        score, max_score = scores.counted(quiz.plan.counting, marks)
        completed = any(attempt.finished_at for attempt in counting)
    else:  # just begun, or mastery homework, which has no attempts
        stored = select(tables.scores).filter_by(quiz_id=quiz.id, student_id=student_id)
        row = connection.execute(stored).first()
        if row is None or not (row.score or sent_before):
            return UNFINISHED
        score, max_score, completed = row.score, row.max_score, row.score >= row.max_score
        if quiz.plan.mastery_streak and not completed:  # a late penalty keeps it below the most
            completed = streaks.is_complete(
                quiz.plan, streaks.load(connection, quiz.id, student_id)
            )
    return Report(score, max_score, completed) if max_score else WORTHLESS
