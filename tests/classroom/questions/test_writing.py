from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from grader.classroom.questions import compiling, trial
from grader.classroom.questions.definition import Faulty, OwnQuestion
from grader.classroom.questions.example import EXAMPLE
from grader.classroom.questions.values import read_values
from grader.marking import Unreadable, mark
from problems.drawing import draw
from problems.errors import ProblemError
from problems.options import DrawOptions
from tests.support import manual
from tests.support.practising import mistaken
from tests.support.questions import CHOICE, PINS, STEP, asking, question


def family(written):
    return compiling.compiled("own-1", trial.require_sound(written).question.stored)


def drawn(written, seed=0, **options):
    return draw(family(written), seed, DrawOptions(**options))


def faults(written):
    with pytest.raises(Faulty) as refused:
        trial.require_sound(written)
    return refused.value.faults


def with_part(**changes):
    return question(parts=[STEP["parts"][0] | changes, STEP["parts"][1]])


def with_options(*options, kind="choice", **changes):
    return question(CHOICE, parts=[{"kind": kind, "options": options}], **changes)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1 to 3", "1 2 3"),
        ("0.8 to 1", "0.8 0.9 1"),
        ("1.0 to 1.2", "1 1.1 1.2"),
        ("1e-3 to 3e-3", "0.001 0.002 0.003"),
        ("From –2 to −1, 5; 1/3,", "-2 -1 5 1/3"),
        ("0.1 to 0.24 by 0.05", "0.1 0.15 0.2"),
        ("2, 2, 1 to 2", "2 1"),
    ],
)
def test_values(text, values):
    assert read_values(text) == list(map(Fraction, values.split()))


@pytest.mark.parametrize(
    "text",
    [
        *("", "0,5", "1-5", "1..5", "1 2", "5 to 1", "1 to 5 by 0", "1/3 to 2", "9^9^9", "1e99"),
        *("1 to 1e9 by 1e-12", "1 to 1001", "1 to 600, 1001 to 1600"),
    ],
)
def test_values_that_are_unclear_or_too_many(text):
    with pytest.raises(Unreadable):
        read_values(text)


def test_everything_follows_from_the_formulas():
    item = drawn(question(explanation="It ends at {{w_new}}."), pinned=PINS)
    gradient, weight = item.parts
    assert item.prompt == r"The loss is $L = 2w^2$. Step from $w = 3$ with $\eta = 0.1$."
    assert (gradient.key, weight.key) == ("12", "1.8")
    assert (
        item.solution[0] == r"What is the gradient? $g = 2 a w$ ${} = 2 \cdot 2 \cdot 3$ ${} = 12$"
    )
    assert item.solution[-1] == "It ends at $1.8$."
    assert len(item.hints) == 2
    assert not any(key in hint for hint in item.hints for key in ("12", "1.8"))
    assert mark(item, gradient, "6").message.endswith("if you dropped the 2. Keep it.")
    assert mark(item, weight, "4.2").mistake == "added-the-step"
    assert mark(item, weight, "2.3", {"g": "7"}).follow_through


@pytest.mark.parametrize("written", [question(), EXAMPLE], ids=["step", "example"])
def test_every_draw_is_fair(written):
    accepted = family(written)
    items = [draw(accepted, seed) for seed in range(100)]
    assert len({item.prompt for item in items}) > 80
    for item in items:
        for part in item.parts:
            assert mark(item, part, part.key).verdict == "correct"
            for mistake in part.mistakes:
                assert mark(item, part, mistaken(item, mistake.id)[part.id]).mistake == mistake.id
        assert mark(item, item.parts[1], item.params["w"]).verdict == "incorrect"


def test_a_small_step_is_not_passed_by_copying_the_start():
    item = drawn(asking("x - 0.001/x"), pinned={"x": "2"})
    verdicts = [mark(item, item.parts[0], typed).verdict for typed in ("2", "1.9995")]
    assert verdicts == ["incorrect", "correct"]


def test_a_quiz_can_ask_fewer_parts_or_more_or_choices():
    def asked(written, **options):
        return [(part.id, part.kind) for part in drawn(written, **options).parts]

    assert asked(question(), steps=False) == asked(with_part(kind="step")) == [("w_new", "number")]
    assert asked(with_part(kind="step"), steps=True) == [("g", "number"), ("w_new", "number")]
    assert asked(question(), multiple_choice=("g",)) == [("g", "choice"), ("w_new", "number")]


def test_a_constant_key_is_not_its_own_hint():
    assert drawn(asking("42", variables=[])).hints == ()


@pytest.mark.parametrize(
    ("prompt", "x", "shown"),
    [
        ("Take {{x}} or {{ 2x }}.", "-3", "Take $-3$ or $-6$."),
        ("$y = {{x}}^2 - {{x}}$", "-3", "$y = (-3)^2 - (-3)$"),
        (r"$y = {{x}} + \eta {{x}}$", "-3", r"$y = -3 + \eta (-3)$"),
        ("$2{{x}} + {{x}}{{x}}$", "3", "$2(3) + 3(3)$"),
        (r"$$\frac{{x}}{{x}} + e^{{x}}$$", "12", r"$$\frac{12}{12} + e^{12}$$"),
        (r"$\frac{x}{2}$", "1/3", "$\\frac{x}{2}$\n\nUse $x = \\frac{1}{3}$."),
        (r"It costs \$5, and {{x}} more.", "3", r"It costs \$5, and $3$ more."),
    ],
)
def test_values_in_a_prompt(prompt, x, shown):
    assert drawn(asking("2x", x=x, prompt=prompt)).prompt == shown


def test_conditions_hold_in_every_draw():
    conditioned = family(asking("2x", conditions=["10 < x ≤ 14", "p1 != 24"]))
    assert {draw(conditioned, seed).params["x"] for seed in range(40)} == {"11", "13", "14"}


def test_a_choice_hides_its_answer_and_explains_a_wrong_one():
    items = [drawn(question(CHOICE), seed) for seed in range(12)]
    assert {item.parts[0].key for item in items} == set("abc")
    item, [part] = items[0], items[0].parts
    uphill = next(choice.id for choice in part.choices if choice.text == "Along the gradient")
    assert mark(item, part, uphill).message.endswith("That is uphill.")
    assert part.mistakes[0].summary == "chose “Along the gradient”"
    assert item.solution == ("That is downhill. Answer: **Against the gradient**",)
    assert item.pinned


def test_the_numbers_can_decide_which_options_are_right():
    options = {"text": "Big", "when": "x > 5"}, {"text": "Real", "right": True}, {"text": "Odd"}
    written = with_options(*options, kind="select", variables=[{"name": "x", "values": "2, 8"}])
    for x, right in (("2", {"Real"}), ("8", {"Big", "Real"})):
        [part] = drawn(written, pinned={"x": x}).parts
        assert {choice.text for choice in part.choices if choice.id in part.value} == right


@pytest.mark.parametrize(
    "texts",
    [
        ("{{2*x}}", "{{x^2}}", "{{x+3}}"),
        ("{{x-4}}", "-1", "$0$"),
        ("By {{x}}, then {{2*x}}", "By {{2*x-2}}, then 4", "By 3, then ${{x+3}}$"),
    ],
)
def test_no_draw_shows_two_options_alike(texts):
    options = [{"text": text, "right": text == texts[0]} for text in texts]
    made = family(with_options(*options, variables=[X]))
    for seed in range(40):
        assert len({each.text.replace("$", "") for each in draw(made, seed).parts[0].choices}) == 3


@pytest.mark.parametrize("text", ["{{$x$}}", "$y = {{x$}}"])
def test_braces_that_a_dollar_cuts_are_text_in_an_option(text):
    options = {"text": text, "right": True}, {"text": text.replace("x", "2*x")}
    [part] = drawn(with_options(*options)).parts
    assert text in [choice.text for choice in part.choices]


def test_pinned_numbers_cannot_give_the_right_option_a_twin():
    written = with_options({"text": "{{2*x}}", "right": True}, {"text": "{{x^2}}"}, variables=[X])
    with pytest.raises(ProblemError, match="look alike"):
        drawn(written, pinned={"x": "2"})


X = {"name": "x", "values": "1 to 9"}
RIGHT, WRONG = {"text": "Yes", "right": True}, {"text": "No"}
CHAIN = ["x*x*x*x*x*x*x*x", *(f"p{n}*p{n}*p{n}*p{n}*p{n}*p{n}" for n in range(1, 8))]


@pytest.mark.parametrize(
    ("written", "field", "words"),
    [
        (asking("x * 9^9^9"), "parts.0.formula", "too large"),
        (asking("x * 1e99999999999"), "parts.0.formula", "too large"),
        (asking("x * 1e300"), "parts.0.formula", "1e30"),
        (asking("x + 1/0"), "parts.0.formula", "division by zero"),
        (asking("(" * 40 + "x" + ")" * 40), "parts.0.formula", "nested"),
        (asking("x" + "-1" * 200), "parts.0.formula", "too long"),
        (asking(*CHAIN, x="1.000000001, 1"), "parts.3.formula", "too many times over"),
        (asking("x", prompt="{{x^x^x^x^x}}" * 120), "parts", "too much to work out"),
        (asking("x^x^x", x="100 to 1000"), "", "No draw is fair. p1 is undefined, too large"),
        (asking("x^x^x", x="1 to 1000"), "", "draws are fair"),
        (asking("exp(-x)", x="800 to 900"), "", "too small"),
        (asking("x + (1/x)^(x^x)", x="9 to 99"), "", "too small to compute"),
        (asking("__import__('os')"), "parts.0.formula", "not a name"),
        (asking("x < 3"), "parts.0.formula", "comparison"),
        (asking("p2", "x"), "parts.0.formula", "p2 has no value here"),
        (asking("p1 + x"), "parts.0.formula", "p1 has no value here"),
        (asking("x", conditions=["x"]), "conditions.0", "must compare"),
        (asking("x", conditions=["x < 0"]), "", "x < 0 does not hold"),
        (asking("x", prompt="{{y}}"), "prompt", "“y” is not a name"),
        (asking("x", variables=[X, X | {"name": "y"}]), "variables.1.name", "uses this variable"),
        (asking("x", variables=[X, X]), "variables.1.name", "in use"),
        (asking("x", variables=[X, X | {"name": "ln"}]), "variables.1.name", "function"),
        (asking("x", variables=[X | {"symbol": "p_{1}"}]), "parts.0.symbol", "this symbol"),
        (asking(), "parts", "a part to ask"),
        (
            question(parts=[STEP["parts"][0], {"name": "z", "question": "{{g}}?"}]),
            "parts.1.question",
            "key away",
        ),
        (with_part(mistakes=[{"formula": "a"}]), "parts.0.mistakes.0.summary", "student did"),
        (
            with_part(mistakes=[{"summary": "got {{a}}"}]),
            "parts.0.mistakes.0.summary",
            "plain text",
        ),
        (with_options(RIGHT), "parts.0.options", "two options"),
        (with_options(WRONG, {"text": "Or"}), "parts.0.options", "as right"),
        (with_options(RIGHT, WRONG, RIGHT | {"text": "Or"}), "parts.0.options", "Only one"),
        (with_options(RIGHT, WRONG, WRONG), "parts.0.options.2.text", "the same"),
    ],
)
def test_a_fault_is_named_at_its_field(written, field, words):
    assert words in faults(written)[field]


def test_the_trial_says_why_draws_are_unfair():
    mistakes = [
        {"formula": "x^2", "summary": "squared it"},
        {"formula": "x + x", "summary": "added it"},
        {"formula": "x*x", "summary": "multiplied it"},
        {"formula": "sqrt(-x)", "summary": "took a root"},
    ]
    part = {"name": "y", "question": "Twice?", "formula": "2x", "mistakes": mistakes}
    tried = trial.try_out(asking(x="2 to 30", parts=[part]))
    [rejection] = tried.survey.rejections
    assert rejection.reason == "A student who squared it earns the marks for y."
    assert rejection.example == {"x": 2}
    assert [each.removesuffix(", so it is not recognised.") for each in tried.warnings] == [
        "The mistake “added it” always gives the right answer",
        "The mistake “multiplied it” always gives the same as “squared it”",
        "The mistake “took a root” is always undefined, or too large",
    ]


formulas = st.recursive(
    st.sampled_from(["x", "x", "0", "2", "0.5", "300", "1e-8", "1e20"]),
    lambda inner: (
        st.builds("({}{}{})".format, inner, st.sampled_from("+-*/^"), inner)
        | st.builds("{}({})".format, st.sampled_from(["sqrt", "exp", "ln", "floor", "-"]), inner)
    ),
    max_leaves=6,
)


@settings(max_examples=40)
@given(formulas, formulas, st.sampled_from(["-5 to 5", "0.01 to 0.99", "1e-12, 3, 1e9"]))
@example("(x+1e-8)^46", "2", "1e-12, 3")
def test_whatever_is_accepted_can_be_drawn_and_answered(first, second, values):
    try:
        accepted = family(asking(first, f"p1 * {second}", x=values, prompt="{{x}}"))
    except Faulty:
        return
    for item in (draw(accepted, seed) for seed in range(4)):
        assert {mark(item, part, part.key).verdict for part in item.parts} == {"correct"}


def test_the_manuals_example():
    written = OwnQuestion.model_validate_json(manual.example("questions.md", "json"))
    assert [part.key for part in drawn(written, pinned=PINS).parts] == ["12", "1.8"]
