"""Who may practise, and when. Practice would solve an exam's items."""

from sqlalchemy import Connection, bindparam, select

from grader.classroom import closures
from grader.classroom.access import Actor
from grader.classroom.attempts import decode_scheme
from grader.classroom.errors import Forbidden
from grader.classroom.school import School
from grader.storage.tables.people import students
from grader.storage.tables.quizzes import attempts

_OPEN_ATTEMPTS = select(attempts.c.scheme).where(
    attempts.c.student_id == bindparam("student"),
    attempts.c.finished_at.is_(None),
    attempts.c.expires_at >= bindparam("now"),  # every exam has an end
)
_HOLD = (
    select(students.c.id)
    .where(students.c.id == bindparam("student"))
    .with_for_update(key_share=True)
)


def student_id_of(actor: Actor) -> int:
    if actor.student_id is None or actor.attempt_ids is not None:
        raise Forbidden("Sign in with your personal code to practise.")
    return actor.student_id


def admit(school: School, actor: Actor) -> int:
    """The id of a student who may practise now."""
    student_id = student_id_of(actor)
    if reason := closure(school, student_id):
        raise Forbidden(reason)
    return student_id


def closure(school: School, student_id: int) -> str | None:
    """Why practice is closed to a student, if it is."""
    with school.database.read() as connection:
        stored = connection.scalars(_OPEN_ATTEMPTS, {"student": student_id, "now": school.now()})
        schemes = [decode_scheme(text) for text in stored]
    if any(each.time_limit_s or each.rules.feedback == "after-close" for each in schemes):
        return "Practice is closed while you have an exam open. It opens again when you finish."
    if closures.closed_until(school, student_id):
        return "Practice is closed while an exam is on."
    return None


def hold(connection: Connection, student_id: int) -> None:
    """Every change to a student's practice holds their row, so two tabs take turns."""
    connection.execute(_HOLD, {"student": student_id})
