import json
from itertools import permutations

import pytest
from sqlalchemy import select

from grader.classroom import codes, students
from grader.classroom.errors import Forbidden, Invalid
from grader.classroom.people import enrolling
from grader.classroom.students import StudentDetails
from grader.storage.tables import people as tables
from tests.support.databases import sqlite_only
from tests.support.rosters import SAMPLE_NAMES, SAMPLES, listed, read, upload
from tests.support.staffing import colleague

FULL = "ID,Name,Email\n0042,Zoë Lefèvre,zoe@example.edu\n0043,Ann Lee,ann@example.edu\n"
CLASS = [("0042", "Zoë Lefèvre", "zoe@example.edu"), ("0043", "Ann Lee", "ann@example.edu")]
PARTIAL = {
    "names": "Name\nAnn Lee\nZoë Lefèvre\n",
    "addresses": "Email\nann@example.edu\nzoe@example.edu\n",
    "names and addresses": "Name,Email\nAnn Lee,ann@example.edu\nZoë Lefèvre,zoe@example.edu\n",
    "ids": "ID\n0043\n0042\n",
    "ids and names": "ID,Name,Email\n0043,Ann Lee,\n0042,Zoë Lefèvre,\n",
    "ids that lost their zeros": "ID,Name\n43,Ann Lee\n42,Zoë Lefèvre\n",
}


def test_four_lms_exports_of_one_class_are_the_same_five_students(room):
    outcomes = [upload(room, name).counts for name in SAMPLE_NAMES]
    assert outcomes == [{"added": 5}, {"updated": 5}, {"unchanged": 5}, {"unchanged": 5}]
    expected = json.loads((SAMPLES / "expected.json").read_text("utf-8"))["moodle.csv"]
    assert listed(room) == [(each["id"], each["name"], each["email"]) for each in expected]
    with room.school.database.read() as connection:
        kept = connection.scalar(select(tables.students.c.roster_fields).order_by("id"))
    assert (kept["canvas_id"], kept["username"]) == ("31201", "jalvarez")


@sqlite_only
@pytest.mark.parametrize("partial", PARTIAL)
@pytest.mark.parametrize("order", list(permutations(["full", "partial"])))
def test_a_partial_list_before_or_after_the_full_one_adds_nobody(room, partial, order):
    for which in order:
        content = FULL if which == "full" else PARTIAL[partial]
        upload(room, content)
        assert upload(room, content).counts == {"unchanged": 2}
    assert sorted(listed(room)) == CLASS


def test_uploading_again_updates_and_keeps_codes_withdrawals_and_the_unlisted(room):
    upload(room, FULL)
    zoe, _ = students.in_course(room.school, room.teacher, room.course_id)
    students.set_withdrawn(room.school, room.teacher, zoe.id, True)
    code = codes.of_student(room.school, room.teacher, zoe.id)

    outcome = upload(room, "ID,Name,Group\n0042,Zoë Martin,B\n0044,Bo Ray,B\n")

    assert (outcome.counts, outcome.unlisted) == ({"updated": 1, "added": 1}, 1)
    assert listed(room) == [("0042", "Zoë Martin", zoe.email), CLASS[1], ("0044", "Bo Ray", None)]
    after = students.get(room.school, room.teacher, zoe.id)
    assert (after.section, after.withdrawn) == ("B", True)
    assert codes.of_student(room.school, room.teacher, zoe.id) == code


@sqlite_only
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("ID,Name\n1,Wei Zhang", "ID,Name\n2,Wei Zhang"),
        ("ID,Name\n007,Ann Lee", "ID,Name\n7,Bo Ray"),
        ("ID,Name,Username\nwz1,Wei Zhang,wz1", "ID,Name\n2,Wei Zhang"),
        ("Name,Email\nWei Zhang,a@example.edu", "Name,Email\nWei Zhang,b@example.edu"),
        ("ID,Name,Email\n1,Al Lee,home@example.com", "ID,Name,Email\n2,Bo Lee,home@example.com"),
    ],
)
def test_different_people_are_not_merged(room, first, second):
    upload(room, first)
    assert upload(room, second).counts == {"added": 1}


@sqlite_only
@pytest.mark.parametrize(
    ("first", "second", "student"),
    [
        ("Email\nZOE@example.edu", "Name,Email\nZoë L,zoe@example.edu", "ZOE@example.edu"),
        ("Student,ID,SIS Login ID\nZoë Z,31,zl", "Student ID,Name,Username\n0042,Zoë L,zl", "0042"),
        ("ID,Name\nlms-7f3a,Zoë L", "ID,Name\n0042,Zoë L", "0042"),
        ("ID,Name\n2051733,Zoë L", "ID;Name\n2,051,733;Zoë L", "2051733"),
        ("ID,Name\nzl,Zoë L", "Student ID,Name,Username\n0042,Zoë L,zl", "0042"),
        ("Student ID,Name,Username\n0042,Zoë L,zl", "ID,Name\nzl,Zoë L", "0042"),
    ],
)
def test_one_person_under_two_kinds_of_id(room, first, second, student):
    upload(room, first)
    upload(room, second)
    assert [row[:2] for row in listed(room)] == [(student, "Zoë L")]


def test_a_student_whose_name_is_their_id_is_found_after_being_renamed(room):
    upload(room, "Name\nAn Lee")
    [student] = students.in_course(room.school, room.teacher, room.course_id)
    renamed = StudentDetails(external_id="An Lee", name="Ann Lee")
    students.change(room.school, room.teacher, student.id, renamed)
    assert upload(room, "Name\nAn Lee").counts == {"updated": 1}


def test_a_student_listed_in_two_sections_is_added_once(room):
    assert upload(room, "ID,Name,Section\n1,Ann Lee,A\n1,Ann Lee,B").counts == {"added": 1}


@sqlite_only
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("ID,Name\n9,New One\n8,Bo Ray\n8,Cy Oh", "Rows 3 and 4 both have 8, but under different"),
        ("ID,Email\n8,a@example.edu\n8,b@example.edu", "Rows 2 and 3 .* different e-mail"),
        ("Name\nBo Ray\nbo ray", "Rows 2 and 3 both have the name"),
        ("ID,Name\n9,New One\n8,", r"Row 3 \(8\) has no name"),
        ("Name\nNew One\nAnn Lee", r"Row 3 could be Ann Lee \(0043\) or Ann Lee \(77\)"),
        ("ID,Name,Email\n99,Zoë Lefèvre,zoe@example.edu", "Row 2 gives the id 99 .* id 0042"),
    ],
)
def test_an_ambiguous_roster_changes_nothing(room, content, cause):
    upload(room, FULL + "77,Ann Lee,\n")
    before = listed(room)
    with pytest.raises(Invalid, match=cause):
        upload(room, content)
    assert listed(room) == before


def test_an_assistant_cannot_upload(room):
    with pytest.raises(Forbidden):
        enrolling.enrol(room.school, colleague(room, "assistant"), room.course_id, read(FULL).rows)
