"""Opening an attempt from the link that the API hands out."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import launching
from grader.classroom.errors import Forbidden
from grader.serving.site import school
from grader.web import sessions

blueprint = Blueprint("launch", __name__)


@blueprint.get("/launch/<token>")
def confirm(token: str) -> str:
    """A link preview fetches this page, so only the button on it uses the link up."""
    launching.check(school(), token)
    return render_template("sign_in/launch.html")


@blueprint.post("/launch/<token>")
def enter(token: str) -> ResponseReturnValue:
    # A frame may have no cookie yet to tie a CSRF token to, so the browser's own word stands in.
    if request.headers.get("Sec-Fetch-Site") == "cross-site":
        raise Forbidden("Open the link itself, and press its button.")
    student_id, attempt_id = launching.redeem(school(), token)
    framed = request.headers.get("Sec-Fetch-Dest") == "iframe"
    sessions.open_attempt(student_id, attempt_id, framed=framed)
    return redirect(url_for("attempt.show", attempt_id=attempt_id), 303)
