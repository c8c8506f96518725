"""Roles, invitations and tokens: a course's, or with no course the server's."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import courses, tokens
from grader.classroom.access import Need
from grader.classroom.errors import Refused
from grader.classroom.people import invitations, staff
from grader.classroom.people.invitations import NewInvitation
from grader.classroom.people.staff import Appointment
from grader.classroom.tokens import NewToken
from grader.serving.site import API_PREFIX, external_url, origin, school
from grader.web import sessions
from grader.web.forms import posted

blueprint = Blueprint("staff", __name__)


@blueprint.post("/courses/<int:course_id>/staff/<int:teacher_id>")
def set_role(course_id: int, teacher_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    courses.get(school(), actor, course_id, Need.OWN)
    try:
        staff.set_role(school(), actor, course_id, teacher_id, posted(Appointment).role)
    except Refused as error:
        return _back(course_id, str(error), "error")
    return _back(course_id, "The role is changed.")


@blueprint.post("/courses/<int:course_id>/staff/<int:teacher_id>/remove")
def remove(course_id: int, teacher_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    try:
        staff.remove(school(), actor, course_id, teacher_id)
    except Refused as error:
        return _back(course_id, str(error), "error")
    if teacher_id != actor.teacher_id:
        return _back(course_id, "They no longer have access to this course.")
    flash("You have left the course.", "success")
    return redirect(url_for("courses.index"), 303)


@blueprint.post("/courses/<int:course_id>/invitations")
@blueprint.post("/account/invitations")
def invite(course_id: int | None = None) -> str:
    actor, invitation = sessions.teacher(), posted(NewInvitation)
    token = invitations.invite(school(), actor, course_id, invitation)
    return render_template(
        "staff/invited.html",
        link=external_url("invitation.show", token=token),
        label=invitation.label,
        days=invitations.LIFETIME.days,
        back=_home(course_id),
    )


@blueprint.post("/courses/<int:course_id>/invitations/<invitation_id>/revoke")
@blueprint.post("/account/invitations/<invitation_id>/revoke")
def revoke_invitation(invitation_id: str, course_id: int | None = None) -> ResponseReturnValue:
    invitations.revoke(school(), sessions.teacher(), course_id, invitation_id)
    return _back(course_id, "The invitation no longer works.")


@blueprint.post("/courses/<int:course_id>/tokens")
@blueprint.post("/account/tokens")
def create_token(course_id: int | None = None) -> str:
    actor = sessions.teacher()
    tokens.require_keeper(school(), actor, course_id)
    _, secret = tokens.create(school(), actor, course_id, posted(NewToken))
    return render_template(
        "staff/token.html",
        secret=secret,
        courses_url=f"{origin()}{API_PREFIX}/courses",
        back=_home(course_id),
    )


@blueprint.post("/courses/<int:course_id>/tokens/<int:token_id>/revoke")
@blueprint.post("/account/tokens/<int:token_id>/revoke")
def revoke_token(token_id: int, course_id: int | None = None) -> ResponseReturnValue:
    tokens.revoke(school(), sessions.teacher(), course_id, token_id)
    return _back(course_id, "The token no longer works.")


def _home(course_id: int | None) -> str:
    if course_id is None:
        return url_for("account.show")
    return url_for("courses.settings", course_id=course_id)


def _back(course_id: int | None, message: str, tone: str = "success") -> ResponseReturnValue:
    flash(message, tone)
    return redirect(_home(course_id), 303)
