from fractions import Fraction

import pytest

from grader.marking import parse_formula
from problems.formula import evaluate
from problems.item import Part
from problems.notation import constant_latex, exact_text, latex, typed
from problems.precision import precision_sentence
from problems.tolerance import Tolerance

FORMULAS = [
    (("+", ("*", "0.5", "4"), "-1"), r"0.5 \cdot 4 + (-1)"),
    (("-", "-5", ("*", "0.5", "-2")), r"-5 - 0.5 \cdot (-2)"),
    (("-", "1", ("-", "2", "3")), "1 - (2 - 3)"),
    (("^", "-3", "2"), "(-3)^{2}"),
    (("neg", ("^", "3", "2")), "-3^{2}"),
    (("^", "1/3", "2"), r"\left(\frac{1}{3}\right)^{2}"),
    (("^", "3e-9", "2"), r"(3 \times 10^{-9})^{2}"),
    (("^", ("^", "2", "3"), "2"), "(2^{3})^{2}"),
    (("*", "2", "1/3"), r"2 \cdot \frac{1}{3}"),
    (("/", "1", ("*", "2", ("sqrt", "4"))), r"\frac{1}{2 \sqrt{4}}"),
    (("/", "1", "1/3"), r"1 \div \frac{1}{3}"),
]


@pytest.mark.parametrize(("formula", "written"), FORMULAS)
def test_a_formula_is_written_in_order_with_negatives_bracketed(formula, written):
    assert latex(formula, constant_latex) == written


@pytest.mark.parametrize("formula", [formula for formula, _ in FORMULAS])
def test_typed_text_reads_back_as_the_same_value(formula):
    assert evaluate(parse_formula(typed(formula), []), {}) == evaluate(formula, {})


@pytest.mark.parametrize("text", ["0", "-4.8", "1200", "1/27", "0.000001", "4e-9"])
def test_a_number_is_written_exactly(text):
    assert exact_text(Fraction(text)) == text


@pytest.mark.parametrize(
    ("mode", "amount", "start", "wanted"),
    [
        ("relative", "0.005", (), "3 significant figures"),
        ("relative", "0.001", (), "4 significant figures"),
        ("relative", "0.005", ("2",), "4 significant figures"),
        ("significant", "2", (), "2 significant figures"),
        ("decimals", "1", (), "1 decimal place"),
        ("decimals", "1", ("2",), "3 decimal places"),
        ("absolute", "0.002", (), "3 decimal places"),
        ("absolute", "5", (), "nearest whole number"),
        ("exact", None, (), "exactly. Fractions"),
    ],
)
def test_the_precision_asked_follows_the_tolerance(mode, amount, start, wanted):
    part = Part(id="x", kind="number", value=("1.9735",), start=start)
    assert wanted in precision_sentence(part, Tolerance.of(mode, amount))
