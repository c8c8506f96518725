import pytest

from grader.marking import check, mark
from problems.tolerance import EXACT
from tests.marking.items import item_of, number

ROOT_TEN = "3.16227766016837933199889354443"


@pytest.mark.parametrize(
    ("mode", "amount", "key", "right", "wrong"),
    [
        ("relative", "1%", "-200", ["-198", "-202"], ["-197.99", "-202.0000000000000001"]),
        ("relative", "0.005", "1", ["1.005", "sqrt(1.005)^2"], ["1.005+1e-40"]),
        ("relative", "0", "1/3", ["2/6"], ["0.33333333333333333333"]),
        ("absolute", "0.01", "0", ["0.01", "-0.01"], ["0.0101"]),
        ("significant", "2", "0.1423", ["0.14", "0.1423", "0.142"], ["0.1", "0.15"]),
        ("significant", "3", "9.996", ["10.0", "9.996"], ["9.99"]),
        ("decimals", "2", "1/8", ["0.12", "0.13", "0.125"], ["0.1", "0.131"]),
        ("decimals", "0", "7/3", ["2", "2.3"], ["3"]),
        ("exact", None, "sqrt(10)", ["10/√10", "√2*√5"], ["3.1622776601683795"]),
        ("exact", None, "sqrt(8)/sqrt(18)", ["2/3"], ["0.667"]),
    ],
)
def test_each_mode(mode, amount, key, right, wrong):
    tolerance = {"mode": mode, "amount": amount}
    verdicts = [check("number", key, typed, tolerance=tolerance).verdict for typed in right + wrong]
    assert verdicts == ["correct"] * len(right) + ["incorrect"] * len(wrong)


def verdicts(part, answers, **fields):
    return [mark(item_of(part, **fields), part, typed).verdict for typed in answers]


def test_a_root_is_exact_against_a_key_stored_to_thirty_digits():
    answers = ["sqrt(10)", ROOT_TEN, "3.16227766016838", "sqrt(10.00000000000000000001)"]
    found = verdicts(number("x", ROOT_TEN), answers, tolerance=EXACT)
    assert found == ["correct", "correct", "incorrect", "incorrect"]


def test_an_updated_parameter_is_held_to_its_step():
    part = number("theta", "1.9735", start=("2",))
    assert verdicts(part, ["1.974", "1.97", "1.98"]) == ["correct", "incorrect", "incorrect"]


def test_a_count_is_exact():
    part = number("steps", "490", form="count")
    answers = ["490", "490.0", "ceil(489.2)", "491", "490.1"]
    assert verdicts(part, answers) == ["correct"] * 3 + ["incorrect"] * 2
    assert "whole number" in mark(item_of(part), part, "489.8").message


def test_a_percentage_is_taken_with_or_without_its_sign():
    part = number("progress", "24.6429", form="percent")
    right = ["24.6", "24,6 %", "123/5%", "0.246*100%", "100%-75.4%", "(100-75.4)%", "0.246 = 24.6%"]
    assert set(verdicts(part, right)) == {"correct"}
    assert set(verdicts(part, ["0.246", "0.246%", "2460%"])) == {"incorrect"}
    assert "asks for a percentage" in mark(item_of(part), part, "0.246").message


def test_a_range_takes_any_value_inside_and_only_its_closed_ends():
    part = number("eta", "3/40", form="range", bounds=("1/20", "1/10"), closed=(True, False))
    assert set(verdicts(part, ["0.05", "0.0999999", "η = 1/12"])) == {"correct"}
    assert set(verdicts(part, ["0.1", "sqrt(0.1)^2", "0.04999"])) == {"incorrect"}
    assert verdicts(part, ["η < 0.1"]) == ["invalid"]
