"""Each rule of a fair draw, on a family small enough to know every outcome."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.marking import mark
from problems.authoring import Family, Parameter, as_term, cases, from_formula, sqrt
from problems.catalogue import family
from problems.drawing import draw
from problems.errors import FamilyError, ParameterError, UnfairDraw
from problems.options import DrawOptions
from problems.precision import precision_sentence
from problems.tolerance import DEFAULT, EXACT, Tolerance

X = Parameter("x", "x", "A number")


def toy(pool, ask, **settings):
    def solve(sheet):
        x = sheet.given(X, pool)
        sheet.prompt(f"${x:eq}$")
        ask(sheet, x)

    return Family("toy", "Toy", "adam", "", solve, **settings)


def drawn(toy_family):
    return {draw(toy_family, seed).params["x"] for seed in range(40)}


def test_a_mistake_that_earns_the_marks_is_drawn_again():
    def ask(sheet, x):
        sheet.ask("y", "y", x**2, "Square").mistake("doubled", 2 * x, "doubled it")

    assert drawn(toy([2, 2.005, 3, 4], ask)) == {"3", "4"}


def test_neither_zero_nor_the_old_value_may_pass():
    def ask(sheet, x):
        sheet.ask("y", "y", x**2 - 2, "Step", old=x)
        sheet.ask("z", "z", x - 3, "Shift")

    assert drawn(toy([2, 3, 4], ask)) == {"4"}


def test_mistakes_must_be_told_apart():
    def ask(sheet, x):
        y = sheet.ask("y", "y", 10 * x, "Scale")
        y.mistake("squared", x**2, "squared it").mistake("tripled", 3 * x, "tripled it")

    assert drawn(toy([3, 3.01, 4], ask)) == {"4"}


def test_reused_rounded_answers_must_pass():
    def ask(sheet, x):
        y = sheet.ask("y", "y", 1 / x, "Invert")
        sheet.ask("z", "z", y - 0.33, "Subtract")

    assert drawn(toy([2, 3, 4], ask)) == {"2", "4"}
    pinned = draw(toy([2], ask), 0, DrawOptions({"x": "3"}))
    assert "at least 5 significant figures" in precision_sentence(pinned.part("y"), DEFAULT)


def test_a_derived_parameter_must_suit_a_hand_calculation():
    def solve(sheet):
        x = sheet.given(X, 1 / sheet.random([3, 4, 7]))
        sheet.prompt(f"${x:eq}$")
        sheet.ask("y", "y", x + 1, "Add")

    assert drawn(Family("toy", "Toy", "adam", "", solve)) == {"0.25"}


def test_an_updated_parameter_is_held_to_its_step():
    pins = {"theta": "2", "m": "0.5", "v": "0.04", "g": "-3", "beta1": "0.9", "beta2": "0.99"}
    item = draw(family("adam-step"), 0, DrawOptions(pins | {"eta": "0.1", "t": "3"}))
    part = item.part("theta_new")
    assert [mark(item, part, typed).verdict for typed in ("1.974", "1.97")] == [
        "correct",
        "incorrect",
    ]
    assert "at least 4 significant figures" in precision_sentence(part, DEFAULT)


def test_a_case_is_kept_by_dropping_and_merging_its_mistakes():
    def ask(sheet, x):
        t = sheet.case["t"]
        y = sheet.ask("y", "y", x**t, "Power")
        y.mistake("multiplied", x * t, "multiplied")
        y.mistake("undefined", x / (t - 1), "divided by t − 1")
        y.mistake("one-more", x ** (t + 1), "added 1 to t").mistake("squared", x * x, "squared x")

    powers = toy([5, 7], ask, cases=cases(t=[1, 4]))
    listed = {
        tuple((m.id, m.message) for m in draw(powers, seed).part("y").mistakes)
        for seed in range(20)
    }
    assert sorted(map(len, listed)) == [1, 4]
    assert (("one-more", "You would get this if you added 1 to t, or if you squared x."),) in listed


def test_a_tolerance_that_no_numbers_suit_is_refused():
    options = DrawOptions(tolerance=Tolerance.of("absolute", 1000))
    with pytest.raises(UnfairDraw, match="at this tolerance: 0 earns the marks for eta_max"):
        draw(family("stability-bound"), 0, options)


def test_an_exact_key_keeps_its_root():
    item = draw(
        toy([10], lambda s, x: s.ask("y", "y", 3 / sqrt(x), "Root")),
        0,
        DrawOptions(tolerance=EXACT),
    )
    assert item.part("y").key == "3*sqrt(10)/10"
    assert mark(item, item.part("y"), "3/sqrt(10)").verdict == "correct"


def test_exact_marking_of_nested_roots_is_refused():
    with pytest.raises(UnfairDraw, match="w has no exact form"):
        draw(family("rmsprop-trace"), 0, DrawOptions(tolerance=EXACT))


def test_a_mistake_on_a_hidden_step_is_diagnosed_and_followed_through():
    item = draw(family("stability-bound"), 0, DrawOptions({"a": "3,27"}))
    assert mark(item, item.part("eta_max"), "2/27").mistake == "coefficient-as-curvature"
    table = draw(family("stability-bound"), 0, DrawOptions({"a": "3,27"}, steps=True))
    assert mark(table, table.part("eta_max"), "2/27", {"lambda_max": "27"}).follow_through
    assert table.part("kappa").follows_mistakes_only


def test_steps_fill_a_table_or_leave_the_final_answer_alone():
    def parts(steps):
        return draw(family("momentum-trace"), 0, DrawOptions({"steps": "2"}, steps=steps)).parts

    cells = [part.cell for part in parts(True) if part.cell]
    assert len(set(cells)) == 6 and {row for row, _ in cells} == {"Step 1", "Step 2"}
    assert not any(part.cell for part in parts(None))
    final = draw(family("adam-step"), 0, DrawOptions(steps=False))
    assert [part.id for part in final.parts] == ["theta_new"]
    assert len(final.parts[0].mistakes) >= 5


@pytest.mark.parametrize(
    "formula", [("^", "9", ("^", "9", "x")), ("/", "1", ("-", "x", "x")), "1e999"]
)
def test_a_formula_without_a_value_is_refused(formula):
    def ask(sheet, x):
        sheet.ask("y", "y", from_formula(formula, {"x": x}), "Work")

    with pytest.raises(ParameterError, match="y is undefined, or too large"):
        draw(toy([9], ask), 0)


def test_a_huge_power_of_a_number_near_one_is_approximated():
    item = draw(toy([1e9], lambda s, x: s.ask("y", "y", (1 + 1 / x) ** x, "Limit")), 0)
    assert item.part("y").key == "2.7182818271"


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda sheet, x: bool(x > 1), "cannot decide an `if`"),
        (lambda sheet, x: sheet.say("Nothing"), "must ask something"),
        (lambda sheet, x: sheet.ask("y", "y", x, "").mistake("m", as_term(1)), "needs a summary"),
        (lambda sheet, x: [sheet.ask("y", "y", x, "") for _ in "12"], "both called y"),
    ],
)
def test_an_authors_slip_is_named(ask, cause):
    with pytest.raises(FamilyError, match=cause):
        draw(toy([1], ask), 0)


def test_threads_draw_the_same_items():
    options = DrawOptions(tolerance=Tolerance.of("relative", "0.0049"))  # so that none is cached
    with ThreadPoolExecutor(4) as pool:
        items = list(pool.map(lambda seed: draw(family("adam-step"), seed, options), range(24)))
    assert items == [draw(family("adam-step"), seed, options) for seed in range(24)]
