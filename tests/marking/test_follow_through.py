import msgspec
import pytest

from grader.marking import mark
from problems.item import Item, Part
from tests.marking.items import item_of, mistake, number

# v' = 0.5·7 + 3 = 6.5; step = 0.4·v' = 2.6; θ' = 9 − step = 6.4
ITEM = item_of(
    number("v", "13/2", mistakes=(mistake("tiny", "1/3"),)),
    number("step", "13/5", follow=(("*", "0.4", "v[0]"),)),
    number(
        "theta",
        "32/5",
        follow=(("-", "9", "step[0]"),),
        mistakes=(mistake("added", "58/5", follow=(("+", "9", "step[0]"),)),),
    ),
    given=("0.5", "7", "3", "0.4", "9"),
)


def outcome(part_id, typed, earlier, item=ITEM):
    marked = mark(item, item.part(part_id), typed, earlier)
    assert marked.verdict != "invalid"
    return "follows" if marked.follow_through else marked.mistake or marked.verdict


@pytest.mark.parametrize(
    ("v", "step", "expected"),
    [
        ("5", "2", "follows"),
        ("v = 5,5", "2.21", "follows"),
        ("-6.5", "-2.6", "follows"),
        ("65", "26", "follows"),
        ("0.65", "0.26", "follows"),
        ("1/3", "0.1333", "follows"),
        ("0.33", "0.132", "follows"),
        ("0.33", "0.1333", "follows"),
        ("5", "2.6", "correct"),
        ("5", "2.1", "incorrect"),
        ("65.1", "26.04", "incorrect"),
        ("0.6", "0.24", "incorrect"),
        ("0", "0", "incorrect"),
        ("2.5", "1", "incorrect"),
        ("2.505", "1", "incorrect"),
        ("7.5", "3", "incorrect"),
        ("five", "2", "incorrect"),
    ],
)
def test_a_slip_costs_once_within_the_guards(v, step, expected):
    assert outcome("step", step, {"v": v}) == expected


def test_it_says_why():
    assert "your earlier answer" in mark(ITEM, ITEM.part("step"), "2", {"v": "5"}).message
    assert "cannot earn" in mark(ITEM, ITEM.part("step"), "40", {"v": "100"}).message


def test_it_can_be_switched_off():
    assert outcome("step", "2", None) == "incorrect"


def test_a_skipped_step_is_worked_out_from_the_answers_before_it():
    assert outcome("theta", "6.8", {"v": "5.5"}) == "follows"
    assert outcome("theta", "6.8", {"v": "5.5", "step": " "}) == "follows"
    assert outcome("theta", "-31", {"v": "100"}) == "incorrect"


def test_an_answered_step_is_used_as_it_was_typed():
    assert outcome("theta", "6.8", {"v": "5.5", "step": "2.6"}) == "incorrect"
    assert outcome("theta", "5", {"v": "5.5", "step": "4"}) == "follows"


def test_a_listed_mistake_is_followed_down_a_chain_however_far_from_the_key():
    assert outcome("theta", "8.87", {"v": "1/3", "step": "0.133"}) == "follows"
    assert outcome("theta", "8.87", {"v": "6.5", "step": "0.133"}) == "incorrect"


def test_a_second_mistake_is_diagnosed_on_the_students_own_numbers():
    assert outcome("theta", "11.2", {"v": "5.5", "step": "2.2"}) == "added"
    assert outcome("theta", "11.6", {"v": "5.5", "step": "2.2"}) == "added"


def test_a_followed_answer_can_be_too_coarse():
    assert "too coarsely" in mark(ITEM, ITEM.part("step"), "1.7", {"v": "4.3"}).message


def test_an_accepted_rounded_answer_can_be_reused():
    item = item_of(number("a", "0.9876"), number("b", "0.0124", follow=(("-", "1", "a[0]"),)))
    marked = mark(item, item.part("b"), "0.012", {"a": "0.988"})
    assert (marked.verdict, marked.follow_through) == ("correct", True)
    assert "rounded earlier answer" in marked.message


def test_a_ratio_follows_listed_mistakes_alone():
    item = item_of(
        number("c1", "0.19", mistakes=(mistake("power-alone", "0.81"),)),
        number("c2", "0.02"),
        number("ratio", "9.5", follow=(("/", "c1[0]", "c2[0]"),), follows_mistakes_only=True),
    )
    assert outcome("ratio", "40.5", {"c1": "0.81", "c2": "0.02"}, item) == "follows"
    assert outcome("ratio", "40.5", {"c1": "0.81"}, item) == "follows"
    assert outcome("ratio", "20", {"c1": "0.4", "c2": "0.02"}, item) == "incorrect"
    assert outcome("ratio", "27", {"c1": "0.81", "c2": "0.03"}, item) == "incorrect"
    assert outcome("ratio", "5", {"c1": "0.81", "c2": "0"}, item) == "incorrect"


def test_a_vector_follows_entry_by_entry():
    doubled = (("*", "2", "v[0]"), ("*", "2", "v[1]"))
    item = item_of(
        Part(id="v", kind="vector", value=("3", "4")),
        Part(id="w", kind="vector", value=("6", "8"), follow=doubled),
    )
    assert outcome("w", "(6, 10)", {"v": "(3, 5)"}, item) == "follows"
    assert outcome("w", "(7, 10)", {"v": "(3, 5)"}, item) == "incorrect"
    assert outcome("w", "(6, 100)", {"v": "(3, 50)"}, item) == "incorrect"


def test_it_works_on_an_item_read_back_from_json():
    stored = msgspec.json.decode(msgspec.json.encode(ITEM), type=Item)
    assert outcome("theta", "6.8", {"v": "5.5"}, stored) == "follows"
