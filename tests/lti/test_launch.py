import base64
import json
import time
from urllib.parse import parse_qsl, urlsplit

import jwt
import pytest

from grader.classroom.access import SERVER
from grader.classroom.lms import platforms
from grader.lti.claims import role_of
from tests.support.databases import sqlite_only
from tests.support.lms import ASSISTANT, CLAIM, INSTRUCTOR, LEARNER, ROLE, Click

TEACHER = Click("teacher", roles=(INSTRUCTOR,))


def assert_refused(browser, reply, reason):
    assert 400 <= reply.status_code < 500
    assert reply.mimetype == "text/html"
    assert reason in reply.text
    assert "Sign in first" not in reply.text  # which would not help someone from an LMS
    with browser.session_transaction() as session:
        assert "role" not in session


@sqlite_only
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_login_goes_to_the_platform_with_what_it_needs(campus, lms, method):
    asked = {"iss": lms.url, "login_hint": "a b&c", "lti_message_hint": "é", "target_link_uri": "x"}
    sent = {"query_string" if method == "GET" else "data": asked}
    reply = campus.browser().open("/lti/login", method=method, **sent)
    query = dict(parse_qsl(urlsplit(reply.location).query))
    assert reply.location.startswith(f"{lms.url}/auth?")
    assert query.pop("state") != query.pop("nonce")
    assert query == {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": lms.client_id,
        "redirect_uri": f"{lms.tool_url}/lti/launch",
        "login_hint": "a b&c",
        "lti_message_hint": "é",
    }


def test_schools_that_share_an_issuer_are_told_apart(campus, lms, school):
    other = lms.registration | {"client_id": "other", "deployment_ids": ["deployment-2"]}
    platforms.add(school, SERVER, platforms.Registration(**other))

    def login(**asked):
        return campus.browser().get(
            "/lti/login", query_string={"iss": lms.url, "login_hint": "x"} | asked
        )

    assert "client_id=other" in login(client_id="other").location
    assert "client_id=other" in login(deployment_id="deployment-2").location
    assert "more than once" in login().text
    assert "not registered" in login(client_id="unknown").text
    assert "not registered" in login(iss="\x00").text


@sqlite_only
def test_each_faulty_launch_is_refused_with_its_reason(campus, lms):
    faults = [
        ({"exp": time.time() - 5}, "expired"),
        ({"exp": None}, "exp: Field required"),
        ({"iat": time.time() + 600}, "future"),
        ({"nbf": time.time() + 600}, "future"),
        ({"aud": "another-tool", "azp": None}, "audience"),
        ({"aud": [lms.client_id, "another-tool"]}, "audience"),
        ({"azp": "another-tool"}, "audience"),
        ({"iss": "https://other.example"}, "issuer"),
        ({"nonce": "guessed"}, "nonce"),
        ({"sub": None}, "sub: Field required"),
        ({"sub": "a\x00"}, "sub: "),
        ({f"{CLAIM}deployment_id": "other"}, "deployment other"),
        ({f"{CLAIM}version": "1.1"}, "version"),
        ({f"{CLAIM}message_type": "LtiOther"}, "message type"),
        ({f"{CLAIM}message_type": "LtiDeepLinkingRequest"}, "deep linking settings"),
        ({f"{CLAIM}resource_link": None}, "resource link"),
        ({f"{CLAIM}target_link_uri": None}, "target link"),
        ({f"{CLAIM}context": None}, "context: Field required"),
        ({f"{CLAIM}roles": [f"{ROLE}#Mentor"]}, "your role is neither"),
    ]
    for changes, reason in faults:
        browser = campus.browser()
        form = lms.altered(lms.begin(browser, TEACHER), changes)
        assert_refused(browser, browser.post("/lti/launch", data=form), reason)


@sqlite_only
def test_what_platforms_may_vary_is_accepted(campus, lms):
    quiz = campus.tied_quiz()
    variations = [
        {"aud": [lms.client_id], "azp": None},
        {f"{CLAIM}custom": {"quiz": quiz.id, "other": True}},
        {
            f"{CLAIM}custom": [],
            f"{CLAIM}target_link_uri": f"{lms.tool_url}/lti/launch?quiz={quiz.id}",
        },
        {f"{CLAIM}roles": ["Learner"], "email": "", "name": "\x00" + "long " * 99},
        {f"{CLAIM}lis": {"person_sourcedid": "$Person.sourcedId"}},
    ]
    for changes in variations:
        browser = campus.browser()
        form = lms.altered(lms.begin(browser, Click("ana", quiz.id)), changes)
        assert "/attempts/" in browser.post("/lti/launch", data=form).location
    assert [student.external_id for student in campus.students(quiz.course_id)] == ["lms-ana"]


@sqlite_only
def test_forgeries_are_refused(campus, lms):
    browser = campus.browser()
    form = lms.begin(browser, TEACHER)
    claims = jwt.decode(form["id_token"], options={"verify_signature": False})
    header, _, signature = form["id_token"].split(".")
    edited = (
        base64.urlsafe_b64encode(json.dumps(claims | {"sub": "x"}).encode()).decode().strip("=")
    )
    forgeries = {
        lms.altered(form, {}, key_name="forger")["id_token"]: "signature is invalid",
        f"{header}.{edited}.{signature}": "signature is invalid",
        jwt.encode(claims, None, "none"): "signature is invalid",
        jwt.encode(claims, "x" * 32, "HS256"): "signature is invalid",
        **dict.fromkeys(["", "é.é.é", "W10.W10.W10", "MQ.MQ.MQ", "a" * 200_000], "malformed"),
    }
    for token, reason in forgeries.items():
        assert_refused(
            browser, browser.post("/lti/launch", data=form | {"id_token": token}), reason
        )
    assert browser.post("/lti/launch", data=form).status_code == 303


def test_a_launch_works_once(campus, lms):
    browser = campus.browser()
    form = lms.begin(browser, TEACHER)
    assert browser.post("/lti/launch", data=form).status_code == 303
    browser.submit("/sign-out")
    assert_refused(browser, browser.post("/lti/launch", data=form), "replay")
    fresh = lms.begin(browser, TEACHER) | {"id_token": form["id_token"]}
    assert_refused(browser, browser.post("/lti/launch", data=fresh), "replay")


@sqlite_only
def test_a_state_belongs_to_one_browser_for_a_while(campus, lms, clock):
    browser, victim = campus.browser(), campus.browser()
    form = lms.begin(browser, TEACHER)
    assert_refused(victim, victim.post("/lti/launch", data=form), "not begun in this browser")
    [proof] = {cookie.value for cookie in browser._cookies.values()}
    planted = victim.post("/lti/launch", data=form | {"proof": proof}, headers={"Origin": lms.url})
    assert_refused(victim, planted, "not begun in this browser")
    assert_refused(
        browser, browser.post("/lti/launch", data=form | {"state": "1" + form["state"]}), "state"
    )
    clock.advance(minutes=11)
    assert_refused(browser, browser.post("/lti/launch", data=form), "state has expired")


@sqlite_only
def test_the_platform_may_rotate_its_keys(campus, lms):
    assert campus.teach()[1].status_code == campus.teach()[1].status_code == 303
    assert lms.calls.count("/jwks") == 1
    browser = campus.browser()
    by_the_old_key = lms.begin(browser, TEACHER)
    lms.key_name = "second"
    assert campus.teach()[1].status_code == 303
    assert_refused(browser, browser.post("/lti/launch", data=by_the_old_key), "signature")


@sqlite_only
def test_known_keys_outlast_an_outage_and_forgeries_cannot_flood_the_platform(campus, lms, clock):
    campus.teach()
    browser = campus.browser()
    forged = lms.altered(lms.begin(browser, TEACHER), {}, key_name="forger")
    assert [browser.post("/lti/launch", data=forged).status_code for _ in range(32)][-1] == 429
    assert lms.calls.count("/jwks") == 31
    assert campus.teach()[1].status_code == 303

    lms.interfere = lambda: ("", 503)
    for hours, status in [(1, 303), (24, 424)]:
        clock.advance(hours=hours)
        form = lms.altered(lms.begin(browser, TEACHER), {"exp": clock().timestamp() + 60})
        assert browser.post("/lti/launch", data=form).status_code == status


@pytest.mark.parametrize(
    ("roles", "role"),
    [
        ([INSTRUCTOR, ASSISTANT], "assistant"),
        ([LEARNER, ASSISTANT], "student"),
        (
            [LEARNER, "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"],
            "student",
        ),
        (["http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator"], None),
        ([f"{ROLE}/Instructor#PrimaryInstructor"], "instructor"),
        ([f"{ROLE}/Learner#Instructor"], "student"),
        (["Instructor"], "instructor"),
        ([], None),
    ],
)
def test_only_roles_in_the_course_count(roles, role):
    assert role_of(roles) == role


@sqlite_only
def test_only_registered_platforms_may_frame_ravine(campus, lms, school):
    def ancestors():
        return campus.browser().get("/sign-in").headers["Content-Security-Policy"].split("; ")[-1]

    assert ancestors() == f"frame-ancestors {lms.url}"
    platforms.remove(school, SERVER, campus.platform.id)
    assert ancestors() == "frame-ancestors 'none'"


@sqlite_only
def test_an_android_app_gets_whole_pages_in_its_frame(campus, lms):
    quiz = campus.tied_quiz()
    (teacher, _), (student, arrival) = campus.teach(), campus.launch("ana", quiz)
    in_an_app = {"X-Requested-With": "edu.example.lms"}
    live = teacher.get(f"/quizzes/{quiz.id}", headers=in_an_app)
    assert live.text.lstrip().startswith("<!doctype html>")
    assert live.headers["Content-Security-Policy"].endswith(f"frame-ancestors {lms.url}")
    posted = student.submit(f"{arrival.location}/items/1", {"answer.v_new": "1"}, headers=in_an_app)
    assert posted.status_code == 303


@sqlite_only
def test_of_two_session_cookies_the_newer_counts(campus, app, monkeypatch):
    quiz = campus.tied_quiz()
    with monkeypatch.context() as earlier:
        earlier.setattr(
            "itsdangerous.TimestampSigner.get_timestamp", lambda _: int(time.time()) - 9
        )
        old = campus.launch("ana", quiz, name="Ana Earlier")[0]
    new = campus.launch("ben", quiz, name="Ben Later")[0]
    cookies = [f"ravine={each.get_cookie('ravine', '127.0.0.1').value}" for each in (old, new)]
    for order in (cookies, cookies[::-1]):
        page = app.test_client(use_cookies=False).get("/my", headers={"Cookie": "; ".join(order)})
        assert "Ben Later" in page.text
