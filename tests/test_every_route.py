"""Every route, as every role. A new route is covered, and private, until it is listed here."""

import io
from dataclasses import dataclass

import pytest
from sqlalchemy import insert

from grader.classroom import answering, tokens
from grader.classroom.people import invitations
from grader.classroom.questions import editing
from grader.classroom.questions.example import EXAMPLE
from grader.storage.tables.people import staff
from tests.support.databases import every_row
from tests.support.service import MOMENTUM, Room

SECRET = "Confidential"
PUBLIC = {
    *("api_reference", "asset", "math_font", "health", "home", "catalogue", "lessons", "lab"),
    *("reading", "sign_in", "launch", "join", "invitation", "lti"),
}
OWNED = {"course_id", "quiz_id", "student_id", "attempt_id"}
SHARED_WITH_CLASSMATES = {"student.quiz", "student.start", "practice.homework"}
FOR_THE_ADMINISTRATOR = {"platforms", "api_platforms"}
ONLY_PREVIEWS = {"api_running.preview_item", "api_disputes.preview_regrade"}

# One value for every field that some call or form requires.
FIELDS = {
    "answers": {"v_new": "1"},
    "answer.v_new": "1",
    "duplicate": "twin",
    "email": "walker@example.edu",
    "family": "momentum-step",
    "items": [MOMENTUM],
    "part": "v_new",
    "release": "released",
    "role": "owner",
    "student": "victim",
    **dict.fromkeys(["issuer", "auth_url", "token_url", "jwks_url"], "https://lms.example.edu/x"),
    "host": "lms.example.edu",
}
FORM = {"title": "Taken", "name": "Taken", "external_id": "x", "reason": "x", "points": "0"} | {
    name: value for name, value in FIELDS.items() if isinstance(value, str)
}


@dataclass
class Sent:
    endpoint: str
    method: str
    is_owned: bool
    reply: object

    @property
    def group(self):
        return self.endpoint.partition(".")[0]

    @property
    def is_refused(self):
        to_sign_in = (self.reply.location or "").startswith("/sign-in")
        return self.reply.status_code in (401, 403, 404) or to_sign_in

    def __repr__(self):
        return f"{self.method} {self.endpoint}: {self.reply.status_code}"


class World:
    """A course with something in every corner, and a way to try all the doors to it."""

    def __init__(self, app, room, clock):
        self.app, self.room, self.clock, school = app, room, clock, room.school
        self.victim = room.student("victim", f"{SECRET} Student")
        room.student("twin")
        written = {"family": "written", "prompt": "Why?", "id": "essay"}
        quiz = room.quiz([MOMENTUM, written], hints=True)
        attempt = room.start(quiz, self.victim)
        room.submit(attempt, 2, answer=SECRET)
        answering.flag(school, self.victim, attempt.id, 1, answering.Flag(note=SECRET))
        invitations.invite(school, room.teacher, room.course_id, invitations.NewInvitation())
        own = EXAMPLE.model_copy(update={"title": SECRET})
        self.ids = {
            "question_id": editing.create(school, room.teacher, room.course_id, own).id,
            "course_id": room.course_id,
            "quiz_id": quiz.id,
            "student_id": self.victim.student_id,
            "attempt_id": attempt.id,
            "teacher_id": room.teacher.teacher_id,
            "token_id": self.token(room)[0],
            "invitation_id": invitations.pending(school, room.teacher, room.course_id)[0].id,
            "external_id": "victim",
            "part_id": "v_new",
            "item_id": "essay",
        }
        self.api = app.test_client().get("/api/v1/openapi.json").json
        self.calls = {c["operationId"]: c for p in self.api["paths"].values() for c in p.values()}

    def token(self, room, **options):
        token = tokens.NewToken(name="walk", **options)
        return tokens.create(room.school, room.teacher, room.course_id, token)

    def bearer(self, room, **options):
        client = self.app.test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {self.token(room, **options)[1]}"
        return client

    def walk(self, client, methods=("GET", "POST", "PUT", "DELETE")):
        sent = []
        for rule in self.app.url_map.iter_rules():
            if rule.endpoint.partition(".")[0] in PUBLIC:
                continue
            path = rule.build({name: self.ids.get(name, 1) for name in rule.arguments})[1]
            for method in rule.methods.intersection(methods):
                reply = self._send(client, method, path, rule.endpoint.partition(".")[2])
                sent.append(Sent(rule.endpoint, method, bool(rule.arguments & OWNED), reply))
                self.clock.advance(milliseconds=10)
        return sent

    def _send(self, client, method, path, operation_id):
        if not path.startswith("/api/"):
            return client.get(path) if method == "GET" else client.submit(path, FORM)
        call = self.calls[operation_id]
        query = {
            p["name"]: self._sample(p["schema"], p["name"])
            for p in call["parameters"]
            if p.get("required") and p["in"] == "query"
        }
        content = call.get("requestBody", {}).get("content", {})
        if "multipart/form-data" in content:
            body = {"data": {"file": (io.BytesIO(b"id,name\n7,New\n"), "class.csv")}}
        else:
            body = {"json": self._sample(content["application/json"]["schema"])} if content else {}
        return client.open(path, method=method, query_string=query, **body)

    def _sample(self, schema, name=None):
        """The least that a schema accepts, so that a refusal is for who asked and not for what."""
        if name in FIELDS:
            return FIELDS[name]
        if "$ref" in schema:
            return self._sample(self.api["components"]["schemas"][schema["$ref"].split("/")[-1]])
        if "anyOf" in schema or "enum" in schema:
            return schema["enum"][0] if "enum" in schema else self._sample(schema["anyOf"][0])
        if schema["type"] == "object":
            return {n: self._sample(schema["properties"][n], n) for n in schema.get("required", ())}
        if schema["type"] == "array":
            return [self._sample(schema["items"])]
        return {"string": "victim", "boolean": True}.get(schema["type"], 1)


@pytest.fixture
def world(app, room, clock):
    return World(app, room, clock)


def launched(world, visit):
    """A classmate who came by a launch link, to an attempt of their own."""
    student = world.room.student()
    attempt = world.room.start(world.room.quiz(), student)
    client = visit(student)
    with client.session_transaction() as session:
        session["attempts"] = [attempt.id]
    return client


OUTSIDERS = {
    "stranger": lambda world, visit: visit(),
    "classmate": lambda world, visit: visit(world.room.student()),
    "launched classmate": launched,
    "student of another course": lambda world, visit: visit(Room(world.room.school).student()),
    "another teacher": lambda world, visit: visit(Room(world.room.school).teacher),
    "administrator": lambda world, visit: visit(Room(world.room.school, is_admin=True).teacher),
    "token of another course": lambda world, visit: world.bearer(Room(world.room.school)),
}


@pytest.mark.parametrize("role", OUTSIDERS)
def test_an_outsider_reaches_nothing(world, visit, database, role):
    client = OUTSIDERS[role](world, visit)
    before = every_row(database)
    sent = world.walk(client)

    def must_be_refused(each):
        if role == "classmate" and each.endpoint in SHARED_WITH_CLASSMATES:
            return False
        is_theirs = each.group in FOR_THE_ADMINISTRATOR and role != "administrator"
        return each.is_owned or is_theirs or role == "stranger"

    assert [each for each in sent if must_be_refused(each) and not each.is_refused] == []
    assert [each for each in sent if SECRET.encode() in each.reply.data] == []
    assert before - every_row(database) == set()


def test_the_same_addresses_open_to_their_owners(world, visit):
    """Or the refusals above could all be for a wrong address."""
    owners = visit(world.room.teacher), visit(world.victim), world.bearer(world.room)
    walks = [world.walk(client, methods=["GET"]) for client in owners]
    shut = [tries[0] for tries in zip(*walks, strict=True) if all(t.is_refused for t in tries)]
    assert len(shut) < len(walks[0]) / 5, shut
    assert any(SECRET.encode() in each.reply.data for each in walks[0])


def test_a_student_reaches_no_teachers_page_even_about_themselves(world, visit):
    opened = {each.group for each in world.walk(visit(world.victim)) if not each.is_refused}
    assert opened == {"student", "attempt", "practice"}


def test_a_read_only_token_changes_nothing(world, database):
    client = world.bearer(world.room, read_only=True)
    before = every_row(database)
    sent = world.walk(client, methods=["POST", "PUT", "DELETE"])
    allowed = {each.endpoint for each in sent if each.is_owned and not each.is_refused}
    assert allowed <= ONLY_PREVIEWS
    assert every_row(database) == before


def test_an_assistant_marks_and_changes_nothing_else(world, visit, database):
    assistant = Room(world.room.school).teacher
    with database.write() as connection:
        whose = {"course_id": world.room.course_id, "teacher_id": assistant.teacher_id}
        connection.execute(insert(staff).values(role="assistant", **whose))
    sent = world.walk(visit(assistant), methods=["POST"])
    allowed = [each for each in sent if each.is_owned and not each.is_refused]
    assert {each.group for each in allowed if each.endpoint != "lms.resend"} == {"marks"}
