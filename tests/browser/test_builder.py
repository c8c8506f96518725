import pytest
from playwright.sync_api import expect

from grader.classroom import quizzes
from tests.support.answering import box, expect_verdict, press
from tests.support.browsing import PHONE, assert_accessible, sign_in_teacher
from tests.support.teaching import add_item


@pytest.fixture
def build(room):
    def opened(page):
        sign_in_teacher(page, room)
        page.goto(f"/courses/{room.course_id}/quizzes/new")
        page.get_by_label("Title").fill("Week 1")
        return page

    return opened


def saved_items(room):
    [quiz] = quizzes.in_course(room.school, room.teacher, room.course_id)
    return quiz.plan.items


def test_the_preview_follows_the_typing_and_focus_stays_put(page, build, room):
    build(page)
    add_item(page, "Momentum", "momentum-step")
    add_item(page, "Curvature and stability", "stability-bound")
    expect(page.locator("#add-stability-bound")).to_be_focused()
    page.get_by_text("Numbers and options of item 2").click()
    pin, preview = page.get_by_label("a", exact=True), page.locator("#preview")
    pin.press_sequentially("3, -27")
    expect(preview).to_contain_text("a must be greater than 0")
    pin.fill("3, 27")
    expect(page.get_by_text("The same for everyone")).to_be_visible()
    expect(pin).to_be_focused()

    box(page, "kappa").fill("1/9")
    expect(preview).to_contain_text("Read as")
    box(page, "kappa").press("Enter")
    expect_verdict(page, "kappa", "incorrect")
    expect(box(page, "kappa")).to_be_focused()
    assert_accessible(page)

    page.get_by_role("button", name="Move up item 2").click()
    expect(page.locator(".entry").first).to_contain_text("1. The stability bound")
    expect(pin).to_have_value("3, 27")
    expect(pin).to_be_visible()
    page.get_by_role("button", name="Remove item 2").click()
    press(page, "Save quiz")
    expect(page.get_by_text("Saved “Week 1”.")).to_be_visible()
    assert [entry.pinned for entry in saved_items(room)] == [{"a": "3, 27"}]


def test_what_is_typed_while_the_server_is_slow_is_kept(page, build):
    build(page)
    held = []
    page.route("**/quizzes/new", lambda route: held.append(route))
    with page.expect_request("**/quizzes/new"):
        page.get_by_role("button", name="Exam").click()
    page.get_by_label("Title").fill("Final")
    held[0].continue_()
    expect(page.get_by_label("Time limit")).to_have_value("60")
    expect(page.get_by_label("After the close")).to_be_checked()
    expect(page.get_by_label("Title")).to_have_value("Final")


def test_saving_waits_out_a_dropped_connection(page, build, room):
    add_item(build(page), "Momentum", "momentum-step")
    page.context.set_offline(True)
    page.get_by_role("button", name="Save quiz").dblclick()
    expect(page.get_by_role("alert")).to_contain_text("Retrying")
    page.context.set_offline(False)
    expect(page.get_by_text("Saved “Week 1”.")).to_be_visible()
    assert len(saved_items(room)) == 1


@pytest.mark.parametrize("scripts", [True, False])
def test_a_refused_quiz_is_mended_on_a_phone(open_page, build, room, scripts):
    page = build(open_page(viewport=PHONE, java_script_enabled=scripts, color_scheme="dark"))
    page.get_by_role("button", name="Exam").click()
    add_item(page, "Momentum", "momentum-step")
    page.get_by_text("Written answers, which you mark").click()
    page.get_by_role("button", name="Why is momentum not just").click()
    expect(page.get_by_label("Model answer")).to_be_visible()
    press(page, "Save quiz")
    page.get_by_role("link", name="needs a closing time").click()
    if scripts:
        assert_accessible(page)
    page.get_by_label("Closes", exact=True).fill("2027-03-02T12:00")
    press(page, "Save quiz")
    expect(page.get_by_text("Closes Tue 2 Mar 2027, 12:00 UTC.")).to_be_visible()
    assert [entry.family for entry in saved_items(room)] == ["momentum-step", "written"]
