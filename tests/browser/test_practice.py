import pytest
from playwright.sync_api import expect

from grader.classroom import finishing
from grader.marking import split_entries
from tests.support.answering import expect_verdict, give, part_of, press
from tests.support.browsing import (
    PHONE,
    assert_accessible,
    sign_in_student,
    sign_in_teacher,
    tab_to,
)
from tests.support.practising import STEP, Pupil, keys, mistaken, shows
from tests.support.quizzing import set_exam, sit
from tests.support.service import MOMENTUM
from tests.support.teaching import add_item, download_gradebook


@pytest.fixture
def pupil(room):
    return Pupil(room, room.student("007", "Zoë Adeyemi"))


@pytest.fixture
def phone(open_page, room, pupil):
    page = open_page(viewport=PHONE)
    sign_in_student(page, room, pupil.actor)
    return page


def shown_item(page, pupil):
    """Once the page has one that is waiting for an answer."""
    expect(page.get_by_role("button", name="Check")).to_be_visible()
    return pupil.seen(int(page.url.partition("#")[0].rpartition("/")[2])).item


def answer(page, item, answers):
    for part in item.parts:
        give(page, part, answers[part.id])
    press(page, "Check")


def get_right(page, pupil):
    item = shown_item(page, pupil)
    answer(page, item, keys(item))
    expect(page.locator(".solution")).to_be_visible()
    return item


def activate(page, role, name):
    tab_to(page.get_by_role(role, name=name).first)
    page.keyboard.press("Enter")


def type_keys(page, pupil):
    """By keyboard, on an item whose parts are all typed."""
    item = shown_item(page, pupil)
    for part in item.parts:
        entries = split_entries(part.key, len(part.value)) if part.kind == "vector" else [part.key]
        for place, entry in enumerate(entries):
            tab_to(part_of(page, part.id).get_by_role("textbox").nth(place))
            page.keyboard.type(entry)
    page.keyboard.press("Enter")
    expect(page.locator(".solution")).to_be_visible()


def test_a_mistake_is_named_comes_back_and_is_overcome(phone, pupil):
    phone.get_by_role("link", name="Practice").click()
    phone.get_by_text("Choose a family of Momentum").click()
    assert_accessible(phone)
    press(phone, "Practise One step of momentum")
    item = shown_item(phone, pupil)
    while not shows(item, "old-velocity"):
        with phone.expect_navigation():
            press(phone, "Skip")
        item = shown_item(phone, pupil)
    answer(phone, item, mistaken(item, "old-velocity"))
    expect(part_of(phone, "theta_new")).to_contain_text("old velocity")
    assert_accessible(phone)
    with phone.expect_popup() as lesson:
        phone.get_by_role("link", name="Read the lesson").click()
    expect(lesson.value.get_by_role("heading", level=1)).to_contain_text("Momentum")

    press(phone, "Show a hint")
    expect(phone.locator("#hints li")).to_be_focused()
    press(phone, "Show the solution")
    expect(phone.locator(".solution")).to_be_focused()
    assert_accessible(phone)
    press(phone, "Next item")
    expect(phone.get_by_text("Chosen for an earlier mistake")).to_be_visible()
    assert shows(get_right(phone, pupil), "old-velocity")

    phone.get_by_role("navigation", name="Site").get_by_role("link", name="Practice").click()
    phone.get_by_role("link", name="Progress").click()
    expect(phone.get_by_role("img", name="1 of 2 items without it")).to_be_visible()
    assert_accessible(phone)
    phone.get_by_role("button", name="Work on it").click()
    get_right(phone, pupil)
    phone.get_by_role("link", name="See your progress").click()
    row = phone.get_by_role("listitem").filter(has_text="stepped with the old velocity")
    expect(row).to_contain_text("Overcome")


def test_mastery_homework_by_keyboard_reaches_the_gradebook(page, phone, room, pupil):
    sign_in_teacher(page, room)
    page.goto(f"/courses/{room.course_id}/quizzes/new")
    page.get_by_label("Title").fill("Until it sticks")
    page.get_by_role("button", name="Mastery homework").click()
    add_item(page, "Momentum", "momentum-step").get_by_label("Points").fill("3")
    press(page, "Save quiz")
    expect(page.get_by_text("Saved “Until it sticks”.")).to_be_visible()

    phone.reload()
    activate(phone, "link", "Practise Until it sticks")
    expect(phone.get_by_role("img", name="0 of 3 in a row")).to_be_visible()
    assert_accessible(phone)
    activate(phone, "button", "Start")
    type_keys(phone, pupil)
    expect(phone.get_by_text("That makes 1 of 3 in a row.")).to_be_visible()
    activate(phone, "button", "Next item")
    expect(phone.get_by_role("heading", level=1)).to_be_focused()
    phone.once("dialog", lambda warning: warning.accept())
    activate(phone, "button", "Show a hint")
    expect(phone.get_by_role("img", name="0 of 3 in a row")).to_be_visible()
    type_keys(phone, pupil)
    for _ in range(3):
        activate(phone, "button", "Next item")
        type_keys(phone, pupil)
    expect(phone.get_by_text("you have mastered this family")).to_be_visible()
    assert_accessible(phone)
    activate(phone, "link", "Back to the homework")
    expect(phone.locator(".score")).to_have_text("3 of 3")

    page.reload()
    expect(page.get_by_role("row", name="Zoë")).to_contain_text("Mastered 5 items")
    assert_accessible(page)
    page.get_by_role("link", name="Test 101").click()
    assert download_gradebook(page)[1][:5] == ["007", "Zoë Adeyemi", "", "", "3"]


def test_a_teacher_counts_a_family_as_mastered(page, phone, room):
    quiz = room.quiz([STEP], mastery_streak=3)
    sign_in_teacher(page, room)
    page.goto(f"/quizzes/{quiz.id}")
    page.get_by_role("link", name="Zoë Adeyemi", exact=True).click()
    page.get_by_text("Count it as mastered").click()
    page.get_by_label("Reason").fill("Shown on paper.")
    assert_accessible(page)
    press(page, "Give full points")
    expect(page.locator(".lede")).to_contain_text("1 of 1")
    phone.goto(f"/practice/homework/{quiz.id}")
    expect(phone.get_by_text("Counted by a teacher: Shown on paper.")).to_be_visible()
    page.get_by_role("button", name="Lift the credit").click()
    expect(page.locator(".lede")).to_contain_text("0 of 1")


def test_one_press_on_the_misconception_report_sets_a_follow_up(page, phone, room, pupil):
    quiz = room.quiz()
    sit(room, quiz, pupil.actor, v_new="1", theta_new="4.2")
    sit(room, quiz, v_new="1", theta_new="4.8")
    sign_in_teacher(page, room)
    page.goto(f"/quizzes/{quiz.id}/insight")
    activate(page, "button", "Set practice for those who stepped with the old velocity")
    expect(page.get_by_text("Follow-up practice is set for 1 student.")).to_be_visible()
    assert_accessible(page)

    phone.reload()
    assert_accessible(phone)
    activate(phone, "button", "Work on it")
    type_keys(phone, pupil)
    activate(phone, "button", "Next item")
    type_keys(phone, pupil)
    expect(phone.get_by_text("You have overcome a mistake.")).to_be_visible()
    phone.goto("/my")
    expect(phone.get_by_text("Follow-up practice")).to_have_count(0)
    page.reload()
    expect(page.get_by_role("row", name="Zoë")).to_contain_text("Overcome")


def test_a_follow_up_on_an_exam_waits_for_its_marks(page, room, pupil, clock):
    exam = set_exam(room, clock, [MOMENTUM])
    sit(room, exam, pupil.actor, v_new="1", theta_new="4.2")
    sign_in_teacher(page, room)
    page.goto(f"/quizzes/{exam.id}/insight")
    page.get_by_role("link", name="See who").click()
    page.get_by_role("button", name="Set practice").click()
    expect(page.get_by_role("alert")).to_contain_text("Release the marks first")
    expect(page.locator(".finding")).to_be_visible()


def test_a_tab_left_open_gives_nothing_away_during_an_exam(phone, room, pupil, clock):
    phone.goto(f"/practice/items/{pupil.resume(**STEP).id}")
    attempt = room.start(set_exam(room, clock, [STEP]), pupil.actor)
    press(phone, "Show the solution")
    expect(phone.get_by_text("Practice is closed while you have an exam open.")).to_be_visible()
    expect(phone.locator(".solution")).to_have_count(0)
    assert_accessible(phone)
    finishing.finish(room.school, pupil.actor, attempt.id)
    phone.reload()
    get_right(phone, pupil)
    expect_verdict(phone, "theta_new", "correct")
