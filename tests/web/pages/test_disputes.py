import re
from html import unescape

import pytest

from grader.classroom import finishing
from grader.classroom.access import SERVER
from problems import catalogue
from tests.support.forms import Form
from tests.support.quizzing import BOUND, ESSAY, assistant_in, sit, stored_score, type_in


@pytest.fixture
def client(room, visit):
    return visit(room.teacher)


def test_a_refused_override_comes_back_filled_in(room, client):
    attempt = sit(room, room.quiz([BOUND]), kappa="<b>")
    mark = {"part": "kappa", "points": "2", "reason": "Right on paper"}
    refused = client.submit(f"/attempts/{attempt.id}/record/1/override", mark)
    assert refused.status_code == 422
    assert 'value="Right on paper"' in refused.text and "<b>" not in refused.text
    client.submit(f"/attempts/{attempt.id}/record/1/override", mark | {"points": "1/2"})
    assert stored_score(room, attempt) == (0.5, 1)
    assert (
        "0.5 of 0.5 (was 0). Right on paper" in client.get(f"/quizzes/{attempt.quiz.id}/log").text
    )


def test_only_what_was_previewed_is_applied(room, client):
    quiz = room.quiz([BOUND | {"id": "b"}])
    attempt = sit(room, quiz, kappa="9.3")
    form = Form(client, client.get(f"/quizzes/{quiz.id}/regrade"))

    def previewed(reply):
        return unescape(re.search(r'name="previewed" value="([^"]*)"', reply.text)[1])

    seen = previewed(form.press({"item.b.tolerance": "relative", "item.b.tolerance.amount": "5"}))
    seen = previewed(form.press({"item.b.points": "4"}, previewed=seen))
    assert stored_score(room, attempt) == (0, 1)
    assert form.press(previewed=seen).status_code == 303
    assert stored_score(room, attempt) == (2, 4)


def test_an_assistant_works_through_the_written_answers(room, visit):
    quiz = room.quiz([ESSAY | {"id": "why"}])
    first, second = (sit(room, quiz, answer=text) for text in ("First words", "Second words"))
    client, path = visit(assistant_in(room)), f"/quizzes/{quiz.id}/written/why"
    page = client.get(path).text
    assert "First words" in page and "Because." in page
    assert client.submit(f"{path}?attempt={first.id}", {"points": "5"}).status_code == 422
    page = client.submit(
        f"{path}?attempt={first.id}", {"points": "2,5"}, follow_redirects=True
    ).text
    assert "Second words" in page
    page = client.submit(f"{path}?attempt={second.id}", {"quick": "4"}, follow_redirects=True).text
    assert "Every answer so far is marked" in page
    assert [stored_score(room, each)[0] for each in (first, second)] == [2.5, 4]


@pytest.mark.parametrize("backend", ["sqlite"])
def test_the_record_shows_every_family_right_unreadable_and_late(room, client, clock):
    quiz = room.quiz([{"family": name} for name in catalogue.families()])
    attempt = room.start(quiz, room.student())
    items = list(enumerate(room.items(attempt), start=1))
    for position, item in items:
        room.submit(attempt, position, **{part.id: "?" for part in item.parts})
        room.submit(attempt, position, **{part.id: part.key for part in item.parts})
    finishing.finish(room.school, SERVER, attempt.id)
    clock.advance(seconds=1)
    for position, item in items:
        type_in(room, attempt, position, **{item.parts[0].id: "late?"})
    page = client.get(f"/attempts/{attempt.id}/record").text
    assert page.count("Unreadable") == sum(len(item.parts) for _, item in items)
    assert page.count("A save that came too late") == len(items)
