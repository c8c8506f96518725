"""A course's students, their codes and their data."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Literal

from flask import Response
from pydantic import Field

from grader.api.calls import Calls
from grader.api.paging import Page, Paging, page
from grader.classroom import codes, courses, students
from grader.classroom.access import Actor
from grader.classroom.fields import Input
from grader.classroom.people import directory, joining, records
from grader.classroom.people.directory import Search
from grader.classroom.students import StudentDetails
from grader.exchange.mail_merge import mail_merge
from grader.serving.downloads import CSV, download
from grader.serving.site import external_url, school

blueprint = Calls("Students", __name__)

STUDENT = "/courses/<int:course_id>/students/<path:external_id>"
CLASS_CODE = "/courses/<int:course_id>/class-code"


@dataclass(frozen=True)
class Student:
    id: int
    external_id: str
    name: str
    email: str | None
    section: str | None
    withdrawn: bool


@dataclass(frozen=True)
class PersonalCode:
    student: str
    code: str
    link: str


@dataclass(frozen=True)
class ClassCode:
    code: str | None
    link: str | None


class Withdrawal(Input):
    withdrawn: bool


class CodesQuery(Paging):
    format: Literal["json", "csv"] = Field("json", description="`csv` is the mail-merge file.")


class DataQuery(Input):
    include: Literal["key"] | None = Field(None, description="Adds keys and unreleased marks.")


def _shaped(student: students.Student) -> Student:
    return Student(
        student.id,
        student.external_id,
        student.name,
        student.email,
        student.section,
        student.withdrawn,
    )


def _id(actor: Actor, course_id: int, external_id: str) -> int:
    return students.by_external_id(school(), actor, course_id, external_id).id


def _personal_link(code: str) -> str:
    return external_url("sign_in.personal_link", code=code)


def _class_code(code: str | None) -> ClassCode:
    return ClassCode(code, code and external_url("join.form", code=code))


@blueprint.call("POST", "/courses/<int:course_id>/students", 201)
def add_student(actor: Actor, course_id: int, body: StudentDetails) -> Student:
    """Add a student"""
    return _shaped(students.add(school(), actor, course_id, body))


@blueprint.call("GET", "/courses/<int:course_id>/students")
def list_students(actor: Actor, course_id: int, query: Paging) -> Page[Student]:
    """List the students, withdrawn ones too, in the order in which they were added"""
    listed = students.in_course(school(), actor, course_id, query.after, query.limit + 1)
    return page(listed, query, attrgetter("id"), _shaped)


@blueprint.call("GET", STUDENT)
def get_student(actor: Actor, course_id: int, external_id: str) -> Student:
    """Read a student"""
    return _shaped(students.by_external_id(school(), actor, course_id, external_id))


@blueprint.call("PUT", STUDENT)
def change_student(actor: Actor, course_id: int, external_id: str, body: StudentDetails) -> Student:
    """Replace a student's details"""
    return _shaped(students.change(school(), actor, _id(actor, course_id, external_id), body))


@blueprint.call("PUT", f"{STUDENT}/withdrawal")
def withdraw_student(actor: Actor, course_id: int, external_id: str, body: Withdrawal) -> Student:
    """Withdraw a student, or restore them

    A withdrawn student cannot sign in. Their work is kept.
    """
    student_id = _id(actor, course_id, external_id)
    return _shaped(students.set_withdrawn(school(), actor, student_id, body.withdrawn))


@blueprint.call("DELETE", STUDENT)
def erase_student(actor: Actor, course_id: int, external_id: str) -> None:
    """Erase a student, with all their answers and scores"""
    records.erase(school(), actor, _id(actor, course_id, external_id))


@blueprint.call("GET", f"{STUDENT}/data")
def export_student(
    actor: Actor, course_id: int, external_id: str, query: DataQuery
) -> dict[str, Any]:
    """Export everything that is stored about a student

    It is safe to hand to them, unless it has `include=key`.
    """
    student_id = _id(actor, course_id, external_id)
    return records.export(school(), actor, student_id, with_keys=query.include == "key")


@blueprint.call("POST", f"{STUDENT}/code", 201)
def reset_code(actor: Actor, course_id: int, external_id: str) -> PersonalCode:
    """Give a student a new code, which signs them out everywhere"""
    code = codes.reset(school(), actor, _id(actor, course_id, external_id))
    return PersonalCode(external_id, code, _personal_link(code))


@blueprint.call("GET", "/courses/<int:course_id>/codes", files=(CSV,))
def list_codes(actor: Actor, course_id: int, query: CodesQuery) -> Page[PersonalCode] | Response:
    """List the students' personal codes and links

    A code lets its holder answer, so a read-only token cannot read them.
    """
    coded = directory.with_codes(school(), actor, course_id, Search())
    if query.format == "csv":
        title = f"{courses.get(school(), actor, course_id).title} sign-in"
        return download(mail_merge(coded, _personal_link), title, "csv", CSV)
    return page(
        sorted(coded, key=lambda pair: pair[0].id),
        query,
        lambda pair: pair[0].id,
        lambda pair: PersonalCode(pair[0].external_id, pair[1], _personal_link(pair[1])),
    )


@blueprint.call("GET", CLASS_CODE)
def get_class_code(actor: Actor, course_id: int) -> ClassCode:
    """Read the code with which students join by themselves, if there is one"""
    return _class_code(joining.class_code(school(), actor, course_id))


@blueprint.call("POST", CLASS_CODE, 201)
def make_class_code(actor: Actor, course_id: int) -> ClassCode:
    """Make a class code, in place of any earlier one"""
    return _class_code(joining.open_course(school(), actor, course_id))


@blueprint.call("DELETE", CLASS_CODE)
def revoke_class_code(actor: Actor, course_id: int) -> None:
    """Stop students from joining by themselves"""
    joining.close_course(school(), actor, course_id)
