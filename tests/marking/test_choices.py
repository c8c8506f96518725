import pytest

from grader.marking import check, mark
from problems.item import Choice, Part
from tests.marking.items import item_of, mistake

CHOICES = tuple(Choice(name, name.upper()) for name in "abcd")
ONE = Part(id="p", kind="choice", value=("b",), choices=CHOICES, mistakes=(mistake("m", "c"),))
MANY = Part(
    id="p",
    kind="select",
    value=("a", "c"),
    choices=CHOICES,
    mistakes=(mistake("ticked", "b"), mistake("missed", "c")),
)


@pytest.mark.parametrize(
    ("part", "typed", "verdict", "found"),
    [
        (ONE, "b", "correct", None),
        (ONE, " B ", "correct", None),
        (ONE, "a", "incorrect", None),
        (ONE, "c", "incorrect", "m"),
        (ONE, "b,c", "invalid", None),
        (ONE, "e", "invalid", None),
        (ONE, "", "invalid", None),
        (MANY, "a,c", "correct", None),
        (MANY, "c, a, c,", "correct", None),
        (MANY, "a", "incorrect", "missed"),
        (MANY, "c", "incorrect", None),
        (MANY, "a,b,c,d", "incorrect", "ticked"),
        (MANY, "a,c,z", "invalid", None),
        (MANY, ",", "invalid", None),
    ],
)
def test_verdicts(part, typed, verdict, found):
    marked = mark(item_of(part), part, typed, {})
    assert (marked.verdict, marked.mistake) == (verdict, found)


def test_the_order_of_ticks_is_not_part_of_the_identity():
    assert mark(item_of(MANY), MANY, "d,a").identity == mark(item_of(MANY), MANY, "a, d").identity


def test_check_takes_any_id():
    assert check("choice", "too-large", "Too-Large").verdict == "correct"
    assert check("choice", "too-large", "same").verdict == "incorrect"
    assert check("select", "a,c", "c,a").verdict == "correct"
    assert check("select", "a,c", "a,b,c").verdict == "incorrect"
