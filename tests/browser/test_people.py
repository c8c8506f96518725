import re

from grader.classroom import courses
from tests.support.browsing import PHONE, assert_accessible, sign_in_teacher
from tests.support.rosters import SAMPLES, listed, upload, xlsx
from tests.support.service import PASSWORD


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def test_a_new_course_takes_the_browsers_time_zone(open_page, room):
    page = open_page(timezone_id="America/New_York")
    sign_in_teacher(page, room)
    page.get_by_label("Title").fill("Optimisation")
    press(page, "Create course")
    assert_accessible(page)
    assert courses.of(room.school, room.teacher)[-1].timezone == "America/New_York"


def test_a_roster_is_previewed_and_then_saved(page, room):
    sign_in_teacher(page, room)
    page.goto(f"/courses/{room.course_id}/roster")
    page.get_by_label("Choose a file").set_input_files(SAMPLES / "blackboard.xls")
    press(page, "Preview")
    assert_accessible(page)
    assert listed(room) == []
    press(page, "Save the roster")
    assert_accessible(page)
    assert listed(room)[-1] == ("2050128", "अनन्या शर्मा", None)


def test_the_teacher_picks_the_sheet_and_corrects_its_columns_without_scripts(open_page, room):
    page = open_page(java_script_enabled=False)
    sign_in_teacher(page, room)
    page.goto(f"/courses/{room.course_id}/roster")
    workbook = xlsx(Old=[["Name"], ["Bo Ray"]], New=[["Jina", "Namba"], ["Lee Ann", "0042"]])
    file = {"name": "class.xlsx", "mimeType": "application/octet-stream", "buffer": workbook}
    page.get_by_label("Choose a file").set_input_files(file)
    press(page, "Preview")
    page.get_by_label("Sheet").select_option("New")
    press(page, "Save the roster")
    assert listed(room) == []
    assert "no heading that is known" in page.get_by_role("alert").inner_text()
    page.get_by_label("Jina").select_option("Full name")
    page.get_by_label("Namba").select_option("Student id")
    press(page, "Update the preview")
    press(page, "Save the roster")
    assert listed(room) == [("0042", "Lee Ann", None)]


def test_slips_print_ten_to_a_sheet_and_their_codes_sign_in(page, open_page, room):
    names = (f"{n},Made Up Whitfield-Okoro Núñez {n:02},Lab 1\n" for n in range(1, 21))
    upload(room, "ID,Name,Section\n" + "".join(names))
    sign_in_teacher(page, room)
    page.goto(f"/courses/{room.course_id}/slips")
    assert_accessible(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
    theirs = open_page()
    theirs.goto("/sign-in")
    theirs.get_by_label("Your personal code").fill(page.locator(".personal-code").last.inner_text())
    press(theirs, "Sign in")
    assert "Núñez 20" in theirs.locator("header").inner_text()


def test_a_student_joins_on_a_phone_and_comes_back_with_their_own_link(page, open_page, room):
    sign_in_teacher(page, room)
    page.goto(f"/courses/{room.course_id}/students")
    press(page, "Make a class code")
    assert_accessible(page)

    phone = open_page(viewport=PHONE)
    phone.goto("/join")
    phone.get_by_label("Class code").fill(page.locator(".personal-code").inner_text().lower())
    press(phone, "Continue")
    assert_accessible(phone)
    phone.get_by_label("Your full name").fill("Zoë Lefèvre")
    phone.get_by_label("Student number").fill("0042")
    press(phone, "Join the course")
    assert_accessible(phone)
    assert listed(room) == [("0042", "Zoë Lefèvre", None)]

    laptop = open_page()
    laptop.goto(phone.locator(".secret code").inner_text())
    press(laptop, "Sign in")
    assert "Zoë Lefèvre" in laptop.locator("header").inner_text()


def test_an_invitation_makes_an_account_and_a_second_one_is_accepted_with_it(page, open_page, room):
    def invitation(role):
        page.goto(f"/courses/{room.course_id}/settings")
        page.get_by_label("Invite as").select_option(role)
        press(page, "Make an invitation link")
        return page.locator(".secret code").inner_text()

    sign_in_teacher(page, room)
    guest = open_page()
    guest.goto(link := invitation("Assistant"))
    assert_accessible(guest)
    guest.get_by_label("Your name").fill("New Colleague")
    guest.get_by_label("E-mail address").fill("new@example.edu")
    guest.get_by_label("Password").fill(PASSWORD)
    press(guest, "Create account")
    assert guest.locator("h1").inner_text() == "Test 101"
    assert guest.goto(link).status == 410

    guest = open_page()
    guest.goto(invitation("Teacher"))
    guest.get_by_role("link", name="Sign in to accept").click()
    guest.get_by_label("E-mail address").fill("new@example.edu")
    guest.get_by_label("Password").fill(PASSWORD)
    press(guest, "Sign in")
    press(guest, "Accept the invitation")
    page.goto(f"/courses/{room.course_id}/settings")
    assert_accessible(page)
    assert page.get_by_role("combobox", name="Role of New Colleague").input_value() == "teacher"


def test_a_pasted_list_that_is_refused_can_be_edited(page, room):
    sign_in_teacher(page, room)
    page.goto(f"/courses/{room.course_id}/roster")
    typed = page.get_by_label("Or paste a list")
    typed.fill("Name,Email\nZoë Lefèvre,none")
    press(page, "Preview")
    press(page, "Update the preview")
    press(page, "Edit the list")
    typed.fill(typed.input_value().replace("none", "zoe@example.edu"))
    press(page, "Preview")
    press(page, "Save the roster")
    assert listed(room) == [("zoe@example.edu", "Zoë Lefèvre", "zoe@example.edu")]
