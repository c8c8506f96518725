"""A course's students."""

from dataclasses import dataclass, fields
from typing import Annotated

from sqlalchemy import Connection, insert, select, update

from grader.classroom import audit, codes
from grader.classroom.access import Actor, Need, require, require_course
from grader.classroom.audit import Subject
from grader.classroom.errors import NotFound, Refused
from grader.classroom.fields import BlankIsNone, Email, Input, Line, storable
from grader.classroom.school import School
from grader.storage.tables.people import courses, students


class StudentDetails(Input):
    external_id: Line
    name: Line
    email: Annotated[Email | None, BlankIsNone] = None
    section: Annotated[Line | None, BlankIsNone] = None


@dataclass(frozen=True)
class Student:
    id: int
    course_id: int
    external_id: str
    name: str
    email: str | None
    section: str | None
    withdrawn: bool
    self_joined: bool = False


STUDENTS = select(*(students.c[field.name] for field in fields(Student)))


def add(school: School, actor: Actor, course_id: int, details: StudentDetails) -> Student:
    row = {"course_id": course_id, **details.model_dump(), **codes.fresh_columns(school)}
    with school.database.write() as connection:
        require_course(connection, actor, course_id, Need.EDIT)
        lock_list(connection, course_id)
        _require_free(connection, course_id, details.external_id)
        added = insert(students).returning(*STUDENTS.selected_columns)
        return Student(*connection.execute(added, row).one())


def change(school: School, actor: Actor, student_id: int, details: StudentDetails) -> Student:
    with school.database.write() as connection:
        student = get(school, actor, student_id, Need.EDIT)
        lock_list(connection, student.course_id)
        if details.external_id != student.external_id:
            _require_free(connection, student.course_id, details.external_id)
        if changed := [name for name, value in details if value != getattr(student, name)]:
            connection.execute(update(students).filter_by(id=student_id), details.model_dump())
            summary = f"Changed the student's {', '.join(changed).replace('_', ' ')}."
            audit.record(school, actor, Subject(student.course_id, student_id=student_id), summary)
        return load(connection, student_id)


def set_withdrawn(school: School, actor: Actor, student_id: int, withdrawn: bool) -> Student:
    """A withdrawn student cannot sign in. Their work is kept."""
    with school.database.write() as connection:
        student = get(school, actor, student_id, Need.EDIT)
        if withdrawn != student.withdrawn:
            connection.execute(update(students).filter_by(id=student_id), {"withdrawn": withdrawn})
            summary = "Withdrew the student." if withdrawn else "Restored the student."
            audit.record(school, actor, Subject(student.course_id, student_id=student_id), summary)
        return load(connection, student_id)


def get(school: School, actor: Actor, student_id: int, need: Need = Need.VIEW) -> Student:
    with school.database.read() as connection:
        student = load(connection, student_id)
        require(connection, actor, student.course_id, need, "student")
    return student


def by_external_id(school: School, actor: Actor, course_id: int, external_id: str) -> Student:
    with school.database.read() as connection:
        require_course(connection, actor, course_id, Need.VIEW)
        if student := find(connection, course_id, external_id):
            return student
    raise NotFound(f"student as “{external_id}” in this course")


def in_course(
    school: School, actor: Actor, course_id: int, after_id: int = 0, limit: int | None = None
) -> list[Student]:
    """Withdrawn students too, in the order in which they were added."""
    listed = STUDENTS.where(students.c.course_id == course_id, students.c.id > after_id)
    listed = listed.order_by(students.c.id).limit(limit)
    with school.database.read() as connection:
        require_course(connection, actor, course_id, Need.VIEW)
        return [Student(*row) for row in connection.execute(listed)]


def load(connection: Connection, student_id: int) -> Student:
    if row := connection.execute(STUDENTS.where(students.c.id == student_id)).first():
        return Student(*row)
    raise NotFound("student")


def find(connection: Connection, course_id: int, external_id: str) -> Student | None:
    wanted = STUDENTS.where(
        students.c.course_id == course_id, students.c.external_id == storable(external_id)
    )
    row = connection.execute(wanted).first()
    return Student(*row) if row else None


def lock_list(connection: Connection, course_id: int) -> None:
    """Make others who add students wait, so that two cannot each miss the other's."""
    connection.execute(select(courses.c.id).filter_by(id=course_id).with_for_update(key_share=True))


def _require_free(connection: Connection, course_id: int, external_id: str) -> None:
    if find(connection, course_id, external_id):
        raise Refused(f"A student with the id {external_id} is already in the course.")
