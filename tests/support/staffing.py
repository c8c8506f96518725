"""More staff for a test's course."""

from grader.classroom.people import invitations
from grader.classroom.people.invitations import NewInvitation
from tests.support.service import Room


def invite(room, role="teacher", by=None):
    inviter = by or room.teacher
    return invitations.invite(room.school, inviter, room.course_id, NewInvitation(role=role))


def colleague(room, role):
    teacher = Room(room.school).teacher
    invitations.accept(room.school, invite(room, role), teacher.teacher_id)
    return teacher
