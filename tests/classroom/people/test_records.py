import json

import pytest
from sqlalchemy import select

from grader.classroom import finishing
from grader.classroom.errors import Forbidden
from grader.classroom.people import records
from grader.storage.tables import all_tables
from tests.support.staffing import colleague


def export(room, student, **options):
    return records.export(room.school, room.teacher, student.student_id, **options)


def test_an_export_has_their_work_and_nobody_elses_and_no_key_or_credential(room):
    quiz, ann, bo = room.quiz(), room.student("1", "Ann Lee"), room.student("2", "Bo Ray")
    room.submit(room.start(quiz, ann), v_new="1")
    room.submit(room.start(quiz, bo), v_new="123456")

    exported = export(room, ann)

    tables, text = exported["records"], json.dumps(exported)
    assert tables["students"][0]["name"] == "Ann Lee"
    assert [row["answers"] for row in tables["submissions"]] == [{"v_new": "1"}]
    assert tables["scores"][0]["score"] == 0.5
    assert tables["attempt_items"][0]["item"]["prompt"]
    for secret in ("Bo Ray", '"123456"', '"key"', '"solution"', '"mistakes"', "nonce", "digest"):
        assert secret not in text
    assert '"key"' in json.dumps(export(room, ann, with_keys=True))


def test_before_release_an_export_does_not_tell_right_from_wrong(room, clock):
    quiz = room.quiz(feedback="after-close", closes_at=clock.later(hours=1))
    right, wrong = room.student(), room.student()
    for student, typed in ((right, "1"), (wrong, "7")):
        attempt = room.start(quiz, student)
        room.submit(attempt, v_new=typed)
        finishing.finish(room.school, student, attempt.id)

    def marks(student):
        tables = export(room, student)["records"]
        rows = tables["attempts"] + tables["submissions"] + tables["scores"]
        own = {"id", "student_id", "attempt_id", "answers"}
        return [{name: row[name] for name in row.keys() - own} for row in rows]

    assert marks(right) == marks(wrong)
    clock.advance(hours=2)
    assert marks(right) != marks(wrong)


def test_erasing_leaves_no_trace_and_touches_nobody_else(room):
    quiz, ann, bo = room.quiz(), room.student("ann-1", "Ann Lee"), room.student("2", "Bo Ray")
    room.submit(room.start(quiz, ann), v_new="3.14159265")
    room.submit(room.start(quiz, bo), v_new="1")
    before = export(room, bo)

    records.erase(room.school, room.teacher, ann.student_id)

    with room.school.database.read() as connection:
        left = repr([connection.execute(select(t)).all() for t in all_tables().sorted_tables])
    assert not [trace for trace in ("Ann Lee", "ann-1", "3.14159265") if trace in left]
    assert export(room, bo) == before


@pytest.mark.parametrize("act", [records.export, records.erase])
def test_an_assistant_neither_exports_nor_erases(room, act):
    with pytest.raises(Forbidden):
        act(room.school, colleague(room, "assistant"), room.student().student_id)
