"""The first run, and signing in and out."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import codes, links, teachers
from grader.classroom.errors import Invalid, Refused, Throttled, Unauthenticated
from grader.serving.site import client_address, school
from grader.web import sessions
from grader.web.forms import next_path, posted

blueprint = Blueprint("sign_in", __name__)


@blueprint.route("/setup/<token>", methods=["GET", "POST"])
def setup(token: str) -> ResponseReturnValue:
    links.peek(school(), teachers.SETUP, token)
    if request.method != "POST":
        return render_template("sign_in/setup.html")
    try:
        teacher_id = teachers.create_first(school(), token, posted(teachers.NewTeacher))
    except (Invalid, Refused) as error:
        return render_template("sign_in/setup.html", error=error), error.status
    sessions.begin_as_teacher(teacher_id)
    return redirect(url_for("courses.index"), 303)


@blueprint.route("/sign-in/teacher", methods=["GET", "POST"])
def teacher() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("sign_in/teacher.html")
    email, password = request.form.get("email", ""), request.form.get("password", "")
    try:
        sessions.begin_as_teacher(teachers.sign_in(school(), email, password, client_address()))
    except (Unauthenticated, Throttled) as error:
        return render_template("sign_in/teacher.html", error=error), error.status
    return _onwards("courses.index")


@blueprint.route("/sign-in", methods=["GET", "POST"])
@blueprint.route("/s/<code>", methods=["GET", "POST"], endpoint="personal_link")
def student(code: str = "") -> ResponseReturnValue:
    """A personal link only fills the form in, so that another site cannot switch who is here."""
    code = request.form.get("code", code)
    if request.method != "POST":
        return render_template("sign_in/student.html", code=code)
    try:
        sessions.begin_as_student(codes.sign_in(school(), code, client_address()))
    except (Unauthenticated, Throttled) as error:
        return render_template("sign_in/student.html", code=code, error=error), error.status
    return _onwards("student.home")


@blueprint.post("/sign-out")
def out() -> ResponseReturnValue:
    sessions.end()
    flash("You are signed out.", "success")
    return redirect(url_for("sign_in.student"), 303)


def _onwards(default_endpoint: str) -> ResponseReturnValue:
    return redirect(next_path() or url_for(default_endpoint), 303)
