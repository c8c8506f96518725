"""A teacher's courses: the list, one course's quizzes, and its settings."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import copying, courses, overview, tokens
from grader.classroom.access import Need
from grader.classroom.copying import CourseCopy
from grader.classroom.courses import CourseDetails
from grader.classroom.errors import Invalid
from grader.classroom.people import invitations, staff
from grader.classroom.zones import zone_names
from grader.serving.site import school
from grader.web import sessions
from grader.web.forms import posted
from problems.errors import ProblemError

blueprint = Blueprint("courses", __name__, url_prefix="/courses")


@blueprint.get("")
def index(error: Invalid | None = None) -> str:
    summaries = overview.of_courses(school(), sessions.teacher())
    return render_template(
        "courses/index.html", summaries=summaries, zones=_zone_options(), error=error
    )


@blueprint.post("")
def create() -> ResponseReturnValue:
    actor = sessions.teacher()
    try:
        course_id = courses.create(school(), actor, posted(CourseDetails))
    except Invalid as error:
        return index(error), error.status
    return redirect(url_for(".show", course_id=course_id), 303)


@blueprint.get("/<int:course_id>")
def show(course_id: int) -> str:
    actor = sessions.teacher()
    return render_template(
        "courses/show.html",
        course=courses.get(school(), actor, course_id),
        overview=overview.of_course(school(), actor, course_id),
    )


@blueprint.get("/<int:course_id>/settings")
def settings(course_id: int, **errors: Exception) -> str:
    actor = sessions.teacher()
    course = courses.get(school(), actor, course_id)
    return render_template(
        "courses/settings.html",
        course=course,
        zones=_zone_options(),
        members=staff.in_course(school(), actor, course_id),
        pending=invitations.pending(school(), actor, course_id) if course.is_owned else [],
        tokens=tokens.in_course(school(), actor, course_id) if course.is_editable else [],
        errors=errors,
    )


@blueprint.post("/<int:course_id>/settings")
def change(course_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    courses.get(school(), actor, course_id, Need.EDIT)
    try:
        courses.change(school(), actor, course_id, posted(CourseDetails))
    except Invalid as error:
        return settings(course_id, details=error), error.status
    flash("The settings are saved.", "success")
    return redirect(url_for(".settings", course_id=course_id), 303)


@blueprint.post("/<int:course_id>/copy")
def copy(course_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    courses.get(school(), actor, course_id, Need.EDIT)
    try:
        copied = copying.copy_course(school(), actor, course_id, posted(CourseCopy))
    except (Invalid, ProblemError) as error:
        return settings(course_id, copy=error), Invalid.status
    flash("This is the copy. Check the quizzes’ dates, then add the new students.", "success")
    return redirect(url_for(".show", course_id=copied.course_id), 303)


@blueprint.post("/<int:course_id>/delete")
def delete(course_id: int) -> ResponseReturnValue:
    try:
        courses.remove(school(), sessions.teacher(), course_id, request.form.get("title", ""))
    except Invalid as error:
        return settings(course_id, delete=error), error.status
    flash("The course is deleted.", "success")
    return redirect(url_for(".index"), 303)


def _zone_options() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in zone_names()]
