from dataclasses import replace

import pytest

from grader.classroom import codes
from grader.classroom.errors import Invalid, Refused, Throttled, Unauthenticated
from grader.classroom.people import joining
from grader.classroom.people.joining import Newcomer
from tests.support.rosters import listed, upload


@pytest.fixture
def code(room):
    return joining.open_course(room.school, room.teacher, room.course_id)


def join(room, code, name="Bo Ray", address="here", **details):
    return joining.join(room.school, code, Newcomer(name=name, **details), address)


def test_a_newcomer_gets_a_code_that_signs_them_in(room, code):
    student_id = join(room, f" {code.lower().replace('-', ' ')} ")
    actor, _ = codes.identify(room.school, student_id)
    assert codes.sign_in(room.school, joining.own_code(room.school, actor), "here") == student_id


def test_a_launch_link_does_not_reveal_the_personal_code(room):
    with pytest.raises(Unauthenticated):
        joining.own_code(room.school, replace(room.student(), attempt_ids=(1,)))


@pytest.mark.parametrize(
    "claim",
    [
        {"external_id": "0042"},
        {"external_id": "42"},
        {"email": "ANN@example.edu"},
        {"name": "ann  lee"},
    ],
)
def test_nobody_joins_as_a_student_who_is_listed(room, code, claim):
    room.student("0042", "Ann Lee", email="ann@example.edu")
    with pytest.raises(Refused):
        join(room, code, **claim)
    assert listed(room) == [("0042", "Ann Lee", "ann@example.edu")]


def test_a_namesake_joins_with_their_own_number(room, code):
    room.student("0042", "Ann Lee")
    join(room, code, "Ann Lee", external_id="0043")
    assert len(listed(room)) == 2


def test_a_later_roster_gives_a_newcomer_their_number(room, code):
    join(room, code)
    upload(room, "ID,Name\n0044,Bo Ray")
    assert listed(room) == [("0044", "Bo Ray", None)]


def test_a_later_roster_does_not_turn_a_newcomer_into_a_classmate(room, code):
    join(room, code, external_id="0042")
    with pytest.raises(Invalid, match="Row 2 is Ann Lee, but Bo Ray joined"):
        upload(room, "ID,Name\n0042,Ann Lee")


def test_a_code_that_is_replaced_or_off_lets_nobody_in(room, code):
    newer = joining.open_course(room.school, room.teacher, room.course_id)
    with pytest.raises(Unauthenticated):
        join(room, code)
    joining.close_course(room.school, room.teacher, room.course_id)
    for typed in (newer, ""):
        with pytest.raises(Unauthenticated):
            join(room, typed)


def test_guessing_is_throttled_for_a_while(room, code, clock, monkeypatch):
    monkeypatch.setattr(joining, "GUESSES", replace(joining.GUESSES, failures=1))
    with pytest.raises(Unauthenticated):
        join(room, "0000-0000")
    with pytest.raises(Throttled):
        join(room, code)
    join(room, code, "Cy Oh", address="elsewhere")
    clock.advance(minutes=6)
    join(room, code)


def test_one_address_cannot_fill_the_course(room, code, monkeypatch):
    monkeypatch.setattr(joining, "JOINS", replace(joining.JOINS, failures=1))
    join(room, code)
    with pytest.raises(Throttled, match="Too many people"):
        join(room, code, "Cy Oh")
