"""A course's students, and each one's own page."""

import json

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import codes, courses, students
from grader.classroom.access import Need
from grader.classroom.errors import ClassroomError, Invalid, Refused
from grader.classroom.people import directory, joining, records
from grader.classroom.students import StudentDetails
from grader.serving.downloads import download
from grader.serving.site import external_url, school
from grader.web import sessions
from grader.web.forms import posted
from grader.web.paging import paged
from grader.web.searches import student_search

blueprint = Blueprint("roster", __name__)

PAGE_SIZE = 50


@blueprint.get("/courses/<int:course_id>/students")
def index(course_id: int, error: ClassroomError | None = None) -> str:
    actor, search = sessions.teacher(), student_search()
    course = courses.get(school(), actor, course_id)
    listing = directory.search(school(), actor, course_id, search)
    return render_template(
        "roster/index.html",
        course=course,
        search=search,
        listing=listing,
        page=paged(listing.found, PAGE_SIZE),
        class_code=joining.class_code(school(), actor, course_id) if course.is_editable else None,
        join_url=external_url("join.show"),
        error=error,
    )


@blueprint.post("/courses/<int:course_id>/students")
def add(course_id: int) -> ResponseReturnValue:
    actor, typed = sessions.teacher(), request.form
    courses.get(school(), actor, course_id, Need.EDIT)
    # As in a roster, the address or the name stands in for a missing id.
    external_id = typed.get("external_id") or typed.get("email") or typed.get("name", "")
    try:
        details = posted(StudentDetails, external_id=external_id)
        added = students.add(school(), actor, course_id, details)
    except (Invalid, Refused) as error:
        return index(course_id, error), error.status
    code = codes.of_student(school(), actor, added.id)
    flash(f"{added.name} is added, with the personal code {code}.", "success")
    return redirect(url_for(".index", course_id=course_id), 303)


@blueprint.get("/students/<int:student_id>")
def student(student_id: int, error: ClassroomError | None = None) -> str:
    actor = sessions.teacher()
    shown = students.get(school(), actor, student_id)
    course = courses.get(school(), actor, shown.course_id)
    code = codes.of_student(school(), actor, student_id) if course.is_editable else None
    return render_template(
        "roster/student.html",
        course=course,
        student=shown,
        code=code,
        link=code and external_url("sign_in.personal_link", code=code),
        work=directory.work_of(school(), actor, student_id),
        error=error,
    )


@blueprint.post("/students/<int:student_id>")
def change(student_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    students.get(school(), actor, student_id, Need.EDIT)
    try:
        students.change(school(), actor, student_id, posted(StudentDetails))
    except (Invalid, Refused) as error:
        return student(student_id, error), error.status
    return _back(student_id, "The details are saved.")


@blueprint.post("/students/<int:student_id>/withdraw")
def withdraw(student_id: int) -> ResponseReturnValue:
    changed = students.set_withdrawn(school(), sessions.teacher(), student_id, True)
    return _back(student_id, f"{changed.name} is withdrawn.")


@blueprint.post("/students/<int:student_id>/restore")
def restore(student_id: int) -> ResponseReturnValue:
    changed = students.set_withdrawn(school(), sessions.teacher(), student_id, False)
    return _back(student_id, f"{changed.name} is back in the course.")


@blueprint.post("/students/<int:student_id>/code")
def reset_code(student_id: int) -> ResponseReturnValue:
    codes.reset(school(), sessions.teacher(), student_id)
    return _back(student_id, "Here is the new code. The old one no longer works.")


@blueprint.get("/students/<int:student_id>/data.json")
def export(student_id: int) -> ResponseReturnValue:
    actor, with_keys = sessions.teacher(), request.args.get("include") == "key"
    exported = records.export(school(), actor, student_id, with_keys=with_keys)
    name = students.get(school(), actor, student_id).name
    return download(
        json.dumps(exported, ensure_ascii=False, indent=1).encode(),
        f"{name} with keys" if with_keys else name,
        "json",
        "application/json",
    )


@blueprint.post("/students/<int:student_id>/erase")
def erase(student_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    erased = students.get(school(), actor, student_id, Need.EDIT)
    if not request.form.get("confirmed"):
        return _back(student_id, "Nothing was erased. Tick the box to confirm.", "error")
    records.erase(school(), actor, student_id)
    flash(f"{erased.name} is erased, with all their work.", "success")
    return redirect(url_for(".index", course_id=erased.course_id), 303)


def _back(student_id: int, message: str, tone: str = "success") -> ResponseReturnValue:
    flash(message, tone)
    return redirect(url_for(".student", student_id=student_id), 303)
