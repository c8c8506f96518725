import time

import pytest

from grader.classroom import codes, courses, passwords, teachers
from grader.classroom.access import SERVER
from tests.support.service import PASSWORD

ACCOUNT = {"name": "Test Teacher", "email": "First@Example.edu", "password": PASSWORD}


def is_signed_in(client):
    return "Sign out" in client.get("/sign-in").text


def sign_in(client, email, password=PASSWORD, path="/sign-in/teacher"):
    return client.submit(path, {"email": email, "password": password})


def test_the_first_run_link_makes_one_teacher_who_gets_the_scripts_courses(school, visit):
    courses.create(school, SERVER, courses.CourseDetails(title="Made by a script"))
    earlier, link = (f"/setup/{teachers.setup_token(school)}" for _ in range(2))
    client = visit()
    refused = client.submit(link, ACCOUNT | {"password": "short"})
    assert (refused.status_code, "Test Teacher" in refused.text) == (422, True)
    assert "Made by a script" in client.submit(link, ACCOUNT, follow_redirects=True).text
    assert [visit().get(used).status_code for used in (link, earlier)] == [410, 410]
    assert teachers.setup_token(school) is None
    assert sign_in(visit(), " first@example.EDU").status_code == 303


def test_a_form_without_its_csrf_token_is_refused(room, visit):
    sent = visit().post("/sign-in/teacher", data={"email": room.email, "password": PASSWORD})
    assert sent.status_code == 400


def test_guessing_a_password_is_throttled_for_a_while(room, visit, clock):
    client = visit()
    assert {sign_in(client, room.email, "wrong").status_code for _ in range(10)} == {401}
    assert sign_in(client, room.email).status_code == 429
    clock.advance(minutes=16)
    assert sign_in(client, room.email).status_code == 303


def test_an_address_that_keeps_guessing_does_not_queue_for_the_hash(room, visit):
    client = visit()
    for number in range(10):
        sign_in(client, f"guess{number}@example.edu", "wrong")
    with passwords._hashing:
        assert sign_in(client, room.email).status_code == 429
    assert sign_in(client, room.email).status_code == 303


def test_a_class_behind_one_address_can_mistype_and_still_sign_in(room, visit):
    client = visit()
    for _ in range(60):
        assert client.submit("/sign-in", {"code": "WRONG"}).status_code == 401
    typed = room.code(room.student()).lower().replace("-", " ").replace("0", "o")
    client.submit("/sign-in", {"code": typed})
    assert is_signed_in(client)


def test_a_session_lapses_even_if_its_cookie_is_remembered(room, visit, monkeypatch):
    client = visit(room.student())
    assert is_signed_in(client)
    later = time.time() + 32 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert not is_signed_in(client)


def test_a_new_code_or_password_ends_old_sessions(room, visit):
    student = room.student()
    clients = [visit(student), visit(room.teacher)]
    assert all(map(is_signed_in, clients))
    codes.reset(room.school, room.teacher, student.student_id)
    teachers.set_password(room.school, room.email, teachers.NewPassword(password="another one!"))
    assert not any(map(is_signed_in, clients))


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/lab", "/lab"), ("//example.org", "/courses"), ("/\\example.org", "/courses")],
)
def test_signing_in_leads_only_to_this_site(room, visit, wanted, reached):
    assert sign_in(visit(), room.email, path=f"/sign-in/teacher?next={wanted}").location == reached


def test_pages_carry_a_strict_policy_and_a_guarded_cookie(visit):
    headers = visit().get("/sign-in").headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert "HttpOnly; Path=/; SameSite=Lax" in headers["Set-Cookie"]
