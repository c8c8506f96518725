"""A student's quizzes: what is open, what they have done and the scores that they may see."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from itertools import starmap
from typing import Literal

from sqlalchemy import select

from grader.classroom import attempts, finishing, quizzes, starting, windows
from grader.classroom.access import Actor
from grader.classroom.errors import Forbidden, NotFound
from grader.classroom.practice import streaks
from grader.classroom.reviewing import StudentView
from grader.classroom.school import School
from grader.classroom.windows import Window
from grader.storage.tables import quizzes as tables

Stage = Literal["upcoming", "open", "started", "done", "missed", "excused"]


@dataclass(frozen=True)
class Assignment:
    window: Window
    attempts: list[StudentView]
    score: tuple[float, float] | None  # with the most that it could be; None while kept back
    refusal: str | None  # why a new attempt cannot start now
    now: datetime
    is_mastered: bool

    @property
    def open_attempt(self) -> StudentView | None:
        return next((view for view in self.attempts if view.is_open), None)

    @property
    def has_closed(self) -> bool:
        return self.window.closes_at is not None and self.now > self.window.closes_at

    @property
    def stage(self) -> Stage:
        plan = self.window.quiz.plan
        if self.open_attempt:
            return "started"
        if self.window.extension.excused:
            return "excused"
        if plan.opens_at and self.now < plan.opens_at:
            return "upcoming"
        if not plan.mastery_streak and self.attempts:
            return "done"
        if self.score and (self.has_closed or self.is_mastered):
            return "done"
        return "missed" if self.has_closed else "open"


def assignments(school: School, actor: Actor, quiz_id: int | None = None) -> list[Assignment]:
    if actor.student_id is None or actor.course_id is None or actor.attempt_ids is not None:
        raise Forbidden("Sign in with your personal code to see your quizzes.")
    finishing.close_overdue(school, actor.course_id)
    now = school.now()
    their_attempts = attempts.ATTEMPTS.where(tables.attempts.c.student_id == actor.student_id)
    their_scores = select(tables.scores).where(tables.scores.c.student_id == actor.student_id)
    their_extensions = select(tables.extensions.c.quiz_id).filter_by(student_id=actor.student_id)
    listed = quizzes.QUIZZES.filter_by(course_id=actor.course_id).order_by(tables.quizzes.c.id)
    if quiz_id is not None:
        their_attempts = their_attempts.where(tables.attempts.c.quiz_id == quiz_id)
        listed = listed.filter_by(id=quiz_id)
    views = defaultdict(list)
    with school.database.read() as connection:
        for row in connection.execute(their_attempts.order_by(tables.attempts.c.number)):
            attempt = attempts.from_row(row)
            views[attempt.quiz.id].append(StudentView(attempt, now))
        scores = {r.quiz_id: (r.score, r.max_score) for r in connection.execute(their_scores)}
        extended = set(connection.scalars(their_extensions))
        open_to_them = [
            windows.load(connection, quiz, actor.student_id)
            if quiz.id in extended
            else Window(quiz)
            for quiz in starmap(quizzes.Quiz, connection.execute(listed).all())
        ]
        mastered = {
            quiz.id
            for quiz in (window.quiz for window in open_to_them)
            if quiz.plan.mastery_streak
            and streaks.is_complete(quiz.plan, streaks.load(connection, quiz.id, actor.student_id))
        }
    return [
        Assignment(
            window,
            (theirs := views[window.quiz.id]),
            scores.get(window.quiz.id) if all(view.shows_marks for view in theirs) else None,
            starting.refusal(window, len(theirs), now),
            now,
            window.quiz.id in mastered,
        )
        for window in open_to_them
    ]


def assignment(school: School, actor: Actor, quiz_id: int) -> Assignment:
    if found := assignments(school, actor, quiz_id):
        return found[0]
    raise NotFound("quiz")
