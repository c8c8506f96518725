import pytest

from grader.classroom import tokens
from grader.serving.rates import Rate
from tests.support.databases import sqlite_only

pytestmark = sqlite_only


@pytest.mark.parametrize("header", [None, "Bearer wrong", "Basic abc", "Bearer é"])
def test_a_call_needs_a_known_token(visit, header):
    reply = visit().get("/api/v1/courses", headers={"Authorization": header} if header else {})
    assert (reply.status_code, reply.mimetype) == (401, "application/problem+json")
    assert reply.headers["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"\xff\xfe", 400),
        (b"[" * 100_000, 400),
        (b'{"title": "\\ud800"}', 400),
        (b'{"title": "a\\u0000b"}', 422),
        (b"[]", 422),
        (b" " * 2_000_000, 413),
    ],
    ids=["cut", "binary", "nested", "surrogate", "nul", "list", "large"],
)
@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "k"}], ids=["plain", "keyed"])
def test_a_bad_body_is_a_problem(api, body, status, headers):
    reply = api.post("/api/v1/courses", data=body, content_type="application/json", headers=headers)
    assert (reply.status_code, reply.json["status"]) == (status, status)


def test_check_marks_text_and_refuses_a_bad_key(script):
    asked = {"kind": "number", "key": "1/27", "typed": "0.04"}
    assert script.client.post("/api/v1/check", json=asked).json["verdict"] == "incorrect"
    loose = asked | {"tolerance": {"mode": "decimals", "amount": 2}}
    assert script.client.post("/api/v1/check", json=loose).json["verdict"] == "correct"
    assert script.client.post("/api/v1/check", json=asked | {"key": "1/"}).status_code == 422


def test_pages_join_up_to_the_whole_list(api):
    whole = api.get("/api/v1/families").json
    url, paged = "/api/v1/families?limit=3", []
    while url:
        page = api.get(url).json
        url, paged = page["next"], paged + page["items"]
    assert (paged, whole["next"]) == (whole["items"], None)


def test_a_read_only_token_reads_its_course_and_no_more(app, room, script):
    quiz = room.quiz()
    token = tokens.NewToken(name="reports", read_only=True)
    _, secret = tokens.create(room.school, room.teacher, room.course_id, token)
    client, bearer = app.test_client(), {"Authorization": f"Bearer {secret}"}
    assert client.get(f"/api/v1/quizzes/{quiz.id}", headers=bearer).status_code == 200
    assert client.delete(f"/api/v1/quizzes/{quiz.id}", headers=bearer).status_code == 403
    assert client.get(f"/api/v1/quizzes/{script.quiz()}", headers=bearer).status_code == 404


def test_a_token_over_its_rate_is_told_when_to_return(app, api, clock):
    rate: Rate = app.extensions["ravine"].token_rate
    rate.requests = 2
    replies = [api.get("/api/v1/courses") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    clock.advance(seconds=int(replies[-1].headers["Retry-After"]))
    assert api.get("/api/v1/courses").status_code == 200
