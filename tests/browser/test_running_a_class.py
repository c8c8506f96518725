"""A homework and a timed exam, each from the roster's upload to the exported scores."""

import pytest
from playwright.sync_api import expect

from tests.support.answering import box, expect_verdict, part_of, press
from tests.support.browsing import PHONE, assert_accessible, sign_in_teacher
from tests.support.service import MOMENTUM
from tests.support.teaching import add_item, download_gradebook

WHO = ("student", "name", "email", "section")
ROSTER = "Student ID,Name,Section\n007,Zoë Adeyemi,A\n008,Bo Lind,A\n009,Cleo Marsh,B\n"


@pytest.fixture
def teacher(page, room):
    """A teacher's page, with the roster uploaded and the builder open."""
    sign_in_teacher(page, room)
    page.get_by_role("link", name="Test 101").click()
    page.get_by_role("link", name="Add students").click()
    page.get_by_role("link", name="Upload a roster").click()
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
    page.get_by_label("Choose a file").set_input_files(file)
    press(page, "Preview")
    press(page, "Save the roster")
    page.get_by_role("link", name="Quizzes", exact=True).click()
    page.get_by_role("link", name="New quiz").click()
    return page


@pytest.fixture
def begin(teacher, room, open_page):
    """A student signs in on a phone with the code on their slip, and opens the quiz."""

    def signed_in(name):
        slips = teacher.context.new_page()
        slips.goto(f"/courses/{room.course_id}/students")
        slips.get_by_role("link", name="Sign-in slips").click()
        code = slips.locator(".slip", has_text=name).locator(".personal-code").inner_text()
        slips.close()
        phone = open_page(viewport=PHONE)
        phone.goto("/sign-in")
        phone.get_by_role("textbox").fill(code)
        press(phone, "Sign in")
        phone.get_by_role("link", name="Begin").click()
        return phone

    return signed_in


def exported(teacher):
    teacher.get_by_role("link", name="Test 101").click()
    return download_gradebook(teacher)


def finish(phone):
    press(phone, "Finish…")
    press(phone, "Finish attempt")
    expect(phone.get_by_role("button", name="Finish attempt")).to_be_hidden()


def test_a_homework(teacher, begin):
    teacher.get_by_label("Title").fill("Week 1")
    add_item(teacher, "Momentum", "momentum-step", **MOMENTUM["set"]).get_by_label("Points").fill(
        "4"
    )
    press(teacher, "Save quiz")
    expect(teacher.get_by_text("Saved “Week 1”.")).to_be_visible()

    zoe = begin("Zoë")
    press(zoe, "Start")
    box(zoe, "v_new").fill("1")
    box(zoe, "theta_new").fill("4.2")
    press(zoe, "Check")
    expect(part_of(zoe, "theta_new")).to_contain_text("old velocity")
    zoe.get_by_role("button", name="Show a hint").click()
    expect(zoe.locator("#hints")).to_be_visible()
    box(zoe, "theta_new").fill("24/5")
    press(zoe, "Check")
    expect_verdict(zoe, "theta_new", "correct")
    finish(zoe)

    teacher.reload()
    expect(teacher.get_by_role("row", name="Zoë")).to_contain_text("3.8 / 4")
    assert exported(teacher) == [
        [*WHO, "Week 1 (out of 4)", "total", "max_total", "percent"],
        ["008", "Bo Lind", "", "A", "", "", "", ""],
        ["009", "Cleo Marsh", "", "B", "", "", "", ""],
        ["007", "Zoë Adeyemi", "", "A", "3.8", "3.8", "4", "95.0"],
    ]


def test_a_timed_exam_with_a_dropped_connection_and_a_regrade(teacher, begin, clock):
    teacher.get_by_label("Title").fill("Midterm")
    teacher.get_by_role("button", name="Exam").click()
    add_item(teacher, "Curvature and stability", "stability-bound", a="3, 27")
    teacher.get_by_label("Closes", exact=True).fill("2027-03-01T12:00")
    teacher.get_by_label("Room code").fill("owl")
    press(teacher, "Save quiz")
    expect(teacher.get_by_text("Saved “Midterm”.")).to_be_visible()

    zoe, bo = begin("Zoë"), begin("Bo")
    for phone in (zoe, bo):
        phone.get_by_label("Room code").fill("OWL")
        press(phone, "Start")
        expect(phone.get_by_role("timer")).to_be_visible()
    zoe.context.set_offline(True)
    box(zoe, "eta_max").fill("1/27")
    box(zoe, "kappa").fill("9")
    expect(zoe.locator(".save-state")).to_have_text("Not saved, retrying")
    zoe.context.set_offline(False)
    expect(zoe.locator(".save-state")).to_have_text("Saved", timeout=20_000)
    zoe.close()
    box(bo, "eta_max").fill("0.04")
    finish(bo)
    expect(bo.locator(".total")).to_have_count(0)

    clock.advance(hours=4)
    teacher.reload()
    expect(teacher.get_by_role("row", name="Zoë")).to_contain_text("Ran out of time")
    teacher.get_by_role("link", name="Regrade").click()
    teacher.get_by_label("The quiz's tolerance").select_option("Significant figures")
    teacher.get_by_label("Amount").first.fill("1")
    press(teacher, "Preview the regrade")
    expect(teacher.get_by_role("row", name="Bo Lind")).to_contain_text("+50.0%")
    assert_accessible(teacher)
    press(teacher, "Regrade 2 attempts")
    expect(teacher.get_by_text("The score of 1 attempt changed.")).to_be_visible()

    bo.reload()
    expect(bo.locator(".total")).to_have_text("0.5 of 1 point")
    assert [(row[1], row[4]) for row in exported(teacher)] == [
        ("name", "Midterm (out of 1)"),
        ("Bo Lind", "0.5"),
        ("Cleo Marsh", ""),
        ("Zoë Adeyemi", "1"),
    ]
