"""Courses."""

from dataclasses import dataclass

from pydantic import Field

from grader.api.calls import Calls
from grader.api.paging import Page, Paging, page
from grader.classroom import copying, courses
from grader.classroom.access import Actor
from grader.classroom.copying import CourseCopy
from grader.classroom.courses import CourseDetails
from grader.classroom.fields import Input, Line
from grader.serving.site import school

blueprint = Calls("Courses", __name__)


@dataclass(frozen=True)
class Course:
    id: int
    title: str
    timezone: str
    missing_is_zero: bool


@dataclass(frozen=True)
class CopiedCourse(Course):
    quizzes: dict[int, int]


class Confirmation(Input):
    title: Line = Field(description="The course's title, to confirm.")


def _shaped(course: courses.Course) -> Course:
    return Course(course.id, course.title, course.timezone, course.missing_is_zero)


@blueprint.call("POST", "/courses", 201)
def create_course(actor: Actor, body: CourseDetails) -> Course:
    """Make a course"""
    return get_course(actor, courses.create(school(), actor, body))


@blueprint.call("GET", "/courses")
def list_courses(actor: Actor, query: Paging) -> Page[Course]:
    """List the courses that the token reaches"""
    return page(courses.of(school(), actor), query, lambda course: course.id, _shaped)


@blueprint.call("GET", "/courses/<int:course_id>")
def get_course(actor: Actor, course_id: int) -> Course:
    """Read a course"""
    return _shaped(courses.get(school(), actor, course_id))


@blueprint.call("PUT", "/courses/<int:course_id>")
def change_course(actor: Actor, course_id: int, body: CourseDetails) -> Course:
    """Replace a course's settings"""
    courses.change(school(), actor, course_id, body)
    return get_course(actor, course_id)


@blueprint.call("POST", "/courses/<int:course_id>/copies", 201)
def copy_course(actor: Actor, course_id: int, body: CourseCopy) -> CopiedCourse:
    """Copy a course, with its quizzes and without its students

    `quizzes` gives the id of each quiz's copy, by the id of its original.
    """
    copied = copying.copy_course(school(), actor, course_id, body)
    return CopiedCourse(**vars(get_course(actor, copied.course_id)), quizzes=copied.quiz_ids)


@blueprint.call("DELETE", "/courses/<int:course_id>")
def delete_course(actor: Actor, course_id: int, query: Confirmation) -> None:
    """Delete a course, with its students, quizzes and scores"""
    courses.remove(school(), actor, course_id, query.title)
