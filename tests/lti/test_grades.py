import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from flask import request

from grader.classroom import extending, finishing, scores, setting
from grader.classroom.access import SERVER
from grader.classroom.disputes import overriding, regrading
from grader.classroom.lms import deliveries, keys, outbox, platforms, turns
from grader.classroom.windows import Extension
from grader.lti import calls, grades
from tests.support.databases import sqlite_only
from tests.support.lms import Click, Lms

AGS = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"


@pytest.fixture
def begin(campus, room):
    def attempt_of(quiz, subject="ana", **details):
        return room.start(quiz, campus.student_in(campus.launch(subject, quiz, **details)[0]))

    return attempt_of


def standing(school, quiz):
    return [(each.status, each.reason) for each in deliveries.of_quiz(school, SERVER, quiz.id)]


def history(lms, quiz, subject="ana"):
    sent = lms.scores.get((f"course-1-{quiz.id}", subject), [])
    return [(score.get("scoreGiven"), score["activityProgress"]) for score in sent]


def failing_scores(*reply):
    return lambda: reply if request.path.endswith("/scores") else None


def test_a_score_follows_the_work_but_a_start_is_not_a_zero(campus, lms, room, school, begin):
    quiz = campus.tied_quiz(attempts=2, counting="last")
    attempt = begin(quiz)
    campus.deliver()
    assert standing(school, quiz) == [("held", "The student is still working.")]
    room.submit(attempt, v_new="1")
    assert standing(school, quiz)[0][0] == "pending"
    campus.deliver()
    finishing.finish(school, SERVER, attempt.id)
    second = begin(quiz)
    campus.deliver()
    assert history(lms, quiz) == [(0.5, "InProgress"), (0.5, "Completed")]
    finishing.finish(school, SERVER, second.id)
    campus.deliver()
    assert history(lms, quiz)[2:] == [(0, "Completed")]
    assert standing(school, quiz) == [("delivered", None)]
    assert lms.calls.count("/token") == 1


def test_an_excused_student_has_no_score_in_the_lms(campus, lms, room, school, begin):
    quiz = campus.tied_quiz()
    ana, ben = begin(quiz), begin(quiz, "ben")
    room.submit(ana, v_new="1")
    campus.deliver()
    for attempt in (ana, ben):
        extending.extend(school, SERVER, quiz.id, attempt.student_id, Extension(excused=True))
        campus.deliver()
        finishing.finish(school, SERVER, attempt.id)
        campus.deliver()
    assert history(lms, quiz) == [(0.5, "InProgress"), (None, "Initialized")]
    assert history(lms, quiz, "ben") == []
    assert standing(school, quiz) == [("delivered", None), ("held", "The student is excused.")]
    assert "Cleared" in campus.teach()[0].get(f"/quizzes/{quiz.id}/lms").text

    extending.extend(school, SERVER, quiz.id, ana.student_id, Extension())
    campus.deliver()
    assert history(lms, quiz)[2:] == [(0.5, "Completed")]


def test_overrides_and_regrades_go_back(campus, lms, room, school, begin):
    quiz = campus.tied_quiz()
    room.submit(attempt := begin(quiz), v_new="1")
    finishing.finish(school, SERVER, attempt.id)
    campus.deliver()
    mark = overriding.Override(points=0.25, reason="The working was right.")
    overriding.set_mark(school, SERVER, attempt.id, 1, "theta_new", mark)
    campus.deliver()
    amendment = regrading.Amendment(items={quiz.plan.items[0].id: {"points": 4}})
    regrading.regrade(school, SERVER, quiz.id, amendment)
    campus.deliver()
    assert [score for score, _ in history(lms, quiz)] == [0.5, 0.75, 3]
    assert lms.score("ana", quiz.id)["scoreMaximum"] == 4


def test_updates_are_a_second_apart(campus, lms, room, begin):
    quiz = campus.tied_quiz()
    attempt = begin(quiz)
    room.submit(attempt, v_new="1")
    campus.deliver()
    room.submit(attempt, theta_new="4.8")
    campus.deliver(after_s=0.9)
    assert len(history(lms, quiz)) == 1
    campus.deliver(after_s=0.1)
    assert lms.score("ana", quiz.id)["scoreGiven"] == 1


def test_an_exam_is_held_until_its_release(campus, lms, room, school, clock, begin):
    quiz = campus.tied_quiz(feedback="after-close", closes_at=clock.later(hours=1))
    room.submit(begin(quiz), v_new="1")
    room.submit(early := begin(quiz, "ben"), v_new="1")
    finishing.finish(school, SERVER, early.id)
    campus.deliver()
    deliveries.resend(school, SERVER, quiz.id, deliveries.Resending())
    campus.deliver()
    assert lms.scores == {}
    assert {status for status, _ in standing(school, quiz)} == {"held"}

    setting.set_release(school, SERVER, quiz.id, "released")
    campus.deliver()
    assert (history(lms, quiz), history(lms, quiz, "ben")) == ([], [(0.5, "Completed")])
    setting.set_release(school, SERVER, quiz.id, "auto")
    clock.advance(hours=1)
    finishing.close_overdue(school)
    campus.deliver()
    assert history(lms, quiz) == [(0.5, "Completed")]


def test_the_close_releases_what_was_held(campus, lms, school, clock, begin):
    quiz = campus.tied_quiz(feedback="after-close", closes_at=clock.later(hours=1))
    finishing.finish(school, SERVER, begin(quiz).id)
    campus.deliver(after_s=3500)
    assert lms.scores == {}
    campus.deliver(after_s=200)
    assert history(lms, quiz) == [(0, "Completed")]


def test_mastery_homework_is_complete_at_full_marks(campus, lms, school):
    quiz = campus.tied_quiz(items=[{"family": "momentum-step"}], mastery_streak=2)
    student = campus.student_in(campus.launch("ana", quiz)[0])
    for score in (0, 0.5, 1):
        with school.database.write() as connection:
            scores.begin(connection, quiz, student.student_id, school.now())
            scores.set_score(connection, quiz.id, student.student_id, score, 1, school.now())
        campus.deliver()
    assert history(lms, quiz) == [(0.5, "InProgress"), (1, "Completed")]


def test_a_line_item_that_is_learnt_later_gets_earlier_scores(campus, lms, room):
    quiz = campus.scripted_quiz(campus.tied_quiz().course_id)
    room.submit(room.start(quiz, campus.student_in(campus.launch("ana")[0])), v_new="1")
    campus.deliver()
    campus.teach(quiz)
    campus.deliver()
    assert history(lms, quiz) == [(0.5, "InProgress")]


def test_a_missing_line_item_is_made_once(campus, lms, room, begin):
    quiz = campus.scripted_quiz(campus.tied_quiz().course_id)
    for subject in ("ana", "ben"):
        room.submit(begin(quiz, subject, graded=False), v_new="1")

    def lose_the_reply():
        if (request.method, request.path) != ("POST", "/items"):
            return None
        lms.server.app.view_functions["items"]()
        return "", 502

    lms.interfere = lose_the_reply
    campus.deliver()
    campus.deliver()
    assert [item["label"] for item in lms.made] == ["Momentum"]
    assert set(lms.scores) == {("made", "ana"), ("made", "ben")}


@sqlite_only
@pytest.mark.parametrize(
    "reply", [("\x00", 500), ("", 429), ("", 401), ("Rate Limit Exceeded", 403)]
)
def test_passing_faults_are_retried(campus, lms, room, school, begin, reply):
    quiz = campus.tied_quiz()
    room.submit(begin(quiz), v_new="1")
    lms.interfere = failing_scores(*reply)
    campus.deliver()
    [(status, reason)] = standing(school, quiz)
    assert status == "pending"
    assert str(reply[1]) in reason
    lms.interfere = lambda: None
    campus.deliver()
    assert standing(school, quiz) == [("delivered", None)]
    assert lms.calls.count("/token") == (2 if reply[1] == 401 else 1)


@sqlite_only
def test_retries_slow_down_and_heed_the_platform(campus, lms, room, begin):
    quiz = campus.tied_quiz()
    room.submit(begin(quiz), v_new="1")
    lms.interfere = failing_scores("", 429, {"Retry-After": "20"})
    for _ in range(20):
        campus.deliver()
    assert sum("scores" in path for path in lms.calls) == 1
    lms.interfere = failing_scores("", 503)
    for _ in range(120):
        campus.deliver()
    assert 5 < sum("scores" in path for path in lms.calls) < 15
    lms.interfere = lambda: None
    campus.deliver(after_s=600)
    assert history(lms, quiz) == [(0.5, "InProgress")]


def test_a_refusal_is_shown_and_can_be_resent(campus, lms, room, api, begin):
    quiz = campus.tied_quiz()
    room.submit(begin(quiz), v_new="1")
    lms.interfere = failing_scores({"errors": {"message": "It is still <b>unpublished</b>"}}, 422)
    campus.deliver()
    lms.interfere = lambda: None
    campus.deliver(after_s=60)
    assert api.get(f"/api/v1/quizzes/{quiz.id}/deliveries").json["items"][0]["status"] == "refused"
    teacher, _ = campus.teach()
    assert "1 refused" in teacher.get(f"/courses/{quiz.course_id}/lms").text
    assert "422: It is still &lt;b&gt;unpublished" in teacher.get(f"/quizzes/{quiz.id}/lms").text
    teacher.submit(f"/quizzes/{quiz.id}/lms", {"only_refused": "on"})
    campus.deliver()
    assert api.post(f"/api/v1/quizzes/{quiz.id}/deliveries").json == {"queued": 1}
    campus.deliver()
    assert len(history(lms, quiz)) == 2


def test_a_change_during_a_call_is_not_lost(campus, lms, room, school, begin):
    quiz = campus.tied_quiz()
    attempt = begin(quiz)
    room.submit(attempt, v_new="1")

    def answer_meanwhile():
        if request.path.endswith("/scores"):
            room.submit(attempt, theta_new="4.8")
            outbox.collect(school)

    lms.interfere = answer_meanwhile
    campus.deliver()
    campus.deliver()
    assert [score for score, _ in history(lms, quiz)] == [0.5, 1]


def test_a_stalled_worker_loses_its_lease_and_its_score(campus, lms, room, school, begin):
    quiz = campus.tied_quiz()
    attempt = begin(quiz)
    room.submit(attempt, v_new="1")
    outbox.collect(school)
    stalled = turns.Turn(school, campus.platform)
    parcel = stalled.take()
    room.submit(attempt, theta_new="4.8")
    campus.deliver()
    assert lms.scores == {}
    campus.deliver(after_s=turns.LEASE.seconds)
    assert not stalled.still_holds()
    stalled.settle(parcel, "refused")
    assert history(lms, quiz) == [(1, "InProgress")]
    assert standing(school, quiz) == [("delivered", None)]


def test_workers_together_send_each_score_once(campus, lms, room, school, begin):
    quiz = campus.tied_quiz()
    for number in range(8):
        room.submit(begin(quiz, f"s{number}"), v_new="1")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(grades.deliver, [school] * 4))
    campus.deliver()
    assert len(lms.scores) == sum("scores" in path for path in lms.calls) == 8


@sqlite_only
def test_ravine_may_rotate_its_key(campus, school):
    def published():
        return campus.browser().get("/lti/jwks").json["keys"]

    before, old = published(), keys.signing_key(school)["kid"]
    keys.rotate(school, SERVER)
    new = keys.signing_key(school)["kid"]
    assert new != old
    assert {old, new} <= {key["kid"] for key in before} & {key["kid"] for key in published()}
    assert not any("d" in key for key in published())
    keys.rotate(school, SERVER)
    assert old not in {key["kid"] for key in published()}


@sqlite_only
def test_calls_go_only_to_registered_hosts(campus, lms, room, school):
    quiz = campus.tied_quiz()
    with Lms(lms.tool_url) as other:
        other.interfere = lambda: ("", 200)
        browser = campus.browser()
        form = lms.begin(browser, Click("ana", quiz.id))
        browser.post(
            "/lti/launch", data=lms.altered(form, {AGS: {"lineitem": f"{other.url}/items/1"}})
        )
        room.submit(room.start(quiz, campus.student_in(browser)), v_new="1")
        lms.interfere = failing_scores("", 307, {"Location": f"{other.url}/items/1/scores"})
        campus.deliver()
        redirected, elsewhere = standing(school, quiz)
        assert other.calls == []
        assert redirected[0] == elsewhere[0] == "refused"
        assert f"{other.url} is not among" in elsewhere[1]

        widened = platforms.Registration(**lms.registration, hosts=[other.url])
        platforms.add(school, SERVER, widened)
        campus.deliver()
        assert other.calls == ["/items/1/scores"]


@sqlite_only
def test_a_reply_must_be_prompt_and_small(lms, monkeypatch):
    def fetch():
        calls.call([lms.url], "GET", f"{lms.url}/jwks", {})

    lms.interfere = lambda: "x" * (calls.MAX_REPLY_BYTES + 1)
    with pytest.raises(calls.Declined, match="too large"):
        fetch()
    given_up = threading.Event()
    lms.interfere = lambda: str(given_up.wait())
    monkeypatch.setattr(calls, "TIME_LIMIT_S", 0.05)
    with pytest.raises(calls.Unavailable, match="in time"):
        fetch()
    given_up.set()
