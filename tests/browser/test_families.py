import secrets
from random import Random

import pytest
from playwright.sync_api import expect

from problems import catalogue
from tests.support.answering import expect_verdict, give, part_of, press
from tests.support.browsing import PHONE, assert_accessible, sign_in_student, sign_in_teacher


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url


def typed_mistake(part, mistake):
    if part.kind == "select":  # the right ticks, but for this statement
        return ",".join(set(part.value) ^ set(mistake.value))
    return mistake.typed or ", ".join(mistake.value)


def test_every_family_is_answered_with_a_mistake_and_rightly(open_page, room, monkeypatch):
    monkeypatch.setattr(secrets, "randbits", Random(1).getrandbits)
    page = open_page(viewport=PHONE)
    quiz = room.quiz([{"family": family} for family in catalogue.families()], attempts=2)
    student = room.student()
    sign_in_student(page, room, student)

    def each_item():
        attempt = room.start(quiz, student)
        for position, item in enumerate(room.items(attempt), start=1):
            page.goto(f"/attempts/{attempt.id}/items/{position}")
            yield item
            assert_fits(page)
        page.goto(f"/attempts/{attempt.id}/finish")
        press(page, "Finish attempt")

    for item in each_item():
        part = next(part for part in item.parts if part.mistakes)
        give(page, part, typed_mistake(part, part.mistakes[0]))
        press(page, "Check")
        expect(page.locator(f'[data-feedback="{part.id}"]')).to_contain_text(
            part.mistakes[0].message
        )
    expect(page.locator(".total strong")).to_have_text("0")

    for item in each_item():
        for part in item.parts:
            give(page, part, part.key)
        press(page, "Check")
        for part in item.parts:
            expect_verdict(page, part.id, "correct")
    expect(page.locator(".total strong")).to_have_text(str(len(catalogue.families())))


@pytest.mark.parametrize("scripts", [True, False])
def test_a_visitor_tries_the_front_page(open_page, scripts):
    page = open_page(java_script_enabled=scripts)
    page.goto("/?try=stability-bound")
    prompt = page.locator(".prompt").inner_text()
    part_of(page, "kappa").get_by_role("textbox").fill("-1")
    press(page, "Check")
    expect_verdict(page, "kappa", "incorrect")
    press(page, "Show the solution")
    expect(page.get_by_role("heading", name="Worked solution")).to_be_visible()
    assert page.locator(".prompt").inner_text() == prompt
    if scripts:
        assert_accessible(page)


def test_a_teacher_pins_numbers_and_asks_every_step(page, room):
    sign_in_teacher(page, room)
    page.goto("/catalogue")
    assert_accessible(page)
    page.goto("/catalogue/stability-bound")
    page.get_by_label("a", exact=True).fill("3, 27")
    page.get_by_label("What is asked").select_option("Every step")
    press(page, "Draw")
    part_of(page, "eta_max").get_by_role("textbox").fill("1/27")
    press(page, "Check")
    expect_verdict(page, "eta_max", "correct")
    page.get_by_text("Mistakes that it recognises").click()
    assert_accessible(page)
