import re

from grader.classroom import courses, tokens
from tests.support.service import PASSWORD, Room
from tests.support.staffing import colleague


def test_a_refused_course_comes_back_filled_in(room, visit):
    reply = visit(room.teacher).submit("/courses", {"title": "Optimisation", "timezone": "Mars"})
    assert reply.status_code == 422
    assert 'value="Optimisation"' in reply.text


def test_dates_are_shown_in_the_courses_zone(room, visit, clock):
    room.quiz(closes_at=clock.later(hours=1))
    browser, course = visit(room.teacher), f"/courses/{room.course_id}"
    browser.submit(f"{course}/settings", {"title": "<b>ML</b>", "timezone": "Asia/Tokyo"})
    page = browser.get(course).text
    assert "19:00 JST" in page
    assert "<b>ML" not in page


def test_a_course_is_deleted_only_by_an_owner_who_types_its_title(room, visit):
    room.submit(room.start(room.quiz(), room.student()), v_new="1")
    delete, title = f"/courses/{room.course_id}/delete", {"title": "Test 101"}
    assert visit(colleague(room, "teacher")).submit(delete, title).status_code == 403
    assert visit(room.teacher).submit(delete, {"title": "Test"}).status_code == 422
    assert visit(room.teacher).submit(delete, title).status_code == 303
    assert courses.of(room.school, room.teacher) == []


def test_copying_with_a_bad_shift_keeps_the_form(room, visit):
    browser, copy = visit(room.teacher), f"/courses/{room.course_id}/copy"
    assert 'value="Autumn"' in browser.submit(copy, {"title": "Autumn", "shift_days": "x"}).text
    assert "Autumn" in browser.submit(copy, {"title": "Autumn"}, follow_redirects=True).text
    assert len(courses.of(room.school, room.teacher)) == 2


def test_an_assistant_is_offered_nothing_that_they_cannot_do_and_sees_no_code(room, visit):
    student, browser = room.student(), visit(colleague(room, "assistant"))
    course = f"/courses/{room.course_id}"
    for path in (
        course,
        f"{course}/students",
        f"{course}/settings",
        f"/students/{student.student_id}",
    ):
        page = browser.get(path).text
        assert room.code(student) not in page
        actions = re.findall(r'<form method="post" action="([^"]+)"', page)
        assert {action.rpartition("/")[2] for action in actions} - {"remove"} == {"sign-out"}
    for path in ("slips", "sign-in.csv", "class-code", "roster"):
        assert browser.get(f"{course}/{path}").status_code == 403


def test_a_token_is_shown_once_and_only_the_administrator_makes_a_server_wide_one(room, visit):
    browser = visit(room.teacher)
    [secret] = set(re.findall(r"rvn_[\w-]+", browser.submit("/account/tokens", {"name": "n"}).text))
    assert tokens.authenticate(room.school, secret)[0].runs_server
    assert secret not in browser.get("/account").text
    other = visit(Room(room.school).teacher)
    assert other.submit("/account/tokens", {"name": "n"}).status_code == 403
    assert room.email not in other.get("/account").text


def test_changing_a_password_signs_out_everywhere_else(room, visit):
    here, elsewhere = visit(room.teacher), visit(room.teacher)
    new = {"password": "another long one"}
    assert here.submit("/account/password", {"current": "wrong", **new}).status_code == 422
    assert here.submit("/account/password", {"current": PASSWORD, **new}).status_code == 303
    assert (here.get("/account").status_code, elsewhere.get("/account").status_code) == (200, 302)
