"""The feed of changed scores, which misses none.

A score is stamped before its transaction commits, so a reader can pass that time without seeing
it. Each change is therefore also marked `unreported`. The next reader moves any such stamp past
every `as_of` handed out so far, which holds whatever the order of commits or the servers' clocks.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sqlalchemy import case, func, literal, select, tuple_, update

from grader.classroom import finishing
from grader.classroom.access import Actor, Need, require_course
from grader.classroom.school import School
from grader.storage.tables.columns import Time
from grader.storage.tables.people import courses, students
from grader.storage.tables.quizzes import quizzes, scores

TICK = timedelta(microseconds=1)
BEGINNING = datetime(1971, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Score:
    student: str
    student_id: int
    quiz: int
    score: float
    max_score: float
    updated_at: datetime


def checkpoint(school: School, actor: Actor, course_id: int) -> datetime:
    """A time after which every change that a read from now on misses will be stamped."""
    with school.database.read() as connection:
        require_course(connection, actor, course_id, Need.VIEW)
    finishing.close_overdue(school, course_id)
    in_course = scores.c.quiz_id.in_(select(quizzes.c.id).filter_by(course_id=course_id))
    last = select(courses.c.scores_as_of).filter_by(id=course_id).with_for_update(key_share=True)
    with school.database.write() as connection:
        earliest = (connection.scalar(last) or BEGINNING) + TICK
        stamp = case(
            (scores.c.updated_at >= earliest, scores.c.updated_at), else_=literal(earliest, Time)
        )
        connection.execute(
            update(scores)
            .where(in_course, scores.c.unreported)
            .values(unreported=False, updated_at=stamp)
        )
        newest = connection.scalar(select(func.max(scores.c.updated_at)).where(in_course))
        as_of: datetime = max(school.now(), earliest, newest or earliest)
        connection.execute(update(courses).filter_by(id=course_id).values(scores_as_of=as_of))
    return as_of


def changed(
    school: School,
    actor: Actor,
    course_id: int,
    since: datetime | None,
    after: tuple[int, int],
    limit: int,
    *,
    quiz_id: int | None = None,
    section: str | None = None,
) -> list[Score]:
    """In order of quiz and student, beyond the pair of ids `after`."""
    place = (scores.c.quiz_id, scores.c.student_id)
    wanted = (
        select(students.c.external_id, scores.c.student_id, scores.c.quiz_id)
        .add_columns(scores.c.score, scores.c.max_score, scores.c.updated_at)
        .join_from(scores, students)
        .where(scores.c.quiz_id.in_(select(quizzes.c.id).filter_by(course_id=course_id)))
        .where(tuple_(*place) > after, scores.c.updated_at > (since or BEGINNING))
        .order_by(*place)
        .limit(limit)
    )
    if quiz_id is not None:
        wanted = wanted.where(scores.c.quiz_id == quiz_id)
    if section is not None:
        wanted = wanted.where(students.c.section == section)
    with school.database.read() as connection:
        require_course(connection, actor, course_id, Need.VIEW)
        return [Score(*row) for row in connection.execute(wanted)]
