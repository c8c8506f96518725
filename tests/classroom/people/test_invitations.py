from dataclasses import replace

import pytest

from grader.classroom import courses, teachers
from grader.classroom.access import Need
from grader.classroom.errors import Forbidden, NotFound, Refused
from grader.classroom.links import LinkGone
from grader.classroom.people import invitations
from grader.classroom.people.invitations import NewInvitation
from grader.classroom.teachers import NewTeacher
from tests.support.service import PASSWORD, Room
from tests.support.staffing import colleague, invite

NEW = NewTeacher(name="New Colleague", email="new@example.edu", password=PASSWORD)


def test_a_link_works_once_and_a_failed_try_does_not_use_it(room):
    token = invite(room, "assistant")
    with pytest.raises(Refused):
        invitations.accept(room.school, token, NEW.model_copy(update={"email": room.email}))
    actor, _ = teachers.identify(room.school, invitations.accept(room.school, token, NEW))
    assert courses.get(room.school, actor, room.course_id).allows == Need.MARK
    with pytest.raises(LinkGone):
        invitations.accept(room.school, token, actor.teacher_id)


@pytest.mark.parametrize("end", ["expiry", "revocation", "the course's deletion"])
def test_a_link_ends_with(room, clock, end):
    token = invite(room)
    [pending] = invitations.pending(room.school, room.teacher, room.course_id)
    if end == "expiry":
        clock.advance(days=7)
    elif end == "revocation":
        invitations.revoke(room.school, room.teacher, room.course_id, pending.id)
    else:
        courses.remove(room.school, room.teacher, room.course_id, "Test 101")
    with pytest.raises(LinkGone):
        invitations.accept(room.school, token, NEW)


def test_an_invitation_raises_a_role_and_never_lowers_one(room):
    assistant = colleague(room, "assistant")
    for actor in (assistant, room.teacher):
        invitations.accept(room.school, invite(room, "teacher"), actor.teacher_id)
    assert courses.get(room.school, assistant, room.course_id).allows == Need.EDIT
    assert courses.get(room.school, room.teacher, room.course_id).allows == Need.OWN


def test_only_an_owner_invites_and_not_through_a_courses_token(room):
    for actor in (colleague(room, "teacher"), replace(room.teacher, course_id=room.course_id)):
        with pytest.raises(Forbidden):
            invite(room, by=actor)


def test_only_the_administrator_invites_to_the_server(room):
    other = Room(room.school)
    with pytest.raises(Forbidden):
        invitations.invite(room.school, other.teacher, None, NewInvitation())
    invite(room)
    token = invitations.invite(room.school, room.teacher, None, NewInvitation(label="Someone"))
    [pending] = invitations.pending(room.school, room.teacher, None)
    assert pending.label == "Someone"
    with pytest.raises(NotFound):
        invitations.revoke(room.school, other.teacher, other.course_id, pending.id)
    actor, _ = teachers.identify(room.school, invitations.accept(room.school, token, NEW))
    assert (courses.of(room.school, actor), actor.is_admin) == ([], False)
