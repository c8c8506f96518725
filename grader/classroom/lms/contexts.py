"""The tie between a course in an LMS, which LTI calls a context, and a course here."""

from dataclasses import dataclass, fields
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from grader.classroom import audit
from grader.classroom.access import Actor, Need, Role, require_course
from grader.classroom.audit import Subject
from grader.classroom.errors import Refused
from grader.classroom.school import School
from grader.storage.tables.lms import contexts, platforms
from grader.storage.tables.people import courses, staff
from grader.storage.tables.quizzes import quizzes


@dataclass(frozen=True)
class Context:
    id: int
    platform_id: int
    deployment_id: str
    lms_id: str
    course_id: int
    title: str
    members_url: str | None
    sync_due_at: datetime | None
    sync_withdraws: bool
    synced_at: datetime | None
    sync_fault: str | None
    issuer: str


_CONTEXTS = select(
    *(contexts.c[field.name] for field in fields(Context)[:-1]), platforms.c.issuer
).join_from(contexts, platforms)


def find(
    connection: Connection, *conditions: ColumnElement[bool], lock: bool = False
) -> Context | None:
    """Whatever enrols people holds the context's row, so that nobody is enrolled twice."""
    wanted = _CONTEXTS.where(*conditions)
    locked = wanted.with_for_update(of=contexts, key_share=True)
    row = connection.execute(locked if lock else wanted).first()
    return Context(**row._mapping) if row else None


def of_course(
    school: School, actor: Actor, course_id: int, need: Need = Need.VIEW
) -> Context | None:
    with school.database.read() as connection:
        require_course(connection, actor, course_id, need)
        return find(connection, contexts.c.course_id == course_id)


def hold(connection: Connection, actor: Actor, course_id: int, need: Need) -> Context:
    require_course(connection, actor, course_id, need)
    if context := find(connection, contexts.c.course_id == course_id, lock=True):
        return context
    raise Refused("This course is not tied to a course in an LMS.")


def tie(school: School, actor: Actor, course_id: int, **names: object) -> Context:
    """Tie a context, given by `names`, to a course that the actor has shown a right to."""
    with school.database.write() as connection:
        connection.execute(insert(contexts), {"course_id": course_id, **names})
        connection.execute(update(courses).filter_by(id=course_id), {"claimable": False})
        seat(connection, course_id, actor, "teacher")
        summary = f"Tied the course to “{names['title']}” in the LMS."
        audit.record(school, actor, Subject(course_id), summary)
        return hold(connection, actor, course_id, Need.VIEW)


def move(school: School, actor: Actor, context: Context, course_id: int) -> Context:
    """Tie a context to another course instead."""
    names = ("platform_id", "deployment_id", "lms_id", "title", "members_url")
    with school.database.write() as connection:
        connection.execute(delete(contexts).filter_by(id=context.id))
        return tie(school, actor, course_id, **{name: getattr(context, name) for name in names})


def untie(school: School, actor: Actor, course_id: int) -> None:
    """Students and scores stay. Launches stop reaching them, and scores stop going back."""
    with school.database.write() as connection:
        context = hold(connection, actor, course_id, Need.OWN)
        connection.execute(delete(contexts).filter_by(id=context.id))
        summary = f"Untied the course from “{context.title}” in the LMS."
        audit.record(school, actor, Subject(course_id), summary)


def seat(connection: Connection, course_id: int, actor: Actor, role: Role) -> None:
    """Give a teacher the role that the LMS gives them. A course with no owner gains one."""
    owners = select(staff.c.teacher_id).filter_by(course_id=course_id, role="owner")
    owner_ids = connection.scalars(owners).all()
    if role == "teacher" and (not owner_ids or actor.teacher_id in owner_ids):
        role = "owner"
    theirs = {"course_id": course_id, "teacher_id": actor.teacher_id}
    if not connection.execute(update(staff).filter_by(**theirs), {"role": role}).rowcount:
        connection.execute(insert(staff), {**theirs, "role": role})


def has_quizzes(connection: Connection, course_id: int) -> bool:
    return bool(connection.scalar(select(quizzes.c.id).filter_by(course_id=course_id).limit(1)))
