import io

from grader.classroom import students
from tests.support.rosters import listed, upload


def test_the_list_is_paged_and_keeps_its_search(room, visit):
    upload(room, "ID,Name\n" + "".join(f"{n},Made Up {n:03}\n" for n in range(1, 121)))
    browser, path = visit(room.teacher), f"/courses/{room.course_id}/students"
    page = browser.get(f"{path}?q=made&page=2").text
    assert ("Made Up 050" in page, "Made Up 051" in page, "Made Up 101" in page) == (0, 1, 0)
    assert "?q=made&amp;page=3" in page
    assert "101 to 120 of 120" in browser.get(f"{path}?page=99").text


def test_a_student_needs_only_a_name_and_a_clash_keeps_the_form(room, visit):
    browser, path = visit(room.teacher), f"/courses/{room.course_id}/students"
    browser.submit(path, {"name": "Ann Lee"})
    clash = browser.submit(path, {"name": "Bo Ray", "external_id": "Ann Lee"})
    assert (clash.status_code, 'value="Bo Ray"' in clash.text) == (409, True)
    assert listed(room) == [("Ann Lee", "Ann Lee", None)]


def test_withdrawing_or_resetting_a_code_ends_the_students_session(room, visit):
    student, teacher = room.student(), visit(room.teacher)
    theirs, path = visit(student), f"/students/{student.student_id}"
    statuses = []
    for action in ("withdraw", "restore", "code"):
        teacher.submit(f"{path}/{action}")
        statuses.append(theirs.get("/welcome").status_code)
    assert statuses == [302, 200, 302]


def test_editing_exporting_and_erasing(room, visit):
    student, browser = room.student(), visit(room.teacher)
    path = f"/students/{student.student_id}"
    browser.submit(path, {"external_id": "007", "name": 'Zoë "Z" 王'})
    export = browser.get(f"{path}/data.json")
    assert export.json["records"]["students"][0]["external_id"] == "007"
    assert export.headers["Content-Disposition"] == (
        "attachment; filename=zoe-z.json; filename*=UTF-8''Zo%C3%AB%20Z%20%E7%8E%8B.json"
    )
    browser.submit(f"{path}/erase")
    assert len(listed(room)) == 1
    browser.submit(f"{path}/erase", {"confirmed": "on"})
    assert students.in_course(room.school, room.teacher, room.course_id) == []


def test_only_a_teacher_may_send_a_large_roster(room, visit):
    content = b"ID,Name,Notes\n" + b"".join(
        b"%d,Made Up,%s\n" % (n, b"x" * 999) for n in range(1500)
    )
    path = f"/courses/{room.course_id}/roster"
    statuses = [
        visit(actor).submit(path, {"file": (io.BytesIO(content), "big.csv")}).status_code
        for actor in (room.teacher, None)
    ]
    assert statuses == [200, 413]


def test_a_file_that_cannot_be_read_goes_back_to_the_form(room, visit):
    reply = visit(room.teacher).submit(f"/courses/{room.course_id}/roster", {"pasted": 'ID\n"Ann'})
    assert reply.status_code == 422
    assert "Row 2 has a quotation mark" in reply.text
    assert "&#34;Ann</textarea>" in reply.text


def test_a_first_row_that_was_taken_for_headings_can_be_made_a_student(room, visit):
    form = {"pasted": "Naam\nBo Ray", "columns_of": "", "column-0": "name", "first_row": "1"}
    reply = visit(room.teacher).submit(f"/courses/{room.course_id}/roster", form)
    assert reply.status_code == 200
    assert "<span>Naam</span>" in reply.text
