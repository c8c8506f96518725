import re

import pytest

from grader.classroom import finishing
from grader.classroom.access import SERVER
from tests.support.databases import every_row
from tests.support.practising import STEP, Pupil, goal
from tests.support.quizzing import set_exam
from tests.support.service import MOMENTUM, Room


@pytest.fixture
def pupil(room):
    return Pupil(room)


@pytest.fixture
def try_every_route(app, room, pupil, visit):
    """The statuses of all of practice's routes, with a solution among what they could show."""
    quiz = room.quiz([STEP], mastery_streak=2)
    solved, unsolved = pupil.answer(pupil.resume(**STEP)), pupil.resume(**goal(quiz))
    client = visit(pupil.actor)
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("practice.")]
    rules = [rule for rule in rules if rule.endpoint != "practice.draft"]  # which shows nothing

    def statuses():
        replies = []
        for rule in rules:
            for exercise in (solved, unsolved):
                ids = {"quiz_id": quiz.id, "exercise_id": exercise.id}
                path = rule.build({name: ids[name] for name in rule.arguments})[1]
                if "GET" in rule.methods:
                    replies.append(client.get(path))
                    continue
                for button in ("answer.theta_new", "hint", "solution", "next"):
                    replies.append(client.submit(path, {button: "0"}))
        return {reply.status_code for reply in replies}

    statuses.client = client
    return statuses


@pytest.mark.parametrize("rules", [{"feedback": "instant"}, {"time_limit_s": None}])
def test_an_open_exam_closes_every_route(room, clock, pupil, try_every_route, database, rules):
    attempt = room.start(set_exam(room, clock, [MOMENTUM], **rules), pupil.actor)
    before = every_row(database)
    assert try_every_route() == {403}
    assert every_row(database) == before
    finishing.finish(room.school, SERVER, attempt.id)
    assert 403 not in try_every_route()


def test_closed_public_pages_close_every_route_in_that_course(room, clock, try_every_route):
    set_exam(Room(room.school), clock, [MOMENTUM], closes_public_pages=True)
    assert 403 not in try_every_route()
    set_exam(room, clock, [MOMENTUM], closes_public_pages=True)
    assert try_every_route() == {403}
    clock.advance(hours=4)
    assert 403 not in try_every_route()


def test_open_homework_and_an_exam_that_has_run_out_close_nothing(room, clock, pupil, visit):
    room.start(room.quiz(closes_at=clock.later(days=1)), pupil.actor)
    room.start(set_exam(room, clock, [MOMENTUM]), pupil.actor)
    clock.advance(hours=2)
    assert visit(pupil.actor).get("/practice").status_code == 200


def test_a_launch_link_does_not_open_practice(room, pupil, try_every_route):
    with try_every_route.client.session_transaction() as session:
        session["attempts"] = [room.start(room.quiz(), pupil.actor).id]
    assert try_every_route() == {403}


def test_the_solution_comes_only_once_the_item_is_over(room, clock, pupil, visit):
    quiz = room.quiz([STEP], mastery_streak=2, closes_at=clock.later(days=1))
    client, left_open = visit(pupil.actor), pupil.resume(**goal(quiz))
    path = client.submit("/practice/items", STEP).location
    assert "Worked solution" not in client.get(path).text
    assert "Worked solution" in client.submit(path, {"solution": ""}, follow_redirects=True).text
    clock.advance(days=2)
    closed = client.get(f"/practice/items/{left_open.id}").text
    assert "has closed" in closed
    assert "Worked solution" not in closed


def test_typing_survives_a_hint_and_a_refusal(room, clock, pupil, visit):
    quiz = room.quiz([STEP], mastery_streak=2, closes_at=clock.later(days=1))
    client, path = visit(pupil.actor), f"/practice/items/{pupil.resume(**goal(quiz)).id}"
    assert 'value="12.75"' in client.submit(path, {"answer.theta_new": "12.75", "hint": 0}).text
    clock.advance(days=2)
    refused = client.submit(path, {"answer.theta_new": "13.25"})
    assert (refused.status_code, 'value="13.25"' in refused.text) == (409, True)


def test_the_newest_typing_stands_whichever_arrives_first(pupil, visit):
    exercise = pupil.resume(family="stability-bound")
    client, path = visit(pupil.actor), f"/practice/items/{exercise.id}"

    def shown_after(address, typed, sequence):
        client.submit(address, {"answer.kappa": typed, "sequence": sequence})
        return re.search(r'name="answer.kappa" value="(.*?)"', client.get(path).text)[1]

    assert shown_after(f"{path}/draft", "987", 2) == "987"
    assert shown_after(f"{path}/draft", "98", 1) == "987"
    assert pupil.seen(exercise.id).outcome is None
    assert shown_after(path, "9876", 4) == "9876"
    assert shown_after(f"{path}/draft", "987", 3) == "9876"
    assert 'data-verdict="incorrect"' in client.get(path).text
    assert shown_after(f"{path}/draft", "", 5) == ""


def test_typing_is_kept_as_practice_closes_and_only_from_its_student(room, clock, pupil, visit):
    exercise = pupil.resume(**STEP)
    path = f"/practice/items/{exercise.id}/draft"
    attempt = room.start(set_exam(room, clock, [MOMENTUM]), pupil.actor)
    assert visit(pupil.actor).submit(path, {"answer.theta_new": "12.75"}).status_code == 204
    assert visit(room.student()).submit(path, {"answer.theta_new": "0"}).status_code == 404
    finishing.finish(room.school, SERVER, attempt.id)
    assert pupil.seen(exercise.id).unchecked == {"theta_new": "12.75"}


def test_a_teacher_pages_back_through_a_students_items(room, pupil, visit):
    quiz = room.quiz([STEP], mastery_streak=20)
    pupil.get_right(11, **goal(quiz))
    client, path = visit(room.teacher), f"/quizzes/{quiz.id}/mastery/{pupil.actor.student_id}"
    first = client.get(path).text
    older = client.get(re.search(r'href="([^"]+)">Older items', first)[1]).text
    assert (first.count("<article"), older.count("<article")) == (10, 1)
    assert "Older items" not in older


def test_a_teacher_finds_students_by_name_section_and_status(room, visit):
    ana = Pupil(room, room.student(name="Ana Ríos", section="A"))
    room.student(name="Ben Ode", section="B")
    quiz, teacher = room.quiz([STEP], mastery_streak=2), visit(room.teacher)
    ana.get_right(1, **goal(quiz))
    mastery, practice = f"/quizzes/{quiz.id}/mastery", f"/courses/{room.course_id}/practice"
    for address in (f"{mastery}?status=working", f"{mastery}?q=rios", f"{practice}?section=A"):
        page = teacher.get(address).text
        assert ("Ana Ríos" in page, "Ben Ode" in page) == (True, False)
