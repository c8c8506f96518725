"""Who is asking, and what they may do in a course."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from sqlalchemy import Connection, bindparam, select

from grader.classroom.errors import Forbidden, NotFound
from grader.storage.tables.people import courses, staff

Role = Literal["owner", "teacher", "assistant"]


class Need(IntEnum):
    VIEW = 1
    MARK = 2
    EDIT = 3
    OWN = 4


ALLOWED: dict[Role, Need] = {"owner": Need.OWN, "teacher": Need.EDIT, "assistant": Need.MARK}


@dataclass(frozen=True, kw_only=True)
class Actor:
    """A teacher, a student or the server itself, less whatever their token or link leaves out."""

    name: str
    teacher_id: int | None = None
    student_id: int | None = None
    is_server: bool = False
    is_admin: bool = False
    course_id: int | None = None  # a student's course, or the one that a token is limited to
    attempt_ids: tuple[int, ...] | None = None  # all that a launch link opens
    read_only: bool = False

    @property
    def is_teacher(self) -> bool:
        return self.teacher_id is not None

    @property
    def is_student(self) -> bool:
        return self.student_id is not None

    @property
    def runs_server(self) -> bool:
        """Whether they may change what belongs to no course."""
        return (self.is_admin or self.is_server) and self.course_id is None and not self.read_only


SERVER = Actor(name="Ravine", is_server=True)

_ROLE = select(staff.c.role).where(
    staff.c.course_id == bindparam("course"), staff.c.teacher_id == bindparam("teacher")
)


def reach(connection: Connection, actor: Actor, course_id: int) -> Need | None:
    """The most that the actor may do in a course that exists; None for outsiders and students."""
    if actor.course_id not in (None, course_id):
        return None
    asking = {"course": course_id, "teacher": actor.teacher_id}
    role: Role | None = "owner" if actor.is_server else connection.scalar(_ROLE, asking)
    if role is None:
        return None
    return Need.VIEW if actor.read_only else ALLOWED[role]


def require(connection: Connection, actor: Actor, course_id: int, need: Need, thing: str) -> None:
    """Guard a `thing` that was found in this course."""
    most = reach(connection, actor, course_id)
    if most is None:
        raise NotFound(thing)
    if most < need:
        raise Forbidden(
            "This token is read-only."
            if actor.read_only
            else "Your role in this course does not allow this."
        )


def require_course(connection: Connection, actor: Actor, course_id: int, need: Need) -> None:
    if connection.scalar(select(courses.c.id).where(courses.c.id == course_id)) is None:
        raise NotFound("course")
    require(connection, actor, course_id, need, "course")
