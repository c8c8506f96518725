"""The ways in which students really lose what they typed."""

import pytest
from playwright.sync_api import expect

from tests.support.answering import box, expect_saved, expect_verdict, part_of, press
from tests.support.browsing import cut_power, sign_in_student
from tests.support.practising import STEP, Pupil
from tests.support.quizzing import ESSAY, set_exam, type_in
from tests.support.service import MOMENTUM

VECTOR = {"family": "rmsprop-equality"}


@pytest.fixture
def student(room, page):
    student = room.student()
    sign_in_student(page, room, student)
    return student


@pytest.fixture
def exam(room, clock, student):
    """Starts an exam, and gives the address of its first item."""

    def started(*items):
        attempt = room.start(set_exam(room, clock, [*items, ESSAY]), student)
        return f"/attempts/{attempt.id}/items/1"

    return started


def go(page, button):
    with page.expect_navigation():
        press(page, button)


def test_typing_that_beats_the_scripts_is_saved(page, exam):
    held = []
    page.route("**/js/drafts.js", lambda route: held.append(route))
    with page.expect_request("**/js/drafts.js"):
        page.goto(exam(MOMENTUM), wait_until="commit")
    box(page, "v_new").fill("1")
    held.pop().continue_()
    page.unroute("**/js/drafts.js")
    page.wait_for_load_state()
    go(page, "Next")
    go(page, "Previous")
    expect(box(page, "v_new")).to_have_value("1")


def test_going_back_shows_the_answer_that_counts(page, exam):
    page.goto(exam(ESSAY))
    essay = page.locator("[data-part] textarea")
    essay.fill("A first thought.")
    go(page, "Next")
    go(page, "Previous")
    essay.fill("A better one.")
    expect_saved(page)
    page.go_back()
    page.go_back()
    expect(essay).to_have_value("A better one.")


def test_without_scripts_back_restores_an_essay_that_was_refused(open_page, room, student, exam):
    page = open_page(java_script_enabled=False)
    sign_in_student(page, room, student)
    page.goto(exam(ESSAY))
    page.locator("[data-part] textarea").fill("A long thought.")
    cookies = page.context.cookies()
    page.context.clear_cookies()
    go(page, "Submit answer")
    page.context.add_cookies(cookies)
    page.go_back()
    expect(page.locator("[data-part] textarea")).to_have_value("A long thought.")


def test_a_student_who_was_offline_at_the_end_is_told_what_came_late(page, exam, clock):
    url = exam(MOMENTUM)
    page.goto(url)
    page.context.set_offline(True)
    box(page, "v_new").fill("1")
    expect_saved(page, "Not saved, retrying")
    cut_power(page)
    clock.advance(hours=2)
    page.context.set_offline(False)
    page.goto(url.removesuffix("/items/1"))
    expect(page.get_by_text("Some of your typing arrived after the end")).to_be_visible()


def test_a_page_out_of_the_browsers_memory_is_fetched_again(page, exam):
    page.goto(exam(MOMENTUM))
    with page.expect_navigation():  # Playwright turns that memory off
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(box(page, "v_new")).to_be_editable()


def test_a_tab_left_behind_does_not_submit_its_older_answer(page, exam):
    page.goto(exam(MOMENTUM))
    box(page, "v_new").fill("7")
    expect_saved(page)
    newer = page.context.new_page()
    newer.goto(page.url)
    box(newer, "v_new").fill("1")
    expect_saved(newer)
    box(page, "theta_new").fill("4.8")
    box(page, "theta_new").press("Enter")
    expect_verdict(page, "theta_new", "saved")
    newer.reload()
    expect(box(newer, "theta_new")).to_have_value("4.8")
    expect(box(newer, "v_new")).to_have_value("1")


@pytest.mark.parametrize("button", ["Show a hint", "Flag this item"])
def test_a_hint_or_a_flag_leaves_another_devices_typing_alone(page, room, student, button):
    attempt = room.start(room.quiz([MOMENTUM], hints=True), student)
    page.goto(f"/attempts/{attempt.id}")
    type_in(room, attempt, v_new="1")
    page.get_by_text("Something wrong?").click()
    box(page, "theta_new").fill("4.8")
    press(page, button)
    expect(box(page, "v_new")).to_have_value("1")
    expect(box(page, "theta_new")).to_have_value("4.8")


def test_half_a_vector_survives_a_reload(page, exam):
    page.goto(exam(VECTOR))
    boxes = page.locator(".answer.vector").first.get_by_role("textbox")
    boxes.last.fill("0,5")
    page.reload()
    expect(boxes.last).to_have_value("0,5")
    expect(boxes.first).to_have_value("")


def test_practice_keeps_typing_through_a_reload(page, room, student):
    pupil = Pupil(room, student)
    exercise = pupil.resume(family="stability-bound")
    first, second = (part.id for part in exercise.item.parts[:2])
    page.goto(f"/practice/items/{exercise.id}")
    box(page, first).fill("12345")
    press(page, "Check")
    expect_verdict(page, first, "incorrect")
    box(page, second).fill("1/8")
    page.reload()
    expect(box(page, second)).to_have_value("1/8")
    expect(part_of(page, second)).to_contain_text("0.125")
    expect(part_of(page, first)).to_have_class("part")  # its verdict still stands
    with page.expect_navigation():
        press(page, "Skip")
    page.reload()
    expect(box(page, second)).to_have_value("")


def test_practice_keeps_typing_when_the_tab_is_closed(page, open_page, room, student):
    address = f"/practice/items/{Pupil(room, student).resume(**STEP).id}"
    tab = page.context.new_page()
    tab.goto(address)
    box(tab, "theta_new").fill("1/8")
    tab.close(run_before_unload=True)  # before the pause that a save waits for
    page.goto(address)
    expect(box(page, "theta_new")).to_have_value("1/8")
    expect_saved(page)

    phone = open_page()
    sign_in_student(phone, room, student)
    phone.goto(address)
    expect(box(phone, "theta_new")).to_have_value("1/8")
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_unsent_practice_waits_for_its_own_student_on_a_shared_computer(page, room, student):
    Pupil(room, student).resume(**STEP)
    page.goto("/practice/items/1")
    go(page, "Skip")  # the next item comes without a page load
    address = page.url
    page.route("**/draft", lambda route: route.abort())
    box(page, "theta_new").fill("1/8")
    expect_saved(page, "Not saved, retrying")
    cut_power(page)
    page.unroute("**/draft")

    classmate = room.student()
    sign_in_student(page, room, classmate)
    page.goto(f"/practice/items/{Pupil(room, classmate).resume(**STEP).id}")
    expect(box(page, "theta_new")).to_have_value("")
    assert page.goto(address).status == 404

    sign_in_student(page, room, student)
    page.goto(address)
    expect(box(page, "theta_new")).to_have_value("1/8")


def test_mastery_keeps_a_choice_through_a_reload(page, room, student):
    quiz = room.quiz([STEP | {"multiple_choice": ["v_new"]}], mastery_streak=3)
    page.goto(f"/practice/homework/{quiz.id}")
    with page.expect_navigation():
        page.get_by_role("button", name="Start").click()
    page.get_by_role("radio").last.check()
    page.reload()
    expect(page.get_by_role("radio").last).to_be_checked()
