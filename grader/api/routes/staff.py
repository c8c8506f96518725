"""A course's staff, invitations and tokens."""

from dataclasses import dataclass
from operator import attrgetter

from grader.api.calls import Calls
from grader.api.paging import Page, Paging, numbered_page, page
from grader.classroom import tokens
from grader.classroom.access import Actor
from grader.classroom.people import invitations, staff
from grader.classroom.people.invitations import NewInvitation, Pending
from grader.classroom.people.staff import Appointment, Member
from grader.classroom.tokens import NewToken, Token
from grader.serving.site import external_url, school

blueprint = Calls("Staff and tokens", __name__)


@dataclass(frozen=True)
class Invitation:
    link: str


@dataclass(frozen=True)
class IssuedToken:
    id: int
    token: str


def _invite(actor: Actor, course_id: int | None, invitation: NewInvitation) -> Invitation:
    token = invitations.invite(school(), actor, course_id, invitation)
    return Invitation(external_url("invitation.show", token=token))


@blueprint.call("GET", "/courses/<int:course_id>/staff")
def list_staff(actor: Actor, course_id: int, query: Paging) -> Page[Member]:
    """List a course's staff"""
    members = staff.in_course(school(), actor, course_id)
    return page(members, query, attrgetter("teacher_id"), lambda member: member)


@blueprint.call("PUT", "/courses/<int:course_id>/staff/<int:teacher_id>")
def set_role(actor: Actor, course_id: int, teacher_id: int, body: Appointment) -> None:
    """Change someone's role"""
    staff.set_role(school(), actor, course_id, teacher_id, body.role)


@blueprint.call("DELETE", "/courses/<int:course_id>/staff/<int:teacher_id>")
def remove_from_staff(actor: Actor, course_id: int, teacher_id: int) -> None:
    """Remove someone from the staff, unless they are the last owner"""
    staff.remove(school(), actor, course_id, teacher_id)


@blueprint.call("POST", "/courses/<int:course_id>/invitations", 201)
def invite_to_course(actor: Actor, course_id: int, body: NewInvitation) -> Invitation:
    """Make a link with which one person joins the staff

    It needs a server-wide token, and works once within seven days.
    """
    return _invite(actor, course_id, body)


@blueprint.call("GET", "/courses/<int:course_id>/invitations")
def list_invitations(actor: Actor, course_id: int, query: Paging) -> Page[Pending]:
    """List the invitations that are not yet used"""
    return numbered_page(invitations.pending(school(), actor, course_id), query)


@blueprint.call("DELETE", "/courses/<int:course_id>/invitations/<invitation_id>")
def revoke_invitation(actor: Actor, course_id: int, invitation_id: str) -> None:
    """Revoke an invitation"""
    invitations.revoke(school(), actor, course_id, invitation_id)


@blueprint.call("POST", "/invitations", 201)
def invite_to_server(actor: Actor, body: NewInvitation) -> Invitation:
    """Make a link with which a teacher gets an account, and no course"""
    return _invite(actor, None, body)


@blueprint.call("POST", "/courses/<int:course_id>/tokens", 201)
def create_token(actor: Actor, course_id: int, body: NewToken) -> IssuedToken:
    """Make a token that is limited to a course

    It needs a server-wide token. The new one cannot be shown again.
    """
    return IssuedToken(*tokens.create(school(), actor, course_id, body))


@blueprint.call("GET", "/courses/<int:course_id>/tokens")
def list_tokens(actor: Actor, course_id: int, query: Paging) -> Page[Token]:
    """List a course's tokens"""
    listed = tokens.in_course(school(), actor, course_id)
    return page(listed, query, attrgetter("id"), lambda token: token)


@blueprint.call("DELETE", "/courses/<int:course_id>/tokens/<int:token_id>")
def revoke_token(actor: Actor, course_id: int, token_id: int) -> None:
    """Revoke a course's token"""
    tokens.revoke(school(), actor, course_id, token_id)
