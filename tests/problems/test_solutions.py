"""Worked solutions, hints and prompts, as a student reads them."""

import pytest

from grader.commands.plain_text import plain
from problems.catalogue import family
from problems.drawing import draw
from problems.options import DrawOptions
from tests.support.drawn import assignments, drawn, pinned


@pytest.mark.parametrize(
    ("family_id", "params", "line"),
    [
        ("optimal-rate", "a=7,48", "|1 − 1/55 · 96|) = 41/55 ≈ 0.745455"),
        ("convert-convention", "convention=unscaled target=averaged beta=0.7 eta=0.01 v=2",
         "= 0.02 ÷ (1/30) = 0.6"),
        ("momentum-trace", "convention=unscaled a=2,8 w0=3,8 eta=0.019 beta=0.8 steps=2",
         "≈ 100 · (3 − 2.37893)/3 ≈ 20.7024%"),
        ("steps-to-tolerance", "a=1,5 eta=0.15 shrink=0.001", "⌈19.3671⌉ = 20"),
    ],
)  # fmt: skip
def test_an_equals_sign_is_true_of_the_numbers_beside_it(family_id, params, line):
    assert line in plain(" ".join(pinned(family_id, **assignments(params)).solution))


def test_wrong_working_is_written_as_a_student_would_write_it():
    params = "source=rmsprop-equality mistake=decay-swapped g=15,30 e0=100,10 beta2=0.9"
    prompt = plain(pinned("find-the-error", **assignments(params)).prompt)
    assert "(1 − 0.9) · 100 + 0.9 · 225" in prompt


@pytest.mark.parametrize("family_id", ["gd-trace", "momentum-trace"])
def test_a_pinned_rate_gets_a_loss_on_which_descent_converges(family_id):
    for _, p, _ in drawn(family_id, eta="0.1"):
        assert 2 * p["a"].max() * p["eta"] < 2


@pytest.mark.parametrize(("steps", "telling"), [(None, "0.92"), (False, "27.6")])
def test_no_hint_shows_a_value_that_the_answer_can_be_read_from(steps, telling):
    options = DrawOptions(assignments("a=4,8 eta=0.12 shrink=0.1"), steps=steps)
    item = draw(family("steps-to-tolerance"), 0, options)
    assert telling in " ".join(item.solution)
    assert telling not in " ".join(item.hints)
