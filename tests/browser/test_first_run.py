"""The path of docs/teachers.md, on an empty database."""

from playwright.sync_api import expect

from grader.classroom import teachers
from tests.support.answering import box, expect_verdict, press
from tests.support.browsing import PHONE, assert_accessible
from tests.support.service import MOMENTUM, PASSWORD
from tests.support.teaching import add_item, download_gradebook


def arrives_at(page, heading):
    expect(page.get_by_role("heading", level=1)).to_contain_text(heading)
    assert_accessible(page)


def follow(page, link, heading):
    with page.expect_navigation():
        page.get_by_role("link", name=link).first.click()
    arrives_at(page, heading)


def send(page, button, heading):
    with page.expect_navigation():
        press(page, button)
    arrives_at(page, heading)


def test_from_the_set_up_link_to_a_downloaded_csv(page, open_page, school):
    page.goto(f"/setup/{teachers.setup_token(school)}")
    arrives_at(page, "Welcome")
    page.get_by_label("Your name").fill("Made-up Teacher")
    page.get_by_label("E-mail address").fill("teacher@example.edu")
    page.get_by_label("Password").fill(PASSWORD)
    send(page, "Create account", "")
    page.get_by_label("Title").fill("Optimization")
    send(page, "Create course", "Optimization")

    follow(page, "Add students", "Optimization")
    follow(page, "Upload a roster", "Upload a roster")
    page.get_by_label("Or paste a list").fill("1. Zoë Adeyemi (0042)\n2. Bo Lind (0043)")
    send(page, "Preview", "Check the roster")
    send(page, "Save the roster", "Optimization")
    follow(page, "Sign-in slips", "Sign-in slips")
    code = page.locator(".slip", has_text="Zoë").locator(".personal-code").inner_text()

    follow(page, "Optimization", "Optimization")
    follow(page, "New quiz", "New quiz")
    page.get_by_label("Title").fill("Week 1")
    add_item(page, "Momentum", "momentum-step", **MOMENTUM["set"])
    assert_accessible(page)
    send(page, "Save quiz", "Week 1")

    phone = open_page(viewport=PHONE)
    phone.goto("/sign-in")
    assert_accessible(phone)
    phone.get_by_role("textbox").fill(code)
    send(phone, "Sign in", "Optimization")
    follow(phone, "Begin", "Week 1")
    send(phone, "Start", "momentum")
    box(phone, "v_new").fill("1")
    box(phone, "theta_new").fill("4.2")
    press(phone, "Check")
    expect_verdict(phone, "theta_new", "incorrect")
    assert_accessible(phone)
    send(phone, "Finish…", "Ready to finish?")
    send(phone, "Finish attempt", "Your results")

    follow(page, "Insight", "Week 1")
    expect(page.locator(".finding")).to_have_text("100% stepped with the old velocity")
    follow(page, "Optimization", "Optimization")
    rows = download_gradebook(page)
    assert_accessible(page)
    assert [(row[0], row[1], row[4]) for row in rows[1:]] == [
        ("0043", "Bo Lind", ""),
        ("0042", "Zoë Adeyemi", "0.5"),
    ]
