"""Accepting an invitation to teach."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom.errors import Invalid, Refused
from grader.classroom.people import invitations
from grader.classroom.teachers import NewTeacher
from grader.serving.site import school
from grader.web import sessions
from grader.web.forms import posted

blueprint = Blueprint("invitation", __name__)


@blueprint.route("/invitation/<token>", methods=["GET", "POST"])
def show(token: str) -> ResponseReturnValue:
    offer = invitations.offer(school(), token)
    viewer = sessions.viewer()
    # A session from an LMS reaches one course alone, so it could not open the one on offer.
    account_id = viewer.teacher_id if viewer and viewer.course_id is None else None
    page = {"offer": offer, "has_account": account_id is not None}
    if request.method != "POST":
        return render_template("staff/invitation.html", **page)
    try:
        teacher_id = invitations.accept(school(), token, account_id or posted(NewTeacher))
    except (Invalid, Refused) as error:
        return render_template("staff/invitation.html", **page, error=error), error.status
    sessions.begin_as_teacher(teacher_id)
    if offer.course_id is None:
        return redirect(url_for("courses.index"), 303)
    flash("You are on this course’s staff.", "success")
    return redirect(url_for("courses.show", course_id=offer.course_id), 303)
