import json

import pytest

from grader.classroom import merging
from grader.classroom.people import records
from grader.classroom.practice import follow_ups
from grader.classroom.practice.follow_ups import Concern
from tests.support.databases import every_row
from tests.support.practising import OLD_VELOCITY, STEP, Pupil, goal
from tests.support.quizzing import sit

TABLES = {
    *("practice_items", "practice_submissions", "practice_skills"),
    *("mastery_streaks", "follow_up_students"),
}


@pytest.fixture
def homework(room):
    return room.quiz([{"family": "stability-bound"}, {"family": "gd-regime"}], mastery_streak=1)


@pytest.fixture
def pair(room, homework):
    """Two records that each have a row in every table, and half of everything done."""
    pupils, quiz = (Pupil(room), Pupil(room)), room.quiz()
    for pupil in pupils:
        sit(room, quiz, pupil.actor, v_new="1", theta_new="4.2")
    follow_ups.set_for_class(room.school, room.teacher, quiz.id, Concern(**OLD_VELOCITY))
    for position, pupil in enumerate(pupils, start=1):
        pupil.get_right(1, **OLD_VELOCITY)
        pupil.get_right(1, **goal(homework, position))
    return pupils


def test_merging_adds_up_practice_streaks_and_follow_ups(room, homework, pair):
    kept, duplicate = pair
    left_open = duplicate.resume(**STEP)
    merging.merge(room.school, room.teacher, kept.actor.student_id, duplicate.actor.student_id)
    assert kept.record.practised == 4
    assert kept.assignment(homework).score == (2, 2)
    assert kept.resume(**STEP).id == left_open.id
    [follow_up] = follow_ups.in_course(room.school, room.teacher, room.course_id)
    assert [member.has_overcome for member in follow_up.students] == [True]


def test_an_export_has_their_practice_without_its_keys(room, pair):
    exported = records.export(room.school, room.teacher, pair[0].actor.student_id)["records"]
    assert all(exported[table] for table in TABLES)
    assert len(exported["practice_items"]) == 2
    assert "solution" not in json.dumps(exported["practice_items"])


def test_erasing_leaves_none_of_their_practice(room, pair, database):
    assert {table for table, _ in every_row(database)} >= TABLES
    for pupil in pair:
        records.erase(room.school, room.teacher, pupil.actor.student_id)
    assert not {table for table, _ in every_row(database)} & TABLES
