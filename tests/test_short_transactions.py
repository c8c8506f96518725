"""Slow work must not hold SQLite's one write lock, for which every answer waits."""

import io
import sqlite3
from contextlib import closing

import pytest
from joserfc.jwk import RSAKey
from sqlalchemy import event

from grader.classroom import courses, passwords, setting, stock, stocking, teachers
from grader.classroom.people import invitations
from grader.classroom.questions import editing, trial
from grader.classroom.questions.example import EXAMPLE
from grader.exchange import question_files
from grader.exchange.rosters import layout
from problems import drawing
from tests.support.databases import sqlite_only
from tests.support.service import MOMENTUM, PASSWORD

pytestmark = sqlite_only

SLOW = [
    (passwords, "generate_password_hash"),
    (passwords, "check_password_hash"),
    (RSAKey, "generate_key"),
    (drawing, "draw"),
    (trial, "survey"),
    (layout, "of_sheets"),
    (question_files, "read"),
]
ACCOUNT = {"name": "Made Up", "email": "new@example.edu", "password": PASSWORD}
QUESTION = EXAMPLE.model_dump()


@pytest.fixture
def locked(database, monkeypatch):
    """For each piece of slow work, whether it shut other writers out."""
    found = []

    def is_locked():
        with closing(sqlite3.connect(database.file, timeout=0)) as other:
            try:
                other.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                return True
        return False

    def watched(slow):
        def run(*arguments, **options):
            found.append(is_locked())
            return slow(*arguments, **options)

        return run

    for owner, name in SLOW:
        monkeypatch.setattr(owner, name, watched(getattr(owner, name)))
    return found


def test_the_first_run(school, visit, locked):
    assert visit().submit(f"/setup/{teachers.setup_token(school)}", ACCOUNT).status_code == 303
    assert locked == [False]


def test_an_invitation_and_a_change_of_password(room, visit, locked):
    token = invitations.invite(room.school, room.teacher, None, invitations.NewInvitation())
    invitations.accept(room.school, token, teachers.NewTeacher(**ACCOUNT))
    new = teachers.NewPassword(password="another horse")
    teachers.change_password(room.school, room.teacher, PASSWORD, new)
    assert locked == [False] * 3


def test_a_course_is_deleted_a_student_at_a_time(room, database):
    quiz = room.quiz()
    for _ in range(3):
        room.start(quiz, room.student())
    left = []

    @event.listens_for(database.engine, "commit")
    def count_attempts(connection):
        left.append(connection.exec_driver_sql("SELECT count(*) FROM attempts").scalar())

    courses.remove(room.school, room.teacher, room.course_id, "Test 101")
    assert left == [2, 1, 0, 0]


def test_what_was_drawn_ahead_is_deleted_a_little_at_a_time(room, database, monkeypatch):
    monkeypatch.setattr(stock, "DISCARDED_AT_A_TIME", 2)
    for _ in range(5):
        room.student()
    quiz = room.quiz(time_limit_s=60)
    stocking.fill_due(room.school)
    left = []

    @event.listens_for(database.engine, "commit")
    def count_stock(connection):
        left.append(connection.exec_driver_sql("SELECT count(*) FROM stock").scalar())

    setting.remove(room.school, room.teacher, quiz.id)
    assert left[:3] == [3, 1, 0]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/courses/1/quizzes", {"title": "Quiz", "items": [MOMENTUM]}),
        ("/courses/1/copies", {"title": "Next term"}),
        ("/courses/1/preview", MOMENTUM),
        ("/courses/1/questions", QUESTION),
        ("/courses/1/questions/preview", QUESTION),
        ("/courses/1/questions/import", question_files.write([EXAMPLE])),
        ("/courses/1/roster", b"id,name\n7,Made Up\n"),
        ("/quizzes/1/copy", {"course": 1}),
        ("/quizzes/1/copy", {"course": 2}),
        ("/quizzes/1/attempts", {"student": "s"}),
        ("/quizzes/1/paper-sets", {}),
        ("/platforms/key-rotations", {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_call_under_an_idempotency_key(room, api, request, path, body):
    own = editing.create(room.school, room.teacher, room.course_id, EXAMPLE)
    editing.set_practice(room.school, room.teacher, room.course_id, own.id, is_open=True)
    room.quiz([MOMENTUM, {"family": own.family.id}])
    room.quiz()
    room.student("s")
    api.post("/api/v1/courses", json={"title": "Other"})
    locked = request.getfixturevalue("locked")

    is_file = isinstance(body, bytes)
    sent = {"data": {"file": (io.BytesIO(body), "file")}} if is_file else {"json": body}
    reply = api.post(f"/api/v1{path}", headers={"Idempotency-Key": "k"}, **sent)
    assert reply.status_code < 300, reply.json
    assert set(locked) == {False}
