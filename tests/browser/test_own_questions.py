import pytest
from playwright.sync_api import expect

from grader.classroom.questions import editing, library
from grader.classroom.questions.example import EXAMPLE
from tests.support.answering import box, expect_verdict, part_of, press
from tests.support.browsing import PHONE, assert_accessible, sign_in_student, sign_in_teacher
from tests.support.questions import PINS, STEP
from tests.support.teaching import add_item


def group(within, name):
    return within.get_by_role("group", name=name, exact=True)


def fill(within, **fields):
    for label, text in fields.items():
        within.get_by_label(label).first.fill(text)


def open_editor(page, room):
    sign_in_teacher(page, room)
    page.goto(f"/courses/{room.course_id}")
    page.get_by_role("link", name="Questions").click()
    page.get_by_role("link", name="New question").click()


def type_question(page):
    fill(page, Title=STEP["title"], Prompt=STEP["prompt"])
    press(page, "Add a variable")
    expect(group(page, "Variable 3").get_by_label("Name")).to_be_focused()
    for number, variable in enumerate(STEP["variables"], start=1):
        fill(group(page, f"Variable {number}"), Name=variable["name"], Values=variable["values"])
    press(page, "Add a number part")
    for number, part in enumerate(STEP["parts"], start=1):
        card, [mistake] = group(page, f"Part {number}"), part["mistakes"]
        fill(card, Question=part["question"], Name=part["name"], Formula=part["formula"])
        press(page, f"Add a mistake to part {number}")
        expect(card.get_by_label("What they work out")).to_be_focused()
        card.get_by_label("What they work out").fill(mistake["formula"])
        card.get_by_label("You would get this").fill(mistake["summary"])


def test_a_teacher_writes_two_parts_that_a_student_answers(page, open_page, room):
    open_editor(page, room)
    type_question(page)
    preview = page.locator("#preview")
    expect(preview).to_contain_text("trial draws are fair")
    page.get_by_label("Conditions").fill("a > 9")
    expect(preview).to_contain_text("No draw is fair. The condition a > 9 does not hold.")
    page.get_by_label("Conditions").fill("a != w")
    expect(preview).to_contain_text("What is the new weight?")
    preview.get_by_text("trial draws are fair").click()
    preview.get_by_text("Solution and mistakes").click()
    expect(preview).to_contain_text("You would get this if you added the step.")
    box(page, "g").fill("0.5")
    box(page, "g").press("Enter")
    expect_verdict(page, "g", "incorrect")
    assert_accessible(page)
    press(page, "Save question")
    expect(page.get_by_text("Saved “One step”.")).to_be_visible()
    assert_accessible(page)

    [saved] = library.in_course(room.school, room.teacher, room.course_id)
    page.goto(f"/courses/{room.course_id}/quizzes/new")
    page.get_by_label("Title").fill("Week 1")
    add_item(page, "This course’s own questions", saved.family.id, **PINS)
    press(page, "Save quiz")
    expect(page.get_by_text("Saved “Week 1”.")).to_be_visible()

    phone = open_page(viewport=PHONE)
    sign_in_student(phone, room, room.student())
    phone.get_by_role("link", name="Week 1", exact=True).click()
    phone.get_by_role("button", name="Start").click()
    box(phone, "g").fill("6")
    box(phone, "w_new").fill("2.4")
    press(phone, "Check")
    expect(part_of(phone, "g")).to_contain_text("You would get this if you dropped the 2.")
    expect(part_of(phone, "w_new")).to_contain_text("Follow-through credit")
    assert_accessible(phone)

    page.get_by_role("link", name="Insight").click()
    expect(page.locator("main")).to_contain_text("dropped the 2")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_refused_question_is_mended_on_a_phone(open_page, room, scripts):
    page = open_page(viewport=PHONE, java_script_enabled=scripts, color_scheme="dark")
    open_editor(page, room)
    type_question(page)
    press(page, "Add a choice part")
    fill(group(page, "Option 1"), Text="Nearer to 0")
    fill(group(page, "Option 2"), Text="Further from 0", Feedback="The rate is small.")
    fill(group(page, "Part 2"), Formula="w - eta*g*9^9^9")
    press(page, "Save question")
    expect(page.get_by_role("link", name="Part 3: Mark an option as right.")).to_be_visible()
    page.get_by_role("link", name="Part 2: This leads to a value too large").click()
    if scripts:
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    fill(group(page, "Part 2"), Formula="w - eta*g")
    group(page, "Option 1").get_by_label("Right", exact=True).check()
    press(page, "Save question")
    expect(page.get_by_text("3 parts, 3 variables, 2 mistakes.")).to_be_visible()


def test_editing_shows_why_draws_are_unfair(page, room):
    saved = editing.create(room.school, room.teacher, room.course_id, EXAMPLE)
    room.quiz([{"family": saved.family.id}])
    sign_in_teacher(page, room)
    page.goto(f"/courses/{room.course_id}/questions/{saved.id}")
    page.get_by_label("Conditions").fill("")
    fill(group(page, "Variable 2"), Values="4 to 8")
    expect(page.locator("#preview-fairness")).to_contain_text("divided |g| by c earns the marks")
    page.get_by_text("trial draws are fair").press("Enter")
    expect(page.get_by_text("An unfair one is drawn again")).to_be_visible()
    assert_accessible(page)
