import pytest

from grader.marking import check


def marked(typed):
    return check("number", "1", typed)


def test_length():
    assert marked("1." + "0" * 498).verdict == "correct"
    for kind in ("number", "vector", "expression", "choice", "select"):
        assert "500 characters" in check(kind, "1", "1." + "0" * 499).message


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("(", ")"),
        ("sqrt(", ")"),
        ("-(", ")"),
        ("1^(", ")"),
        ("1^", ""),
        ("√", ""),
        ("|", "|"),
        ("+", ""),
    ],
)
def test_depth(before, after):
    assert marked(before * 32 + "1" + after * 32).verdict == "correct"
    assert "32 levels" in marked(before * 33 + "1" + after * 33).message


@pytest.mark.parametrize(
    "typed",
    ["1" + "+0" * 249, "1" + "/1" * 249, "1" + "-0+0" * 124, "1" + "*1/1" * 124, "(1)" * 166],
    ids=len,
)
def test_a_long_flat_answer_is_not_deep(typed):
    assert marked(typed).verdict == "correct"


@pytest.mark.parametrize(
    "typed",
    [
        "9^9^9",
        "0.1^9^9",
        "1e999999",
        "1e-999999",
        "1e" + "9" * 490,
        "9" * 400,
        "1e3000*1e3000",
        "((((9^99)^99)^99)^99)",
        "2^(10^3000)",
        "exp(1e5)",
        "sqrt(2)^1e9",
        "9⁹⁹⁹⁹⁹",
    ],
    ids=lambda typed: typed[:24],
)
def test_a_value_too_large_to_compute(typed):
    assert "too large" in marked(typed).message


@pytest.mark.parametrize(
    "typed",
    ["10^400/10^400", "1-0.5^10000", "1^(10^300)", "(-1)^(10^9)", "0.999^10000*(1/0.999)^10000"],
)
def test_large_working_with_a_small_result_is_fine(typed):
    assert marked(typed).verdict == "correct"


def test_a_tiny_key_is_within_pythons_limit_on_printing_integers():
    tolerance = {"mode": "significant", "amount": 3}
    assert check("number", "1.234e-3400", "1.23e-3400", tolerance=tolerance).verdict == "correct"
    assert "too coarsely" in check("number", "1.234e-3400", "1e-3400", tolerance=tolerance).message
