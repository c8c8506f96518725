"""Chromium, with Ravine in a cross-site frame and third-party cookies blocked."""

import json

import pytest
from playwright.sync_api import expect

from grader.classroom import reviewing, students
from grader.classroom.access import SERVER
from tests.support.answering import box, expect_verdict, give, press
from tests.support.browsing import DESKTOP, assert_accessible, sign_in_teacher
from tests.support.lms import CLAIM, INSTRUCTOR, LEARNER, Click, Lms

DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
BLOCK_THIRD_PARTY = {"cookie_controls_mode": 1}
BLOCK_PARTITIONED_TOO = {
    "content_settings": {"exceptions": {"cookies": {"127.0.0.1,localhost": {"setting": 2}}}}
}


@pytest.fixture
def backend():
    return "sqlite"


@pytest.fixture
def open_chromium(playwright, chromium, tmp_path):
    contexts = []

    def page_with(settings, **options):
        profile = tmp_path / f"profile-{len(contexts)}" / "Default"
        profile.mkdir(parents=True)
        (profile / "Preferences").write_text(json.dumps({"profile": settings}))
        context = playwright.chromium.launch_persistent_context(
            profile.parent, executable_path=chromium, viewport=DESKTOP, **options
        )
        contexts.append(context)
        return context.pages[0]

    yield page_with
    for context in contexts:
        context.close()


def follow(page, lms, click, **options):
    page.goto(lms.page_url(click, **options))
    return page.frame_locator("iframe")


def kept_cookies(page):
    """Which of an ordinary and a partitioned cookie the frame can keep."""
    return page.frames[1].evaluate("""() => {
        document.cookie = "ordinary=1; SameSite=None; Secure";
        document.cookie = "partitioned=1; SameSite=None; Secure; Partitioned";
        return document.cookie;
    }""")


def answer(where):
    box(where, "v_new").fill("1")
    press(where, "Check")
    expect_verdict(where, "v_new", "correct")


def test_from_deep_linking_to_the_gradebook(campus, lms, open_chromium):
    page = open_chromium(BLOCK_THIRD_PARTY)
    frame = follow(page, lms, Click("teacher", roles=(INSTRUCTOR,), choosing=True), storage=True)
    frame.get_by_role("link", name="Build a new quiz").click()
    frame.get_by_label("Title").fill("Week 1")
    assert kept_cookies(page) == "partitioned=1"
    frame.locator("#add-momentum-step").dispatch_event("click")
    frame.get_by_role("button", name="Remove").first.wait_for()
    press(frame, "Save quiz")
    press(frame, "Choose Week 1")
    expect(frame.get_by_role("heading")).to_have_text("Link saved")
    [response] = lms.chosen
    [link] = response[f"{DEEP_LINKING}content_items"]
    assert (response["iss"], response["aud"]) == (lms.client_id, lms.url)
    assert response[f"{DEEP_LINKING}data"] == {"opaque": "é"}
    assert response[f"{CLAIM}deployment_id"] == "deployment-1"
    assert link["lineItem"]["scoreMaximum"] == 1

    quiz_id = link["custom"]["quiz"]
    lms.members = [
        {"user_id": s, "name": s.title(), "roles": [LEARNER]} for s in ("ana", "ben", "cy")
    ]
    teacher = Click("teacher", quiz_id, roles=(INSTRUCTOR,))
    frame = follow(page, lms, teacher)
    frame.get_by_role("link", name="LMS", exact=True).click()
    press(frame, "Sync students")
    expect(frame.get_by_text("3 listed, 3 added")).to_be_visible()

    frame = follow(page, lms, Click("ben", quiz_id), storage=True)
    box(frame, "v_new").wait_for()
    attempt_id = int(page.frames[1].url.split("/attempts/")[1].partition("/")[0])
    [item] = reviewing.whole(campus.school, SERVER, attempt_id)[1]
    for part in item.parts:
        give(frame, part, part.key)
    press(frame, "Check")
    expect_verdict(frame, item.parts[-1].id, "correct")
    campus.deliver()
    assert lms.score("ben", quiz_id)["scoreGiven"] == 1

    frame = follow(page, lms, teacher)
    frame.get_by_role("link", name="LMS", exact=True).click()
    expect(frame.get_by_text("1 delivered")).to_be_visible()


def test_a_frame_needs_no_script(campus, lms, open_chromium):
    quiz = campus.tied_quiz()
    page = open_chromium(BLOCK_THIRD_PARTY, java_script_enabled=False)
    frame = follow(page, lms, Click("ana", quiz.id), storage=True)
    press(frame, "Go")
    answer(frame)


@pytest.mark.parametrize("storage", [True, False])
def test_with_no_cookie_at_all_a_new_window_works(campus, lms, open_chromium, storage):
    quiz = campus.tied_quiz()
    page = open_chromium(BLOCK_PARTITIONED_TOO)
    frame = follow(page, lms, Click("ana", quiz.id), storage=storage)
    way_on = frame.get_by_role("button" if storage else "link", name="Open in a new window")
    with page.expect_popup() as opened:
        way_on.click()
    answer(opened.value)
    assert kept_cookies(page) == ""


def test_a_refusal_is_readable_in_the_frame_and_strangers_cannot_frame(campus, lms, open_chromium):
    page = open_chromium(BLOCK_THIRD_PARTY)
    expect(follow(page, lms, Click("ana")).get_by_text("instructor must open")).to_be_visible()
    with (
        Lms(lms.tool_url) as stranger,
        page.expect_console_message(lambda m: "frame-ancestors" in m.text),
    ):
        page.goto(stranger.framing(f"{lms.tool_url}/sign-in"))


def test_dynamic_registration_closes_its_frame(api, lms, open_chromium):
    url = api.post("/api/v1/platforms/invitations", json={"host": lms.url}).json["url"]
    page = open_chromium(BLOCK_THIRD_PARTY)
    page.goto(lms.framing(f"{url}?openid_configuration={lms.url}/openid&registration_token=ticket"))
    press(page.frame_locator("iframe"), "Finish")
    expect(page).to_have_title("closed")


def test_the_pages_are_accessible(campus, lms, room, open_chromium):
    quiz = campus.tied_quiz()
    room.submit(
        room.start(quiz, campus.student_in(campus.launch("a", quiz, name="Ana Silva")[0])),
        v_new="1",
    )
    students.add(
        campus.school,
        SERVER,
        quiz.course_id,
        students.StudentDetails(external_id="7", name="Silva, Ana"),
    )
    campus.deliver()
    page = open_chromium(BLOCK_THIRD_PARTY, base_url=lms.tool_url)
    page.goto(lms.login_url(Click("teacher", roles=(INSTRUCTOR,), choosing=True)))
    page.get_by_role("heading", name="Choose a quiz").wait_for()
    assert_accessible(page)
    sign_in_teacher(page, room)
    for path in (f"/courses/{quiz.course_id}/lms", f"/quizzes/{quiz.id}/lms", "/platforms"):
        assert page.goto(path).ok
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert_accessible(page)
