"""A teacher's own account, and for the administrator the server's."""

from datetime import UTC

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import teachers, tokens
from grader.classroom.errors import ClassroomError, Invalid, Throttled
from grader.classroom.people import invitations
from grader.classroom.teachers import NewPassword
from grader.serving.site import school
from grader.web import sessions
from grader.web.forms import posted

blueprint = Blueprint("account", __name__, url_prefix="/account")


@blueprint.get("")
def show(error: ClassroomError | None = None) -> str:
    actor = sessions.teacher()
    page: dict[str, object] = {"email": teachers.email_of(school(), actor), "error": error}
    if actor.runs_server:
        page["zone"] = UTC
        page["accounts"] = teachers.everyone(school(), actor)
        page["pending"] = invitations.pending(school(), actor, None)
        page["tokens"] = tokens.in_course(school(), actor, None)
    return render_template("account/show.html", **page)


@blueprint.post("/password")
def change_password() -> ResponseReturnValue:
    actor = sessions.teacher()
    try:
        current = request.form.get("current", "")
        teachers.change_password(school(), actor, current, posted(NewPassword))
    except (Invalid, Throttled) as error:
        return show(error), error.status
    assert actor.teacher_id
    sessions.begin_as_teacher(actor.teacher_id)
    flash("Your password is changed, and you are signed out everywhere else.", "success")
    return redirect(url_for(".show"), 303)
