import gzip

import pytest
from playwright.sync_api import expect

from grader.classroom import extending
from tests.support.answering import box, expect_saved, expect_verdict, part_of, press
from tests.support.browsing import PHONE, assert_accessible, cut_power, sign_in_student, tab_to
from tests.support.service import MOMENTUM

RMSPROP = {
    "family": "rmsprop-equality",
    "set": {"g": ["3", "4"], "e0": ["0", "0"], "beta2": "0.9", "eta": "0.1"},
}


@pytest.fixture
def student(room):
    return room.student()


@pytest.fixture
def begin(room, student):
    """Signs a page in, and opens the first item of a new attempt."""

    def opened(page, *items, **rules):
        attempt = room.start(room.quiz(items or [MOMENTUM, RMSPROP], **rules), student)
        sign_in_student(page, room, student)
        page.goto(f"/attempts/{attempt.id}")
        return attempt

    return opened


@pytest.mark.parametrize("scripts", [True, False])
def test_a_quiz_from_start_to_solution(open_page, room, student, clock, scripts):
    page = open_page(viewport=PHONE, java_script_enabled=scripts, color_scheme="dark")
    audit = assert_accessible if scripts else lambda page: None  # axe is a script itself
    room.quiz([MOMENTUM, RMSPROP], hints=True, time_limit_s=900)
    sign_in_student(page, room, student)
    audit(page)
    page.get_by_role("link", name="Begin").click()
    audit(page)
    press(page, "Start")

    box(page, "v_new").fill("2/2")
    box(page, "theta_new").fill("4.2")
    box(page, "theta_new").press("Enter")
    expect(part_of(page, "theta_new")).to_contain_text("old velocity")
    clock.advance(seconds=5)
    box(page, "theta_new").fill("4.8")
    press(page, "Show a hint")
    expect(page.locator("#hints")).to_be_visible()
    audit(page)

    press(page, "Next")
    page.get_by_role("radio", name="Yes").check()
    press(page, "Review and finish")
    expect(page.get_by_text("2 of 3 parts not answered")).to_be_visible()
    audit(page)
    press(page, "Finish attempt")
    expect(page.locator(".total")).to_have_text("1.33 of 2 points")
    audit(page)


def test_by_keyboard_alone(page, begin):
    begin(page, MOMENTUM)

    tab_to(page.get_by_role("textbox", name="new velocity? v prime"))
    page.keyboard.type("1")
    page.keyboard.press("Tab")
    page.keyboard.type("4.2\n")
    expect(page.locator('[data-feedback="theta_new"]')).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("4.8\n")
    expect_verdict(page, "theta_new", "correct")
    expect(page.get_by_role("navigation", name="Items")).to_contain_text("Item 1, correct")
    expect(page.get_by_role("button", name="Check")).to_have_count(0)
    tab_to(page.get_by_role("button", name="Review and finish"))
    page.keyboard.press("Enter")
    tab_to(page.get_by_role("button", name="Finish attempt"))
    page.keyboard.press("Enter")
    expect(page.locator(".total")).to_have_text("1 of 1 point")


def test_typing_is_previewed_and_a_pasted_vector_fills_its_boxes(open_page, begin):
    page = open_page(permissions=["clipboard-write"])
    begin(page, RMSPROP)
    boxes = part_of(page, "e_new").get_by_role("textbox")
    boxes.first.fill("9/10")
    boxes.last.fill("1 6")
    expect(part_of(page, "e_new").locator(".unreadable")).to_be_visible()
    page.evaluate("navigator.clipboard.writeText('array([0.9, 1.6])')")
    boxes.first.press("Control+a")
    boxes.first.press("Control+v")
    expect(boxes.last).to_have_value("1.6")
    expect(part_of(page, "e_new").locator(".reading")).to_have_text("Read as (0.9,1.6)")


def test_typing_survives_a_change_of_device(page, open_page, begin, room, student):
    attempt = begin(page)
    box(page, "v_new").fill("0.5*4 -")
    expect_saved(page)
    other = open_page()
    sign_in_student(other, room, student)
    other.goto(f"/attempts/{attempt.id}/items/1")
    expect(box(other, "v_new")).to_have_value("0.5*4 -")


def test_a_dropped_connection_loses_nothing(page, begin, room):
    attempt = begin(page)
    page.context.set_offline(True)
    box(page, "v_new").fill("1")
    expect_saved(page, "Not saved, retrying")
    press(page, "Check")
    box(page, "theta_new").fill("4.8")
    page.context.set_offline(False)
    expect_verdict(page, "v_new", "correct")
    expect(box(page, "theta_new")).to_have_value("4.8")
    press(page, "Finish…")
    press(page, "Finish attempt")
    expect(page.locator(".total")).to_be_visible()
    assert room.view(attempt).score == 1


def test_text_that_was_never_sent_comes_back_after_a_dead_battery(page, begin, room):
    attempt = begin(page)
    page.context.route("**/draft", lambda route: route.fulfill(status=503))
    box(page, "v_new").fill("1")
    expect_saved(page, "Not saved, retrying")
    cut_power(page)
    page.goto(f"/attempts/{attempt.id}")
    expect(box(page, "v_new")).to_have_value("1")
    cut_power(page)
    page.context.unroute("**/draft")
    page.goto(f"/attempts/{attempt.id}/finish")
    expect(page.get_by_text("1 of 2 parts not answered")).to_be_visible()
    assert page.evaluate("localStorage.length") == 0


def test_old_unsent_text_gives_way_to_a_newer_answer(page, begin, room, clock):
    attempt = begin(page)
    page.context.route("**/draft", lambda route: route.abort())
    box(page, "v_new").fill("2")
    cut_power(page)
    page.context.unroute("**/draft")
    clock.advance(minutes=10)
    room.submit(attempt, v_new="3")
    with page.expect_response("**/draft"):
        page.goto(f"/attempts/{attempt.id}/items/1")
    expect(box(page, "v_new")).to_have_value("3")
    page.reload()
    expect(box(page, "v_new")).to_have_value("3")


def test_a_lapsed_sign_in_is_mended_in_another_tab(page, begin, room, student):
    begin(page)
    page.context.clear_cookies()
    box(page, "v_new").fill("1")
    press(page, "Check")
    expect(page.get_by_role("link", name="Sign in again")).to_be_visible()
    sign_in_student(page.context.new_page(), room, student)
    expect(part_of(page, "v_new")).to_have_attribute("data-verdict", "correct", timeout=20_000)


def test_a_refusal_from_another_tab_keeps_the_text(page, begin, room):
    room.submit(begin(page, MOMENTUM, tries=1), v_new="7")
    box(page, "v_new").fill("8")
    box(page, "theta_new").fill("4.8")
    press(page, "Check")
    expect(page.get_by_text("Not submitted: 8")).to_be_visible()
    press(page, "Check")
    expect_verdict(page, "theta_new", "correct")
    expect(page.get_by_text("nothing was submitted")).to_have_count(0)


def test_a_double_click_uses_one_try(page, begin):
    begin(page)
    box(page, "v_new").fill("7")
    page.get_by_role("button", name="Check").dblclick()
    expect_verdict(page, "v_new", "incorrect")
    page.reload()
    expect(part_of(page, "v_new")).to_contain_text("2 tries left")


def test_the_countdown_follows_the_server_and_ends_the_attempt(page, begin, room, clock, school):
    page.clock.install(time="2001-01-01T00:00:00")
    attempt = begin(page, MOMENTUM, time_limit_s=600)
    expect(page.get_by_role("timer")).to_contain_text("9:5")
    box(page, "v_new").fill("1")
    expect_saved(page)

    extra = extending.ExtraTime(extra_time_s=1200)
    extending.extend_everyone(school, room.teacher, attempt.quiz.id, extra)
    clock.advance(minutes=1)
    page.clock.fast_forward("01:00")
    expect(page.get_by_role("timer")).to_contain_text("28:5")

    clock.advance(minutes=30)
    page.clock.fast_forward("30:00")
    expect(page.get_by_text("Time ran out")).to_be_visible()
    expect(page.locator(".total")).to_have_text("0.5 of 1 point")


def test_an_item_and_all_that_it_loads_is_light(page, begin, app):
    urls = set()
    page.on("request", lambda request: urls.add(request.url))
    begin(page)
    files = [url for url in urls if "/assets/" in url and not url.endswith(".woff2")]
    sizes = [len(gzip.compress(app.test_client().get(url).data)) for url in files]
    assert len(page.content().encode()) + sum(sizes) < 150_000
