import re

import pytest

from tests.support.moodle import read_bank
from tests.support.questions import CHOICE, write
from tests.support.quizzing import BOUND, ESSAY
from tests.support.service import MOMENTUM


@pytest.fixture
def quiz(room):
    items = [
        BOUND | {"points": 3},
        MOMENTUM
        | {"multiple_choice": ["theta_new"], "tolerance": {"mode": "decimals", "amount": 3}},
        {"family": "gd-regime", "dropped": True},
        {"family": "momentum-step", "set": {"beta": "0.75"}},
        ESSAY,
    ]
    return room.quiz(items, "Week 1/2", tolerance={"mode": "relative", "amount": "1%"})


@pytest.mark.parametrize("door", ["browser", "rest"])
def test_a_quizs_bank_keeps_its_pins_tolerances_and_choices(quiz, room, visit, api, door):
    if door == "rest":
        reply = api.get(f"/api/v1/quizzes/{quiz.id}/bank?count=4")
    else:
        reply = visit(room.teacher).get(f"/quizzes/{quiz.id}/bank.xml?count=4")
    assert "week-1-2.xml" in reply.headers["Content-Disposition"]
    categories = bound, pinned, varied, essay = read_bank(reply.data)
    assert {each.path[2] for each in categories} == {"Week 1/2"}
    assert [len(each.questions) for each in categories] == [1, 1, 4, 1]
    assert {field.answers[0].text for field in bound.questions[0].fields} >= {"9:0.09"}
    assert "mark of 3" in bound.description
    velocity, theta = pinned.questions[0].fields
    assert velocity.answers[0].text == "1:0.0005"
    assert ["4.8" in answer.text for answer in theta.answers if answer.fraction] == [True]
    assert all(r"\beta = 0.75" in question.text for question in varied.questions)
    assert (essay.questions[0].kind, essay.questions[0].solution) == ("essay", "<p>Because.</p>")


def test_a_teachers_own_questions_are_exported(room, api):
    options = [{"text": "{{x}}", "right": True}, {"text": "None"}]
    in_options = {
        "variables": [{"name": "x", "values": "2 to 40"}],
        "parts": [{"kind": "choice", "options": options}],
    }
    written = [write(room), write(room, CHOICE), write(room, CHOICE, **in_options)]
    quiz = room.quiz([{"family": each.family.id} for each in written])
    steps, choice, varied = read_bank(api.get(f"/api/v1/quizzes/{quiz.id}/bank?count=3").data)
    assert [len(each.questions) for each in (steps, choice, varied)] == [3, 1, 3]
    for question in steps.questions:
        a, w = map(int, re.search(r"L = (\d+) ?w.*?w = (-?\d+)", question.text).groups())
        assert question.fields[0].typed(2 * a * w).fraction == 1
        assert "dropped the 2" in question.fields[0].typed(a * w).feedback
    said = {answer.text: answer.feedback for answer in choice.questions[0].fields[0].answers}
    assert "That is uphill." in said["Along the gradient"]


def test_what_changes_is_said_before_the_download(quiz, room, visit, api):
    page = visit(room.teacher).get(f"/quizzes/{quiz.id}/bank").text
    listed = api.get(f"/api/v1/quizzes/{quiz.id}/bank?format=json").json["items"]
    assert [each["variants"] for each in listed] == [1, 1, 20, 1]
    assert "Only 1 different variant" in page and "is an essay question" in page


@pytest.mark.parametrize(("count", "cause"), [("0", "1"), ("many", "many"), ("501", "at most 500")])
def test_a_count_past_the_limits_is_refused(quiz, room, visit, api, count, cause):
    reply = visit(room.teacher).get(f"/quizzes/{quiz.id}/bank.xml?count={count}")
    assert reply.status_code == 422 and f'value="{count}"' in reply.text
    assert cause in reply.text.partition('class="field-error"')[2].partition("</p>")[0]
    assert api.get(f"/api/v1/quizzes/{quiz.id}/bank?count={count}").status_code == 422
