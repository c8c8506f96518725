from grader.classroom import courses
from problems import catalogue
from problems.figures import rendering


def test_quizzes_are_listed_with_dates_in_the_courses_zone(visit, room, clock, school):
    details = courses.CourseDetails(title="Test 101", timezone="Asia/Tokyo")
    courses.change(school, room.teacher, room.course_id, details)
    room.quiz(title="Homework")
    room.quiz(title="Midterm", opens_at=clock.later(days=1))
    to_do, _, coming = visit(room.student()).get("/my").text.partition("Coming up")
    assert "Homework" in to_do
    assert "Midterm" in coming
    assert "2 Mar 2027, 18:00 JST" in coming


def test_starting_twice_resumes(visit, room):
    quiz, client = room.quiz(attempts=2), visit(room.student())
    first = client.submit(f"/my/quizzes/{quiz.id}")
    again = client.submit(f"/my/quizzes/{quiz.id}")
    assert client.get(again.location).location == first.location
    assert f'href="{again.location}">Resume' in client.get("/my").text


def test_the_room_code_is_asked_for_and_never_shown(visit, room):
    url, client = f"/my/quizzes/{room.quiz(room_code='otter').id}", visit(room.student())
    assert "otter" not in client.get(url).text + client.get("/my").text
    refused = client.submit(url, {"room_code": "beaver"})
    assert refused.status_code == 409
    assert 'value="beaver"' in refused.text
    assert client.submit(url, {"room_code": "Otter"}).status_code == 303


def test_a_closed_quiz_says_so(visit, room, clock):
    url = f"/my/quizzes/{room.quiz(closes_at=clock.later(hours=1)).id}"
    clock.advance(hours=2)
    refused = visit(room.student()).submit(url)
    assert refused.status_code == 409
    assert "This quiz has closed." in refused.text


def test_a_score_is_shown_only_once_released(visit, room, clock):
    student = room.student()
    attempt = room.start(room.quiz(feedback="after-close", closes_at=clock.later(hours=1)), student)
    room.submit(attempt, v_new="1")
    client = visit(student)
    client.submit(f"/attempts/{attempt.id}/finish")
    assert "Marks not released yet" in client.get("/my").text
    clock.advance(hours=2)
    assert "<strong>0.5</strong> of 1" in client.get("/my").text


def test_no_figure_is_drawn_while_an_attempt_starts(visit, room, monkeypatch):
    drawn = []
    monkeypatch.setattr(rendering, "_render", lambda kind, *_: drawn.append(kind) or "<svg/>")
    quiz = room.quiz([{"family": family} for family in catalogue.families()])
    client = visit(room.student())
    attempt_url = client.submit(f"/my/quizzes/{quiz.id}").location.removesuffix("/items/1")
    assert attempt_url.startswith("/attempts/")
    assert drawn == []
    client.submit(f"{attempt_url}/finish")
    for position in range(1, len(quiz.plan.items) + 1):
        client.get(f"{attempt_url}/items/{position}")
    assert drawn  # once they are looked at


def test_a_mistyped_address_is_explained_in_plain_words(visit, room):
    assert "There is nothing at this address." in visit(room.student()).get("/mine").text
