import pytest

from grader.marking import Unreadable, read
from problems.item import Part, Variable
from tests.marking.items import number

NUMBER = number("x", "5")
VECTOR = Part(id="v", kind="vector", value=("1", "1"))
PERCENT = number("p", "5", form="percent")
EXPRESSION = Part(
    id="e", kind="expression", variables=(Variable("beta1", 0, 1), Variable("m_hat", 1, 2))
)


@pytest.mark.parametrize(
    ("part", "typed", "text", "latex"),
    [
        (NUMBER, "η = −.50", "-0.50", "-0.50"),
        (NUMBER, "1/27", "1/27 ≈ 0.037037", r"\frac{1}{27} \approx 0.037037"),
        (NUMBER, "3.7E-02", "3.7e-02", r"3.7 \times 10^{-2}"),
        (NUMBER, "3½", "3 + 1/2 = 3.5", r"3 + \frac{1}{2} = 3.5"),
        (NUMBER, "-2²", "-2^2 = -4", "-{2}^{2} = -4"),
        (NUMBER, "(-2)²", "(-2)^2 = 4", r"{\left(-2\right)}^{2} = 4"),
        (NUMBER, "2√2", "2 × sqrt(2) ≈ 2.82843", r"2 \times \sqrt{2} \approx 2.82843"),
        (NUMBER, "10^-9", "10^(-9) = 1e-9", r"{10}^{-9} = 1 \times 10^{-9}"),
        (NUMBER, "24.6%", "24.6/100 = 0.246", r"\frac{24.6}{100} = 0.246"),
        (PERCENT, "24.6%", "24.6%", r"24.6\%"),
        (PERCENT, "24.6", "24.6%", r"24.6\%"),
        (VECTOR, "2; 3,5", "(2, 3.5)", r"\left(2, 3.5\right)"),
        (
            EXPRESSION,
            "m̂/(1-β₁)",
            "m_hat/(1 - β1)",
            r"\frac{\hat{m}}{1 - \beta_{1}}",
        ),
    ],
)
def test_the_preview_shows_how_text_was_read(part, typed, text, latex):
    reading = read(part, typed)
    assert (reading.text, reading.latex) == (text, latex)


def test_values_come_as_floats():
    assert read(VECTOR, "[1/4 -2]").floats == (0.25, -2.0)


def test_unreadable_text_raises_the_students_message():
    with pytest.raises(Unreadable, match="thousands or decimals"):
        read(NUMBER, "1,000")
