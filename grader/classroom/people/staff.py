"""Who teaches a course, and in which role."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, select, update

from grader.classroom import audit
from grader.classroom.access import Actor, Need, Role, require_course
from grader.classroom.audit import Subject
from grader.classroom.errors import NotFound, Refused
from grader.classroom.fields import Input
from grader.classroom.people import invitations
from grader.classroom.school import School
from grader.classroom.tokens import outlast_memory
from grader.storage.tables.people import staff, teachers
from grader.storage.tables.server import tokens


class Appointment(Input):
    role: Role


@dataclass(frozen=True)
class Member:
    teacher_id: int
    name: str
    email: str | None
    role: Role


_MEMBERS = (
    select(staff.c.teacher_id, teachers.c.name, teachers.c.email, staff.c.role)
    .join_from(staff, teachers)
    .order_by(staff.c.teacher_id)
)


def in_course(school: School, actor: Actor, course_id: int) -> list[Member]:
    with school.database.read() as connection:
        require_course(connection, actor, course_id, Need.VIEW)
        rows = connection.execute(_MEMBERS.where(staff.c.course_id == course_id))
        return [Member(*row) for row in rows]


def set_role(school: School, actor: Actor, course_id: int, teacher_id: int, role: Role) -> None:
    with school.database.write() as connection:
        require_course(connection, actor, course_id, Need.OWN)
        member = _relieve(connection, course_id, teacher_id, stays_owner=role == "owner")
        theirs = update(staff).filter_by(course_id=course_id, teacher_id=teacher_id)
        connection.execute(theirs, {"role": role})
        audit.record(school, actor, Subject(course_id), f"Set {member.name}'s role to {role}.")


def remove(school: School, actor: Actor, course_id: int, teacher_id: int) -> None:
    """An owner can remove anyone, and anyone can leave. Their tokens for the course go too."""
    theirs = {"course_id": course_id, "teacher_id": teacher_id}
    with school.database.write() as connection:
        need = Need.MARK if teacher_id == actor.teacher_id else Need.OWN
        require_course(connection, actor, course_id, need)
        member = _relieve(connection, course_id, teacher_id, stays_owner=False)
        connection.execute(delete(staff).filter_by(**theirs))
        connection.execute(delete(tokens).filter_by(**theirs))
        audit.record(school, actor, Subject(course_id), f"Removed {member.name} from the staff.")
    outlast_memory()


def _relieve(
    connection: Connection, course_id: int, teacher_id: int, *, stays_owner: bool
) -> Member:
    """Ready a member to lose their role, which the last owner cannot."""
    # Locked, so that two owners cannot each leave the course to the other.
    locked = _MEMBERS.where(staff.c.course_id == course_id).with_for_update(of=staff)
    members = {row.teacher_id: Member(*row) for row in connection.execute(locked)}
    member = members.pop(teacher_id, None)
    if member is None:
        raise NotFound("member of staff")
    if member.role == "owner" and not stays_owner:
        if not any(other.role == "owner" for other in members.values()):
            raise Refused("A course needs an owner. Make someone else an owner first.")
        invitations.void_all_by(connection, course_id, teacher_id)
    return member
