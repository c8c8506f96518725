from fractions import Fraction

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.fuzz_parser import PIECES, exercise
from grader.marking import check, join_entries, mark, read
from grader.marking.agreement import stored
from grader.marking.diagnosis import diagnose, listed_suspects, vicinity
from grader.marking.display import as_latex, as_text
from grader.marking.numbers import read_number, read_vector
from grader.marking.numeric import mark_numbers
from problems.formula import Undefined, evaluate
from problems.tolerance import DEFAULT, EXACT, Tolerance
from tests.marking.items import item_of, mistake, number

# The deadline is far above any real time: it only turns a stall into a failure.
quick = settings(derandomize=True, database=None, max_examples=300, deadline=5000)

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
SCRIPTS = [str.maketrans("0123456789", digits) for digits in ("٠١٢٣٤٥٦٧٨٩", "０１２３４５６７８９")]

ratios = st.fractions(-(10**6), 10**6, max_denominator=10**4)
formulas = st.recursive(
    st.sampled_from(["0", "1", "2", "3", "0.5", "2.25", "10", "1e-3"]),
    lambda inner: (
        st.tuples(st.sampled_from("+-*/^"), inner, inner)
        | st.tuples(st.sampled_from(["neg", "sqrt", "abs", "exp", "ln", "floor", "ceil"]), inner)
    ),
    max_leaves=6,
)


@quick
@given(st.text(st.characters(), max_size=40))
def test_no_text_raises(text):
    exercise(text)


@settings(quick, max_examples=800)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_run_of_notation_raises(text):
    exercise(text)


@quick
@given(ratios)
def test_a_fraction_reads_back(value):
    top, bottom = value.as_integer_ratio()
    for typed in (
        f"{top}/{bottom}",
        f"η ≤ {top} ÷ {bottom}.".replace("-", "−"),
        rf"$\dfrac{{{top}}}{{{bottom}}}$",
        repr(value),
        *(f"{top}/{bottom}".translate(script) for script in SCRIPTS),
    ):
        assert check("number", str(value), typed, tolerance=EXACT).verdict == "correct", typed


@quick
@given(st.floats(1e-12, 1e12), st.sampled_from([1, -1]))
def test_three_significant_figures_pass_in_every_notation(size, sign):
    value = size * sign
    digits, exponent = f"{value:.2e}".split("e")
    for typed in (
        f"{value:.3g}",
        f"{digits} x 10^{int(exponent)}",
        f"{digits}×10{str(int(exponent)).translate(RAISED)}".replace(".", ","),
        rf"{digits}\cdot 10^{{{int(exponent)}}}",
        f"np.float64({value!r})",
        f"tensor({value:.4e}, grad_fn=<AddBackward0>)",
        f"{value:,.16f}",
        f"{value:,.16f}".translate(str.maketrans(",.", ".,")),
        f"{value * 100!r}%",
    ):
        assert check("number", str(Fraction(value)), typed).verdict == "correct", typed


@quick
@given(st.lists(ratios, min_size=2, max_size=4))
def test_a_vector_reads_back(values):
    floats = np.array(values, dtype=float)
    commas = [f"{entry:.10f}".replace(".", ",") for entry in floats]
    key = ", ".join(map(str, values))
    for typed in (
        str(floats),
        repr(floats),
        str(floats[:, None]),
        str(list(floats)),
        "; ".join(commas),
        join_entries(commas),
    ):
        assert check("vector", key, typed).verdict == "correct", typed


@quick
@given(formulas)
def test_a_preview_reads_back_as_the_same_value(formula):
    try:
        value = evaluate(formula, {})
    except Undefined:
        return
    if abs(value) < 10**300:
        assert read_number(as_text(formula)).value == value
        assert abs(read_number(as_latex(formula)).value - value) <= abs(value) / 10**40


@quick
@given(ratios, ratios, st.sampled_from([0, 1]), st.integers(-60, 60), st.integers(1, 6))
def test_the_shortcut_never_changes_an_outcome(key, slip, near, thousandths, digits):
    part = number("x", str(key), mistakes=(mistake("slip", str(slip)),))
    value = (key, slip)[near] * (1 + Fraction(thousandths, 1000))
    for typed in (str(value), f"({value})", f"{float(value):.{digits}g}"):
        exactly = mark_numbers(part, DEFAULT, stored(part.value), [read_number(typed)])
        assert mark(item_of(part), part, typed) == exactly


TOLERANCES = [
    DEFAULT,
    EXACT,
    Tolerance("relative", "0.3"),
    Tolerance("absolute", "2"),
    Tolerance("decimals", "0"),
    Tolerance("significant", "1"),
]


@quick
@given(ratios, ratios, st.sampled_from(TOLERANCES), st.booleans())
def test_a_mistake_that_would_match_is_never_ruled_out_as_far_off(key, slip, tolerance, moved):
    part = number("x", str(key), mistakes=(mistake("slip", str(slip)),), start=("1",) * moved)
    everyone = [(part.mistakes[0], (slip,))]
    margins = tolerance.margin(slip), *part.margins(tolerance, (key,))
    edges = [str(slip + sign * margin) for margin in margins for sign in (1, -1)]
    for typed in (*edges, *(f"{float(slip):.{digits}g}" for digits in (1, 2, 3))):
        answer = [read_number(typed)]
        if diagnose(part, tolerance, answer, everyone, coarse=False):
            assert listed_suspects(part, vicinity(part, tolerance, answer)) == everyone, typed


@quick
@given(
    st.lists(ratios.map(str) | st.floats(-1e9, 1e9, width=32).map(repr), min_size=2, max_size=4),
    st.sampled_from([", ", "; "]),
    st.sampled_from(["{}", "({})", "[{}]"]),
)
def test_a_plain_vector_is_read_as_the_parser_would(entries, separator, brackets):
    typed = brackets.format(separator.join(entries))
    assert read_vector(typed, None) == read_vector(f" {typed}", None)


@quick
@given(ratios, st.sampled_from(["0.5", "1/3", "2^-2", "7%"]))
def test_the_preview_does_not_depend_on_the_key(key, typed):
    assert read(number("x", str(key)), typed) == read(number("x", "1"), typed)
