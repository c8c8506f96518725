"""Requests as scripts really write them."""

import pytest

from tests.support.service import MOMENTUM


def test_null_counts_as_left_out(script):
    item = {"family": "stability-bound", "set": None, "points": None}
    quiz = script.quiz([item], tries=None, attempts=None, feedback=None, closes_at=None)
    plan = script.get(f"/quizzes/{quiz}").json["plan"]
    assert (plan["tries"], plan["attempts"], plan["feedback"]) == (3, 1, "instant")
    assert (plan["items"][0]["set"], plan["items"][0]["points"]) == ({}, 1)
    marks = script.submit(script.attempt(), v_new="1", theta_new=None).json
    assert (list(marks["parts"]), marks["score"]) == (["v_new"], 0.5)


@pytest.mark.parametrize(
    ("fields", "detail"),
    [
        ({"title": None}, "title: Field required."),
        ({"close_at": None, "tries": None}, "close_at: Extra inputs are not permitted."),
        ({"items": [None]}, "items.0: Input should be an object."),
        (
            {"items": [{"family": "stability-bound", "set": {"a": None}}]},
            "items.0.set.a: Input should be a valid string.",
        ),
    ],
)
def test_null_excuses_nothing_else(script, fields, detail):
    body = {"title": "Quiz", "items": [MOMENTUM]} | fields
    reply = script.post(f"/courses/{script.course}/quizzes", **body)
    assert (reply.status_code, reply.json["detail"]) == (422, detail)


def test_a_blank_email_or_section_is_none(script):
    details = {"external_id": "007", "name": "Made Up", "email": "", "section": " "}
    added = script.post(f"/courses/{script.course}/students", **details).json
    assert (added["email"], added["section"]) == (None, None)


def test_a_byte_order_mark_is_skipped(api):
    reply = api.post("/api/v1/courses", data='{"title": "Zoë"}'.encode("utf-8-sig"))
    assert (reply.status_code, reply.json["title"]) == (201, "Zoë")


def test_large_numbers_and_the_epoch_stand_for_no_limit(script):
    attempt = script.attempt(tries=99_999, attempts=9999, opens_at="1970-01-01T00:00:00Z")
    assert script.submit(attempt, v_new="77").json["parts"]["v_new"]["tries_left"] == 99_998


@pytest.mark.parametrize("since", ["1970-01-01T00:00:00Z", "0001-01-01T00:00:00+14:00"])
def test_the_feed_can_be_read_from_the_start_of_time(script, since):
    script.attempt()
    path = f"/courses/{script.course}/scores"
    assert len(script.get(path, updated_since=since).json["items"]) == 1
    assert "Student One" in script.get(path, updated_since=since, format="csv").text


def test_an_error_names_the_limit_or_the_call(api):
    assert "1,048,576 bytes" in api.post("/api/v1/courses", data=b" " * 2**21).json["detail"]
    for path, status in (("/api/v1/nothing", 404), ("/api/v1/courses", 405)):
        reply = api.put(path)
        assert (reply.status_code, "no such PUT call" in reply.json["detail"]) == (status, True)
