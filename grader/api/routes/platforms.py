"""Registering LTI platforms. These calls need a server-wide token."""

from dataclasses import dataclass

from grader.api.calls import Calls
from grader.api.paging import Page, Paging, page
from grader.classroom.access import Actor
from grader.classroom.lms import keys, platforms
from grader.classroom.lms.platforms import Invitation, Platform, Registration
from grader.serving.site import external_url, school

blueprint = Calls("LMS platforms", __name__)


@dataclass(frozen=True)
class RegistrationLink:
    url: str


@blueprint.call("POST", "/platforms", 201)
def add_platform(actor: Actor, body: Registration) -> Platform:
    """Register a platform

    Registering the same issuer and client id again replaces its addresses, and adds to its
    deployments and hosts.
    """
    return platforms.add(school(), actor, body)


@blueprint.call("GET", "/platforms")
def list_platforms(actor: Actor, query: Paging) -> Page[Platform]:
    """List the platforms"""
    return page(platforms.listed(school(), actor), query, lambda each: each.id, lambda each: each)


@blueprint.call("PUT", "/platforms/<int:platform_id>")
def change_platform(actor: Actor, platform_id: int, body: Registration) -> Platform:
    """Replace a platform's registration"""
    return platforms.change(school(), actor, platform_id, body)


@blueprint.call("DELETE", "/platforms/<int:platform_id>")
def remove_platform(actor: Actor, platform_id: int) -> None:
    """Remove a platform, untying its courses"""
    platforms.remove(school(), actor, platform_id)


@blueprint.call("POST", "/platforms/invitations", 201)
def invite_platform(actor: Actor, body: Invitation) -> RegistrationLink:
    """Make a one-time link for dynamic registration"""
    token = platforms.invite(school(), actor, body)
    return RegistrationLink(external_url("lti.register", token=token))


@blueprint.call("POST", "/platforms/key-rotations", 204)
def rotate_signing_key(actor: Actor) -> None:
    """Sign with Ravine's next key from now on"""
    keys.rotate(school(), actor)
