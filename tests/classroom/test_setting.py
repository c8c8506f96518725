from collections import Counter

import pytest
from pydantic import ValidationError

from grader.classroom import items
from grader.classroom.disputes import history
from grader.classroom.errors import Refused
from grader.classroom.plans import Plan
from grader.classroom.quizzes import get as get_quiz
from tests.support.quizzing import BOUND, ESSAY, edit, sit, stored_score
from tests.support.service import MOMENTUM


def test_a_group_gives_each_student_k_of_its_items():
    pool = [{"id": name, "family": "any", "group": "A"} for name in "abc"]
    plan = Plan(title="Quiz", items=[{"id": "z", "family": "any"}, *pool], picks={"A": 2})
    shares = Counter("".join(e.id for e in items.choose_entries(plan)) for _ in range(200))
    assert set(shares) == {"zab", "zac", "zbc"}
    assert plan.max_score == 3


def test_items_sent_without_ids_keep_the_ones_they_had(room):
    quiz = room.quiz([MOMENTUM, BOUND])
    edit(room, quiz, items=[ESSAY, BOUND, MOMENTUM | {"points": 2}])
    after = get_quiz(room.school, room.teacher, quiz.id).plan.items
    assert [entry.id for entry in after[:0:-1]] == [entry.id for entry in quiz.plan.items]


def test_the_log_says_what_an_edit_changed(room, clock):
    quiz = room.quiz([MOMENTUM, BOUND], room_code="owl")
    changed = [MOMENTUM | {"points": 2}, ESSAY]
    edit(room, quiz, items=changed, try_cost=0.1, closes_at=clock.later(days=1), room_code="fox")
    [event] = history.newest_first(room.school, room.teacher, quiz.id, 0, 1)
    assert event.summary == (
        "Changed the quiz: try cost from 0% to 10%; closing time from none to Tue 2 Mar 2027, "
        "09:00 UTC; the room code; item 1: points from 1 to 2; added item 2 (written); "
        "removed an item (stability-bound)."
    )


def test_changing_which_attempt_counts_applies_at_once(room):
    quiz, student = room.quiz(attempts=2), room.student()
    sit(room, quiz, student, v_new="1")
    last = sit(room, quiz, student)
    edit(room, quiz, counting="mean")
    assert stored_score(room, last) == (0.25, 1)


def test_a_quiz_does_not_turn_into_mastery_homework(room):
    with pytest.raises(Refused, match="mastery"):
        edit(room, room.quiz([{"family": "adam-step"}]), mastery_streak=3)


@pytest.mark.parametrize("unsuitable", [{"items": [ESSAY]}, {"time_limit_s": 60}])
def test_mastery_homework_refuses_rules_that_it_would_ignore(unsuitable):
    with pytest.raises(ValidationError, match="Mastery homework"):
        Plan(**{"title": "Quiz", "items": [BOUND], "mastery_streak": 3} | unsuitable)
