import pytest

from grader.marking import check, mark, parse_formula
from problems.item import Part, Variable
from tests.marking.items import item_of, mistake, number


def marked(part, typed):
    return mark(item_of(part), part, typed)


BOUND = number("eta", "1/27", mistakes=(mistake("shallow", "1/3"), mistake("double", "2/27")))


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("1/3", "shallow"),
        ("0.333", "shallow"),
        ("0.33", "shallow"),
        ("3.3e-1", "shallow"),
        ("η < 0,074", "double"),
        ("0.3", None),
        ("0.330", None),
        ("0.34", None),
        ("-1/3", None),
    ],
)
def test_a_mistake_is_named_even_when_rounded(typed, found):
    result = marked(BOUND, typed)
    assert (result.verdict, result.mistake) == ("incorrect", found)
    assert result.message == (f"{found}." if found else "Not correct.")


def test_the_nearest_mistake_wins():
    part = number("x", "5", mistakes=(mistake("low", "1.000"), mistake("high", "1.004")))
    assert [marked(part, typed).mistake for typed in ("1.001", "1.003")] == ["low", "high"]


@pytest.mark.parametrize(
    ("key", "typed", "coarse"),
    [
        ("0.1423", "0.14", True),
        ("0.1423", "0.1", True),
        ("-0.1423", "−1.4e-1", True),
        ("1234", "1200", True),
        ("0.1423", "0.140", False),
        ("0.1423", "0.15", False),
        ("0.1423", "0", False),
        ("0.1423", "7/50", False),
        ("14", "10", False),
    ],
)
def test_coarse_rounding_is_named(key, typed, coarse):
    result = check("number", key, typed)
    assert result.verdict == "incorrect"
    assert ("rounded too coarsely" in result.message) == coarse
    assert ("3 significant figures" in result.message) == coarse


def test_a_coarse_right_answer_is_not_taken_for_a_nearby_mistake():
    part = number("x", "0.1423", mistakes=(mistake("near", "0.1404"),))
    assert marked(part, "0.14").mistake is None
    assert "rounded too coarsely" in marked(part, "0.14").message
    assert marked(part, "0.140").mistake == "near"


def test_a_mistake_typed_exactly_is_named_though_the_key_rounds_to_it():
    part = number("x", "2.4", mistakes=(mistake("history-dropped", "2"),))
    assert marked(part, "2").mistake == "history-dropped"


def test_a_mistake_that_barely_moves_is_given_the_keys_margin():
    part = number("w", "3.2", start=("4",), mistakes=(mistake("no-root", "3.996"),))
    assert [marked(part, typed).mistake for typed in ("3.99", "3.95")] == ["no-root", None]


def test_a_vector_must_match_a_mistake_in_every_entry():
    part = Part(id="v", kind="vector", value=("1", "2"), mistakes=(mistake("m", "1", "1/3"),))
    assert marked(part, "(1, 0.33)").message == "m. Entry 2 is off."
    assert marked(part, "(5, 0.33)").mistake is None


def test_a_count_matches_a_mistake_only_exactly():
    part = number("n", "490", form="count", mistakes=(mistake("floor", "489"),))
    assert [marked(part, typed).mistake for typed in ("489", "488")] == ["floor", None]


def test_a_ranges_width_is_not_a_mistakes_margin():
    part = number("x", "5", form="range", bounds=("1", "9"), mistakes=(mistake("edge", "9"),))
    assert [marked(part, typed).mistake for typed in ("9", "11")] == ["edge", None]


def test_an_expression_is_diagnosed_by_its_values():
    def formula(text):
        return parse_formula(text, ["eta"])

    part = Part(
        id="step",
        kind="expression",
        formula=formula("sqrt(10)*eta"),
        variables=(Variable("eta", 0.1, 1),),
        mistakes=(mistake("inverse", formula=formula("eta/sqrt(10)")),),
    )
    assert marked(part, "0.316η").mistake == "inverse"
    assert marked(part, "0.316").mistake is None
    assert marked(part, "3.16η").verdict == "correct"
