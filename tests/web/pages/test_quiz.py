import pytest
from flask import url_for

from grader.classroom import extending
from grader.classroom.windows import Extension
from tests.support.forms import Form
from tests.support.quizzing import BOUND, assistant_in, set_exam, sit


@pytest.fixture
def client(room, visit):
    return visit(room.teacher)


@pytest.fixture
def exam(room, clock):
    return set_exam(room, clock, [BOUND])


def test_the_live_view_pages_within_a_section(room, client, exam, clock):
    for name, section in (("Ann <i>", "A"), ("Bob", "B"), ("Cleo", "A")):
        room.start(exam, room.student(name=name, section=section))
    clock.advance(minutes=20)
    page = client.get(f"/quizzes/{exam.id}?section=A&limit=1").text
    assert "Ann &lt;i&gt;" in page and "40 min left" in page and "Cleo" not in page
    assert "Cleo" in client.get(f"/quizzes/{exam.id}?section=A&limit=1&page=2").text
    assert 'href="?section=A&amp;limit=1&amp;page=2"' in page


def test_marks_are_released_early_or_held_past_the_close(room, client, exam, clock):
    attempt = sit(room, exam, kappa="9")
    for release, hours, score in (("released", 0, 0.5), ("held", 4, None), ("auto", 0, 0.5)):
        client.submit(f"/quizzes/{exam.id}/release", {"release": release})
        clock.advance(hours=hours)
        assert room.view(attempt).score == score


def test_extra_time_for_all_says_what_it_reopened(room, client, exam, clock):
    room.start(exam, room.student())
    clock.advance(minutes=90)

    def give(minutes):
        path = f"/quizzes/{exam.id}/extensions"
        return client.submit(path, {"extra_time_s": minutes}, follow_redirects=True).text

    assert 'value="ten"' in give("ten")
    assert "Did not reopen 1 attempt whose new deadline has passed too" in give("10")
    assert "Reopened 1 attempt" in give("40")


def test_an_extension_is_given_shown_and_withdrawn(room, client, exam, clock):
    student = room.student(name="Ann")
    path = f"/quizzes/{exam.id}/extensions/{student.student_id}"
    form = Form(client, client.get(path))
    assert form.press(extra_time_s="15", closes_at="2027-03-01T10:00").status_code == 422
    assert "cannot be before the quiz's" in form.text
    form.press(closes_at="2027-03-02T09:00")
    granted = Extension(extra_time_s=900, closes_at=clock.later(days=1))
    assert extending.extensions(room.school, room.teacher, exam.id) == {student.student_id: granted}
    assert "15 min extra, closes Tue 2 Mar" in client.get(f"/quizzes/{exam.id}/extensions").text
    Form(client, client.get(path)).press(extra_time_s="", closes_at="")
    assert extending.extensions(room.school, room.teacher, exam.id) == {}


def test_mastery_homework_has_a_view_of_its_own(room, client, app):
    quiz = room.quiz([{"family": "stability-bound"}], mastery_streak=3)
    with app.test_request_context():
        its_own = url_for("mastery.show", quiz_id=quiz.id)
    assert client.get(f"/quizzes/{quiz.id}").location == its_own


def test_an_assistant_watches_but_changes_nothing(room, visit, exam):
    client = visit(assistant_in(room))
    assert "Release now" not in client.get(f"/quizzes/{exam.id}").text
    for path in ("", "/extensions", "/queue", "/regrade", "/log"):
        assert client.get(f"/quizzes/{exam.id}{path}").status_code == 200
    for path in ("/release", "/extensions", "/regrade"):
        assert client.submit(f"/quizzes/{exam.id}{path}").status_code == 403
