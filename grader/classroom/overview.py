"""Courses and quizzes at a glance, as a teacher's lists show them."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, Select, Table, func, select

from grader.classroom import courses, finishing, quizzes
from grader.classroom.access import Actor
from grader.classroom.courses import Course
from grader.classroom.practice import homework
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.storage.tables import quizzes as tables
from grader.storage.tables.people import students

State = Literal["scheduled", "open", "overdue", "extended", "closed"]


@dataclass(frozen=True)
class CourseSummary:
    course: Course
    students: int
    quizzes: int


@dataclass(frozen=True)
class QuizSummary:
    quiz: Quiz
    state: State
    started: int
    finished: int  # those in no attempt now; of mastery homework, those who have done it all
    open_flags: int


@dataclass(frozen=True)
class Overview:
    students: int
    quizzes: list[QuizSummary]


def of_courses(school: School, actor: Actor) -> list[CourseSummary]:
    """Newest first."""
    taught = courses.of(school, actor)
    ids = [course.id for course in taught]
    with school.database.read() as connection:
        enrolled = _counts(connection, _per_course(students, ids).where(~students.c.withdrawn))
        made = _counts(connection, _per_course(tables.quizzes, ids))
    return [
        CourseSummary(course, enrolled.get(course.id, 0), made.get(course.id, 0))
        for course in reversed(taught)
    ]


def of_course(school: School, actor: Actor, course_id: int) -> Overview:
    made = quizzes.in_course(school, actor, course_id)
    finishing.close_overdue(school, course_id)
    enrolled = _per_course(students, [course_id]).where(~students.c.withdrawn)
    scored = _per_quiz(tables.scores, course_id)
    in_attempt = _per_quiz(tables.attempts, course_id).filter(
        tables.attempts.c.finished_at.is_(None)
    )
    # From the flags, which are few, and not from the course's attempts.
    quiz_of = select(tables.attempts.c.quiz_id).filter_by(id=tables.flags.c.attempt_id)
    flagged = select(quiz_of.scalar_subquery()).where(tables.flags.c.resolved_at.is_(None))
    with school.database.read() as connection:
        open_flags = Counter(connection.scalars(flagged))
        class_size = _counts(connection, enrolled).get(course_id, 0)
        working = _counts(connection, in_attempt)
        started = _counts(connection, scored)
    for quiz in made:
        if quiz.plan.mastery_streak:
            everyone = homework.of_class(school, actor, quiz.id)
            working[quiz.id] = sum(each.is_unfinished for _, each in everyone)
    now = school.now()
    summaries = [
        QuizSummary(
            quiz,
            _state(quiz, now),
            started=started.get(quiz.id, 0),
            finished=started.get(quiz.id, 0) - working.get(quiz.id, 0),
            open_flags=open_flags[quiz.id],
        )
        for quiz in made
    ]
    return Overview(class_size, summaries)


def _state(quiz: Quiz, now: datetime) -> State:
    plan = quiz.plan
    if plan.opens_at and now < plan.opens_at:
        return "scheduled"
    if plan.closes_at and now > plan.closes_at:
        return "extended" if quiz.last_end_at and now <= quiz.last_end_at else "closed"
    return "overdue" if plan.due_at and now > plan.due_at else "open"


def _per_course(table: Table, course_ids: list[int]) -> Select[int, int]:
    course = table.c.course_id
    return select(course, func.count()).where(course.in_(course_ids)).group_by(course)


def _per_quiz(table: Table, course_id: int) -> Select[int, int]:
    return (
        select(table.c.quiz_id, func.count())
        .join(students, students.c.id == table.c.student_id)
        .where(students.c.course_id == course_id, ~students.c.withdrawn)
        .group_by(table.c.quiz_id)
    )


def _counts(connection: Connection, counted: Select[int, int]) -> dict[int, int]:
    return {row[0]: row[1] for row in connection.execute(counted)}
