"""Names and Role Provisioning Services: fetching a course's members."""

from contextlib import suppress
from functools import partial

from grader.classroom.access import SERVER, Actor
from grader.classroom.errors import ClassroomError
from grader.classroom.lms import syncing
from grader.classroom.lms.launches import Person
from grader.classroom.school import School
from grader.lti import calls, names
from grader.lti.claims import Document, Membership
from grader.lti.services import Service

MEMBERSHIPS = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
MAX_PAGES = 1000
MAX_MEMBERS = 50_000


class Memberships(Document):
    members: list[Membership]


def sync(school: School, actor: Actor, course_id: int, *, withdraw: bool) -> syncing.Synced:
    """Nothing changes unless the whole list arrives."""
    platform, url = syncing.source(school, actor, course_id)
    try:
        people = _fetch(Service(school, platform, names.MEMBERS_SCOPE), url)
    except calls.CallFailed as error:
        syncing.record_fault(school, course_id, str(error))
        raise
    return syncing.apply(school, actor, course_id, people, withdraw=withdraw)


def sync_due(school: School) -> None:
    while due := syncing.take_due(school):
        course_id, withdraw = due
        with suppress(ClassroomError):  # the course's page shows a fault, unless it has been untied
            sync(school, SERVER, course_id, withdraw=withdraw)


def _fetch(service: Service, first_url: str) -> list[Person]:
    members: list[Membership] = []
    visited: set[str] = set()
    url: str | None = first_url
    while url:
        if url in visited or len(visited) >= MAX_PAGES or len(members) > MAX_MEMBERS:
            raise calls.Declined("The LMS's list of members is too long, or never ends.")
        visited.add(url)
        reply = calls.persistently(partial(service.get, url, MEMBERSHIPS))
        members += reply.read(Memberships).members
        url = reply.next_url
    return [
        member.person(member.user_id, member.roles, member.lis_person_sourcedid)
        for member in members
        if member.status in (None, "Active") and TEST_USER not in member.roles
    ]
