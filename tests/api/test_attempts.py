from urllib.parse import urlsplit

import pytest

from tests.support.databases import sqlite_only


def test_starting_again_returns_the_open_attempt_with_a_new_link(script):
    quiz = script.quiz()
    first, again = (script.post(f"/quizzes/{quiz}/attempts", student="s1") for _ in range(2))
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json["id"] == again.json["id"]
    assert first.json["launch_url"] != again.json["launch_url"]
    assert "launch_url" not in script.get(f"/attempts/{first.json['id']}").json


def test_a_mistake_is_named_and_a_right_answer_scores(script):
    attempt = script.attempt()
    reply = script.submit(attempt, v_new="1", theta_new="4,2").json
    assert reply["parts"]["v_new"]["verdict"] == "correct"
    assert reply["parts"]["theta_new"]["mistake"] == "old-velocity"
    assert reply["parts"]["theta_new"]["tries_left"] == 2
    assert (reply["score"], reply["max_score"]) == (0.5, 1)
    assert script.submit(attempt, theta_new="24/5").json["score"] == 1
    [item] = script.get(f"/attempts/{attempt}").json["items"]
    assert [each["answers"] for each in item["submissions"]] == [
        {"v_new": "1", "theta_new": "4,2"},
        {"theta_new": "24/5"},
    ]


def test_keys_come_only_when_asked_for(script):
    attempt = script.attempt()
    plain = script.get(f"/attempts/{attempt}")
    assert not any(word in plain.text for word in ('"key"', '"params"', '"solution"', "4.8"))
    [item] = script.get(f"/attempts/{attempt}", include="key").json["items"]
    assert item["params"]["theta"] == "5"
    assert [part["value"] for part in item["parts"]] == [1, 4.8]


def test_an_exam_shows_no_marks_until_release(script, clock):
    attempt = script.attempt(feedback="after-close", closes_at=clock.later(hours=1).isoformat())
    right, wrong = (script.submit(attempt, theta_new=typed).json for typed in ("4.8", "4.2"))
    assert right == wrong
    assert right["score"] is None
    assert right["parts"]["theta_new"]["verdict"] == "saved"
    assert script.submit(attempt, v_new="1").status_code == 200
    assert script.submit(attempt, v_new="1 +").json["parts"]["v_new"]["verdict"] == "invalid"
    finished = script.post(f"/attempts/{attempt}/finish")
    assert "correct" not in finished.text
    assert "old-velocity" not in finished.text
    assert script.get(f"/courses/{script.course}/scores").json["items"][0]["score"] == 0.5
    clock.advance(hours=1, seconds=1)
    released = script.get(f"/attempts/{attempt}").json
    assert released["score"] == 0.5
    assert released["items"][0]["solution"]


def test_what_the_rules_forbid_is_409(script, clock):
    early = script.quiz(opens_at=clock.later(days=1).isoformat())
    assert script.post(f"/quizzes/{early}/attempts", student="s1").status_code == 409
    attempt = script.attempt(tries=1)
    script.submit(attempt, v_new="7")
    assert script.submit(attempt, v_new="1").status_code == 409
    script.post(f"/attempts/{attempt}/finish")
    assert script.submit(attempt, theta_new="4.8").status_code == 409


def test_a_launch_link_survives_a_preview_and_works_once(script, visit, clock):
    started = script.post(f"/quizzes/{script.quiz()}/attempts", student="s1").json
    other = script.attempt()
    link, browser = urlsplit(started["launch_url"]).path, visit()
    assert visit().get(link).status_code == 200
    landed = browser.post(link, follow_redirects=True)
    assert landed.status_code == 200
    assert browser.get(f"/attempts/{other}", follow_redirects=True).status_code == 404
    assert visit().post(link).status_code == 410

    unused = urlsplit(script.post(f"/attempts/{other}/launch").json["launch_url"]).path
    clock.advance(minutes=11)
    assert visit().post(unused).status_code == 410


@sqlite_only
@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"items": [{"family": "no-such"}]}, "no-such"),
        ({"items": [{"family": "bias-correction", "set": {"beta1": "1"}}]}, "beta1"),
        ({"items": []}, "items"),
        ({"feedback": "after-close"}, "closes_at"),
        ({"close_at": "2027-05-01T10:00:00Z"}, "close_at"),
        ({"closes_at": "2027-05-01T10:00:00"}, "timezone"),
        ({"tolerance": {"mode": "decimals", "amount": "x"}}, "decimals"),
    ],
)
def test_a_faulty_quiz_is_refused_by_name(script, plan, cause):
    plan = {"title": "Quiz", "items": [{"family": "bias-correction"}], **plan}
    reply = script.post(f"/courses/{script.course}/quizzes", **plan)
    assert (reply.status_code, reply.mimetype) == (422, "application/problem+json")
    assert cause in reply.json["detail"]
