"""A script runs an exam and settles its disputes."""

import pytest

from grader.classroom import answering
from tests.support.quizzing import BOUND, ESSAY, set_exam, sit, type_in
from tests.support.service import MOMENTUM


@pytest.fixture
def call(api):
    def send(method, path, **body):
        reply = api.open(f"/api/v1{path}", method=method, json=body if method != "GET" else None)
        assert reply.status_code < 300, reply.text
        return reply.get_json(silent=True)

    return send


@pytest.fixture
def exam(room, clock):
    return set_exam(room, clock, [BOUND | {"id": "b"}, ESSAY])


def test_running_an_exam(room, clock, call, exam):
    attempt = room.start(exam, room.student("a/1", "Ann"))
    room.student("b2", "Bob")
    clock.advance(minutes=61)
    outcome = call("PUT", f"/quizzes/{exam.id}/extensions/a/1", extra_time_s=600)
    assert outcome == {"reopened": 1, "already_revealed": 0, "still_over": 0}
    [granted] = call("GET", f"/quizzes/{exam.id}/extensions")["items"]
    assert (granted["student"], granted["extension"]["extra_time_s"]) == ("a/1", 600)

    call("PUT", f"/quizzes/{exam.id}/extra-time", extra_time_s=300)
    live = call("GET", f"/quizzes/{exam.id}/live?limit=1")
    assert live["counts"] == {"not-started": 1, "working": 1, "finished": 0, "excused": 0}
    assert live["items"][0]["attempt"]["ends_at"] == "2027-03-01T10:15:00Z"
    assert call("GET", live["next"].partition("/api/v1")[2])["items"][0]["name"] == "Bob"

    call("DELETE", f"/quizzes/{exam.id}/extensions/a/1")
    clock.advance(minutes=5)
    assert call("PUT", f"/quizzes/{exam.id}/release", release="released")["release"] == "released"
    assert call("GET", f"/attempts/{attempt.id}")["score"] == 0


def test_settling_disputes(room, clock, call, exam):
    student = room.student()
    attempt = room.start(exam, student)
    room.submit(attempt, 2, answer="Because.")
    sit(room, exam, student, kappa="9.3")
    clock.advance(seconds=1)
    type_in(room, attempt, eta_max="1/27")
    answering.flag(room.school, student, attempt.id, 1, answering.Flag(note="Close?"))
    quiz, items = f"/quizzes/{exam.id}", f"/attempts/{attempt.id}/items"

    [late] = call("GET", f"{quiz}/leftovers")["items"]
    accepted = call("POST", f"{items}/1/parts/eta_max/accept", late=True, typed=late["typed"])
    assert accepted == {"score": 0.5, "max_score": 5}
    assert call("GET", f"{quiz}/written")["items"][0]["is_waiting"]
    assert call("PUT", f"{items}/2/parts/answer/override", points=3)["score"] == 3.5
    call("POST", f"{items}/1/flag/reply", reply="Yes.")
    assert call("GET", f"{quiz}/flags")["items"][0]["reply"] == "Yes."

    loose = {"b": {"tolerance": {"mode": "significant", "amount": 1}}}
    [change] = call("POST", f"{quiz}/regrade/preview", items=loose)["changes"]
    assert (change["score_before"], change["score"]) == (3.5, 4)
    assert call("POST", f"{quiz}/regrade", items=loose) == {"changed": 1}
    step = call("GET", f"/attempts/{attempt.id}/timeline")["submissions"][0]
    assert (step["then"]["verdict"], step["now"]["verdict"]) == ("incorrect", "correct")

    call("DELETE", f"{items}/2/parts/answer/override")
    first_page = call("GET", f"{quiz}/log?limit=8")
    rest = call("GET", first_page["next"].partition("/api/v1")[2])["items"]
    assert rest[-1]["summary"] == "Lifted the override on the written answer to item 2."


def test_building_from_ready_made_parts(room, call):
    ready = call("GET", "/ready-made")
    question = ready["written_questions"]["momentum"]
    essay = {"family": "written", "prompt": question["prompt"]}
    course = f"/courses/{room.course_id}"
    rules = ready["presets"]["homework"]["rules"]
    quiz = call("POST", f"{course}/quizzes", title="Week 1", items=[essay], **rules)
    assert call("POST", f"/quizzes/{quiz['id']}/copy", course=room.course_id)["plan"]["hints"]
    assert call("POST", f"{course}/preview", **MOMENTUM)["parts"][0]["key"] == "1"
