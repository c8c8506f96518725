"""Joining a course with its class code."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import courses
from grader.classroom.errors import Invalid, Refused, Throttled, Unauthenticated
from grader.classroom.people import joining
from grader.classroom.people.joining import Newcomer
from grader.serving.site import client_address, external_url, school
from grader.web import sessions
from grader.web.forms import posted

blueprint = Blueprint("join", __name__)


@blueprint.get("/join")
def show() -> ResponseReturnValue:
    typed = request.args.get("code", "").strip()
    return form(typed) if typed else render_template("join/code.html")


@blueprint.route("/join/<code>", methods=["GET", "POST"])
def form(code: str) -> ResponseReturnValue:
    try:
        course = joining.look_up(school(), code, client_address())
    except (Unauthenticated, Throttled) as error:
        return render_template("join/code.html", code=code, error=error), error.status
    if request.method != "POST":
        return render_template("join/details.html", course=course)
    try:
        student_id = joining.join(school(), code, posted(Newcomer), client_address())
    except (Invalid, Refused, Throttled) as error:
        return render_template("join/details.html", course=course, error=error), error.status
    sessions.begin_as_student(student_id)
    return redirect(url_for(".welcome"), 303)


@blueprint.get("/welcome")
def welcome() -> str:
    actor = sessions.student()
    code = joining.own_code(school(), actor)
    return render_template(
        "join/welcome.html",
        course=courses.get(school(), actor, actor.course_id or 0),
        code=code,
        link=external_url("sign_in.personal_link", code=code),
    )
