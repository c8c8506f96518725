import pytest

from grader.classroom import courses, tokens
from grader.classroom.access import Need
from grader.classroom.errors import Forbidden, NotFound, Refused, Unauthenticated
from grader.classroom.links import LinkGone
from grader.classroom.people import invitations, staff
from grader.classroom.tokens import NewToken
from tests.support.staffing import colleague, invite


def test_the_last_owner_can_neither_leave_nor_step_down(room):
    me = (room.school, room.teacher, room.course_id, room.teacher.teacher_id)
    heir = colleague(room, "teacher")
    with pytest.raises(Refused):
        staff.remove(*me)
    with pytest.raises(Refused):
        staff.set_role(*me, "teacher")
    staff.set_role(room.school, room.teacher, room.course_id, heir.teacher_id, "owner")
    staff.remove(*me)
    assert courses.get(room.school, heir, room.course_id).allows == Need.OWN
    with pytest.raises(NotFound):
        courses.get(room.school, room.teacher, room.course_id)


def test_a_teacher_can_leave_but_manages_nobody(room):
    teacher, assistant = colleague(room, "teacher"), colleague(room, "assistant")
    with pytest.raises(Forbidden):
        staff.set_role(room.school, teacher, room.course_id, teacher.teacher_id, "owner")
    with pytest.raises(Forbidden):
        staff.remove(room.school, teacher, room.course_id, assistant.teacher_id)
    staff.remove(room.school, teacher, room.course_id, teacher.teacher_id)
    members = staff.in_course(room.school, assistant, room.course_id)
    assert [member.role for member in members] == ["owner", "assistant"]


def test_whoever_is_removed_keeps_no_way_back_in(room):
    owner = colleague(room, "owner")
    theirs, mine = invite(room, "owner", by=owner), invite(room)
    _, secret = tokens.create(room.school, owner, room.course_id, NewToken(name="theirs"))
    staff.remove(room.school, room.teacher, room.course_id, owner.teacher_id)
    with pytest.raises(LinkGone):
        invitations.accept(room.school, theirs, owner.teacher_id)
    with pytest.raises(Unauthenticated):
        tokens.authenticate(room.school, secret)
    assert invitations.offer(room.school, mine).role == "teacher"
