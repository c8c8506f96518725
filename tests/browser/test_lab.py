import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE, assert_accessible

DESCENT = "/lab?w1=4&w2=4&steps=3&A-rule=gd&A-eta=0.045"


def box(page, name):
    return page.locator(f"[name={name}]")


def row(page, step):
    return page.locator("#lab-steps tbody tr").nth(step).locator("td")


def handle(page):
    return page.get_by_role("button", name="Starting point")


def centre(locator):
    area = locator.bounding_box()
    return area["x"] + area["width"] / 2, area["y"] + area["height"] / 2


def expect_table_to_start_at_the_boxes(page):
    for column, name in enumerate(("w1", "w2")):
        expect(row(page, 0).nth(column)).to_have_text(
            box(page, name).input_value().replace("-", "−")
        )


def test_dragging_moves_the_start_with_the_pointer_and_keeps_it_on_the_plot(page):
    page.goto(DESCENT)
    x, y = centre(handle(page))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 200, y + 60, steps=10)
    assert centre(handle(page)) == pytest.approx((x - 200, y + 60), abs=3)
    assert float(box(page, "w1").input_value()) < 0 < float(box(page, "w2").input_value()) < 4
    page.mouse.move(0, 0, steps=5)
    page.mouse.up()
    expect_table_to_start_at_the_boxes(page)
    assert (box(page, "w1").input_value(), box(page, "reach").input_value()) == ("-5.5", "4")


def test_a_finger_drags_the_start_on_a_phone(open_page):
    page = open_page(viewport=PHONE, has_touch=True, is_mobile=True)
    page.goto(DESCENT)
    x, y = centre(handle(page))
    screen = page.context.new_cdp_session(page)
    for kind, down in (("touchStart", 0), ("touchMove", 60), ("touchMove", 140)):
        screen.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y + down}]}
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(row(page, 0).nth(1)).to_contain_text("−")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert_accessible(page)
    page.get_by_label("Optimizer D").focus()
    expect(page.locator("#lab-contours img")).to_be_in_viewport(ratio=1)


def test_the_keyboard_does_everything_and_the_address_brings_it_back(page):
    page.goto(DESCENT)
    handle(page).focus()
    for key in ("ArrowLeft", "Shift+ArrowDown"):
        page.keyboard.press(key)
    expect(row(page, 0)).to_have_text(["3.9", "3.5", "137.71"])
    page.get_by_role("group", name="Path A").get_by_role("slider").focus()
    for _ in range(11):
        page.keyboard.press("ArrowRight")
    expect(box(page, "A-eta")).to_have_value("0.1")
    expect(page.get_by_role("status").last).to_contain_text("At the bound")
    page.reload()
    expect(row(page, 3).nth(1)).to_have_text("−3.5")
    assert_accessible(page)


def test_a_slow_server_is_asked_only_for_the_latest_values(page):
    page.goto(DESCENT)
    held = []
    page.route("**/lab/results?*", lambda route: held.append(route), times=1)
    asked = []
    page.on("request", lambda request: "/results" in request.url and asked.append(request.url))
    for eta in ("0.01", "0.02", "0.03", "0.05"):
        box(page, "A-eta").fill(eta)
    held[0].continue_()
    expect(row(page, 1)).to_have_text(["3.6", "0", "12.96"])
    assert len(asked) == 2


def test_choosing_an_optimizer_shows_its_own_settings(page):
    page.goto(DESCENT)
    page.get_by_label("Optimizer B").select_option("Adam")
    group = page.get_by_role("group", name="Path B")
    expect(group.get_by_role("slider")).to_have_count(3)
    expect(row(page, 1).nth(3)).to_have_text("3.95")


def test_a_bad_value_is_explained_and_the_last_picture_stays(page):
    page.goto(DESCENT)
    box(page, "a2").fill("-1")
    expect(page.locator("#lab-errors")).to_contain_text("a₂ must be at least")
    expect(box(page, "a2")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#lab-contours img")).to_be_visible()
    box(page, "a2").fill("50")
    expect(page.locator("#lab-key")).to_contain_text("Unstable")
    expect(page.locator("#lab-errors")).to_be_empty()


@pytest.mark.parametrize(
    "refuse",
    [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=429, headers={"Retry-After": "1"}),
    ],
    ids=["offline", "busy"],
)
def test_the_lab_catches_up_when_the_server_answers_again(page, refuse):
    page.goto(DESCENT)
    page.route("**/lab/results?*", refuse, times=1)
    box(page, "w1").fill("2")
    expect(page.locator("#lab-offline")).to_be_visible()
    expect(row(page, 0).first).to_have_text("2")
    expect(page.locator("#lab-offline")).to_be_hidden()


def test_an_open_lab_shuts_when_an_exam_begins(page, room, clock):
    page.goto(DESCENT)
    room.quiz(closes_public_pages=True, closes_at=clock.later(hours=1))
    box(page, "w1").fill("2")
    expect(page.get_by_text("closed while an exam is on")).to_be_visible()


def test_the_projector_view_keeps_the_experiment_and_fits_the_screen(open_page):
    page = open_page(viewport={"width": 1280, "height": 720}, color_scheme="dark")
    page.goto(DESCENT)
    box(page, "A-eta").fill("0.11")
    expect(page.locator("#lab-key")).to_contain_text("Unstable")
    page.get_by_role("link", name="Projector view").click()
    expect(page.get_by_role("link", name="Leave projector view")).to_be_visible()
    expect(box(page, "A-eta")).to_have_value("0.11")
    assert page.evaluate("document.documentElement.scrollHeight") == 720
    assert_accessible(page)


def test_without_scripts_it_is_a_form(open_page):
    page = open_page(java_script_enabled=False)
    page.goto(DESCENT)
    box(page, "A-eta").fill("0.05")
    page.get_by_role("button", name="Run").click()
    expect(row(page, 1)).to_have_text(["3.6", "0", "12.96"])


@pytest.mark.parametrize("topic", ["curvature", "momentum", "rmsprop", "adam"])
def test_a_lesson_fits_a_phone_and_leads_to_the_lab(open_page, topic):
    page = open_page(viewport=PHONE)
    page.goto(f"/lessons/{topic}")
    page.get_by_text("Mistakes to watch for").click()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert_accessible(page)
    page.locator("section", has_text="Try it in the lab").get_by_role("link").first.click()
    expect(handle(page)).to_be_visible()
