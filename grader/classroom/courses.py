"""Making, finding and changing courses."""

from dataclasses import dataclass
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import AfterValidator
from sqlalchemy import Connection, delete, exists, insert, literal, select, update

from grader.classroom.access import Actor, Need, reach, require_course
from grader.classroom.errors import Forbidden, Invalid, NotFound
from grader.classroom.fields import Input, Line
from grader.classroom.school import School
from grader.classroom.tokens import outlast_memory
from grader.classroom.zones import known_zone
from grader.storage.tables.people import courses, staff, students, teachers


class CourseDetails(Input):
    title: Line
    timezone: Annotated[Line, AfterValidator(known_zone)] = "UTC"
    missing_is_zero: bool = False


@dataclass(frozen=True)
class Course:
    id: int
    title: str
    timezone: str
    missing_is_zero: bool
    simulated: bool
    allows: Need | None = None  # the most that whoever asked may do in it; None for its students

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def is_editable(self) -> bool:
        return self.allows in (Need.EDIT, Need.OWN)

    @property
    def is_owned(self) -> bool:
        return self.allows == Need.OWN


_COURSES = select(
    courses.c.id,
    courses.c.title,
    courses.c.timezone,
    courses.c.missing_is_zero,
    courses.c.simulated,
)


def create(school: School, actor: Actor, details: CourseDetails, *, simulated: bool = False) -> int:
    if actor.course_id is not None or actor.read_only:
        raise Forbidden("This token cannot make courses.")
    marks = {"simulated": simulated, "claimable": actor.is_server and not simulated}
    added = insert(courses).values(**details.model_dump(), **marks)
    with school.database.write() as connection:
        course_id: int = connection.execute(added.returning(courses.c.id)).scalar_one()
        if actor.is_teacher:
            owner = {"course_id": course_id, "teacher_id": actor.teacher_id, "role": "owner"}
            connection.execute(insert(staff), owner)
        else:
            adopt_unstaffed(connection, course_id)
    return course_id


def adopt_unstaffed(connection: Connection, course_id: int | None = None) -> None:
    """Give the administrator the courses that server-wide tokens made, which no one else has."""
    adopted = (
        select(courses.c.id, teachers.c.id, literal("owner"))
        .join_from(courses, teachers, teachers.c.is_admin)
        .where(~exists().where(staff.c.course_id == courses.c.id))
    )
    if course_id is not None:
        adopted = adopted.where(courses.c.id == course_id)
    connection.execute(insert(staff).from_select(["course_id", "teacher_id", "role"], adopted))


def get(school: School, actor: Actor, course_id: int, need: Need | None = None) -> Course:
    """A course, for its staff or its students; with a `need`, only for staff who meet it."""
    with school.database.read() as connection:
        if need:
            require_course(connection, actor, course_id, need)
        row = connection.execute(_COURSES.where(courses.c.id == course_id)).first()
        allows = None if actor.is_student else reach(connection, actor, course_id)
    if row is None or not (allows or (actor.course_id == course_id and actor.is_student)):
        raise NotFound("course")
    return Course(**row._mapping, allows=allows)


def of(school: School, actor: Actor) -> list[Course]:
    """Every course that the actor teaches, oldest first."""
    listed = _COURSES.order_by(courses.c.id)
    if not actor.is_server:
        listed = listed.join(staff).where(staff.c.teacher_id == actor.teacher_id)
    if actor.course_id is not None:
        listed = listed.where(courses.c.id == actor.course_id)
    with school.database.read() as connection:
        return [Course(*row) for row in connection.execute(listed)]


def change(school: School, actor: Actor, course_id: int, details: CourseDetails) -> None:
    with school.database.write() as connection:
        require_course(connection, actor, course_id, Need.EDIT)
        connection.execute(update(courses).where(courses.c.id == course_id), details.model_dump())


def remove(school: School, actor: Actor, course_id: int, typed_title: str) -> None:
    """Delete the course with its students, quizzes and scores. Its title is the confirmation."""
    course = get(school, actor, course_id, Need.OWN)
    if typed_title.split() != course.title.split():
        raise Invalid(f"Nothing was deleted. To confirm, give the title, “{course.title}”.")
    with school.database.read() as connection:
        enrolled = connection.scalars(select(students.c.id).filter_by(course_id=course_id)).all()
    # One at a time, since other courses' answers wait for SQLite's lock, and a term is gigabytes.
    for student_id in enrolled:
        with school.database.write() as connection:
            connection.execute(delete(students).filter_by(id=student_id))
    with school.database.write() as connection:
        connection.execute(delete(courses).where(courses.c.id == course_id))
    outlast_memory()
