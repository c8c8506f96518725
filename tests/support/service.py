"""A school with a clock that tests move, a course in it, and the app over it.

Everyone named here is made up.
"""

from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count
from random import Random

import pytest
from flask.testing import FlaskClient

from config import Settings
from grader.app import create_app
from grader.classroom import (
    answering,
    codes,
    courses,
    items,
    passwords,
    reviewing,
    setting,
    starting,
    students,
    teachers,
    tokens,
)
from grader.classroom.access import SERVER
from grader.classroom.drafts import Answers
from grader.classroom.plans import Plan
from grader.classroom.school import School

PASSWORD = "correct horse battery"

# v′ = 1 and θ′ = 4.8. Stepping with the old velocity gives θ′ = 4.2.
MOMENTUM = {
    "family": "momentum-step",
    "set": {
        "convention": "unscaled",
        "theta": "5",
        "v": "4",
        "g": "-1",
        "beta": "0.5",
        "eta": "0.2",
    },
}

_numbers = count(1)


class Clock:
    def __init__(self):
        self.now = datetime(2027, 3, 1, 9, tzinfo=UTC)

    def __call__(self):
        return self.now

    def later(self, **span):
        return self.now + timedelta(**span)

    def advance(self, **span):
        self.now = self.later(**span)


class Room:
    """One teacher's course, with shortcuts through the classroom."""

    def __init__(self, school, *, is_admin=False):
        self.school = school
        self.email = f"teacher{next(_numbers)}@example.edu"
        account = teachers.NewTeacher(name="Test Teacher", email=self.email, password=PASSWORD)
        with school.database.write() as connection:
            teacher_id = teachers.create(connection, account.hashed(), is_admin=is_admin)
        self.teacher = teachers.identify(school, teacher_id)[0]
        self.course_id = courses.create(
            school, self.teacher, courses.CourseDetails(title="Test 101")
        )

    def student(self, external_id=None, name=None, **details):
        """A new student, as an actor."""
        external_id = external_id or f"s{next(_numbers)}"
        details = students.StudentDetails(
            external_id=external_id, name=name or f"Student {external_id}", **details
        )
        added = students.add(self.school, self.teacher, self.course_id, details)
        return codes.identify(self.school, added.id)[0]

    def code(self, student):
        return codes.in_course(self.school, self.teacher, self.course_id)[student.student_id]

    def quiz(self, items=(MOMENTUM,), title="Quiz", **rules):
        plan = Plan(title=title, items=list(items), **rules)
        return setting.create(self.school, self.teacher, self.course_id, plan)

    def start(self, quiz, student):
        return starting.start(self.school, student, quiz.id, student.student_id)[0]

    def submit(self, attempt, position=1, **answers):
        return answering.submit(self.school, SERVER, attempt.id, position, Answers(answers=answers))

    def view(self, attempt):
        return reviewing.whole(self.school, SERVER, attempt.id)[0]

    def items(self, attempt):
        return reviewing.whole(self.school, SERVER, attempt.id)[1]


class Visitor(FlaskClient):
    """A browser without JavaScript."""

    def csrf_token(self):
        page = self.get("/sign-in").text
        return page.partition('name="csrf_token" value="')[2].partition('"')[0]

    def submit(self, path, data=None, **options):
        """POST a form, or `json=`, with this session's CSRF token."""
        headers = {"X-CSRFToken": self.csrf_token(), **options.pop("headers", {})}
        return self.post(path, data=data, headers=headers, **options)


def signed_in(app, school, actor=None):
    client = app.test_client()
    if actor:
        role, person = ("teacher", teachers) if actor.is_teacher else ("student", codes)
        person_id = actor.teacher_id or actor.student_id
        with client.session_transaction() as session:
            session.update(role=role, id=person_id, nonce=person.identify(school, person_id)[1])
    return client


@pytest.fixture(autouse=True)
def seeded_draws(monkeypatch):
    monkeypatch.setattr(items, "_random", Random(1))


@pytest.fixture(autouse=True)
def quick_passwords(monkeypatch):
    monkeypatch.setattr(passwords, "METHOD", "scrypt:256:8:1")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def school(database, clock):
    return School(database, clock)


@pytest.fixture
def room(school):
    return Room(school, is_admin=True)


@pytest.fixture
def settings(tmp_path, database_url):
    return Settings(data_dir=tmp_path, database_url=database_url)


@pytest.fixture
def app(settings, school):
    app = create_app(settings, school)
    app.testing = True
    app.test_client_class = Visitor
    return app


@pytest.fixture
def visit(app, school):
    """Makes a client that is signed in as an actor, or signed out."""
    return partial(signed_in, app, school)


@pytest.fixture
def api(app, school):
    """A client that carries a server-wide token."""
    client = app.test_client()
    secret = tokens.create_server_wide(school, tokens.NewToken(name="test"))
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {secret}"
    return client
