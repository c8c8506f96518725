"""Quizzes for a copied LMS course, whose links still name the quizzes of the original.

An instructor can type any id into a link, so naming a quiz earns nothing. They get a copy only of
a course that they teach, or whose teacher gave them a code.
"""

from dataclasses import replace

from sqlalchemy import Connection, select

from grader.classroom import copying, quizzes, setting
from grader.classroom.access import Actor, Need, reach
from grader.classroom.errors import NotFound
from grader.classroom.lms import contexts
from grader.classroom.questions import editing
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.storage.database import upsert
from grader.storage.tables import quizzes as tables
from grader.storage.tables.lms import contexts as context_rows
from grader.storage.tables.lms import quiz_copies


def resolve(connection: Connection, course_id: int, named_id: int) -> int | None:
    """The quiz of this course that a link means."""
    own = select(tables.quizzes.c.id).filter_by(id=named_id, course_id=course_id)
    copied = select(quiz_copies.c.quiz_id).filter_by(named_id=named_id, course_id=course_id)
    quiz_id: int | None = connection.scalar(own) or connection.scalar(copied)
    return quiz_id


def original(
    school: School, actor: Actor, named_id: int, ancestors: tuple[str, ...] = ()
) -> Quiz | None:
    """The version of a named quiz that this teacher may copy, from the nearest ancestor."""
    copies = select(quiz_copies.c.quiz_id).filter_by(named_id=named_id)
    versions = (
        select(tables.quizzes.c.id, tables.quizzes.c.course_id, context_rows.c.lms_id)
        .outerjoin(context_rows, context_rows.c.course_id == tables.quizzes.c.course_id)
        .where((tables.quizzes.c.id == named_id) | tables.quizzes.c.id.in_(copies))
        .order_by(tables.quizzes.c.id)
    )
    distances = {lms_id: distance for distance, lms_id in enumerate(ancestors)}
    with school.database.read() as connection:
        theirs = [
            row
            for row in connection.execute(versions).all()
            if (reach(connection, _at_large(actor), row.course_id) or 0) >= Need.EDIT
        ]
        if not theirs:
            return None
        nearest = min(theirs, key=lambda row: distances.get(row.lms_id, len(ancestors)))
        return quizzes.load(connection, nearest.id)


def copy_named(school: School, teacher: Actor, course_id: int, named_id: int) -> int:
    """Copy the one quiz that a link names. For a teacher in person, not for their token."""
    contexts.of_course(school, teacher, course_id, Need.EDIT)
    quiz = original(school, teacher, named_id)
    if quiz is None:
        raise NotFound("quiz among your courses")
    return _copy(school, _at_large(teacher), quiz, course_id)


def copy_all(school: School, actor: Actor, from_course_id: int, to_course_id: int) -> None:
    editing.copy_all(school, actor, from_course_id, to_course_id)
    for quiz in quizzes.in_course(school, actor, from_course_id):
        _copy(school, actor, quiz, to_course_id)


def _copy(school: School, actor: Actor, quiz: Quiz, course_id: int) -> int:
    """Dates are kept: cleared, they would open next term's quizzes at once."""
    with school.database.read() as connection:
        if done := resolve(connection, course_id, quiz.id):
            return done
    copy = copying.copy_quiz(school, actor, quiz.id, course_id, shift_days=0)
    with school.database.write() as connection:
        earlier = connection.scalars(select(quiz_copies.c.named_id).filter_by(quiz_id=quiz.id))
        names = [
            {"named_id": named_id, "course_id": course_id, "quiz_id": copy.id}
            for named_id in (quiz.id, *earlier)
        ]
        noted = upsert(connection.dialect.name, quiz_copies).on_conflict_do_nothing()
        connection.execute(noted, names)
        winner = resolve(connection, course_id, quiz.id) or copy.id
        if winner != copy.id:  # another tab copied it meanwhile
            setting.remove(school, actor, copy.id)
    return winner


def _at_large(teacher: Actor) -> Actor:
    return replace(teacher, course_id=None)
