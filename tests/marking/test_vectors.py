import pytest

from grader.marking import check, join_entries, split_entries

KEY = "(2, -7/2)"

FORMS = [
    "2, -3.5", "2,-3.5", "{2, -3.5}", "⟨2, −3½⟩", "<2,-3.5>", "θ=<2, -3.5>", "（２，－３．５）",
    "(2; -3,5)", "2,0; -3,5", "(2;-3.5)", "(2,000; -3,500)", "(4*0,5; -7*0,5)", "(2, -3.5).",
    "(2, -3.5,)", "[2, -3.5];", "(2, -3.5)ᵀ", "[2, -3.5]^T", r"(2, -3.5)^\top", "[2 -3.5]'",
    "[ 2.  -3.5]", "[2.e+00 -3.5e+00]", "[[ 2. ]\n [-3.5]]", "[[2, -3.5]]", "[[2], [-3.5]]",
    "[2; -3.5]", "2\t-3.5", "[3 - 1 -7/2]", "[sqrt(4) -3.5]", "array([ 2. , -3.5], dtype=float32)",
    "np.array([2, -3.5])", "tensor([ 2.0000, -3.5000], grad_fn=<SubBackward0>)",
    "tensor([ 2.0000, -3.5000], device='cuda:0',\n       dtype=torch.float64, requires_grad=True)",
    "Parameter containing:\ntensor([ 2.0000, -3.5000], requires_grad=True)",
    "[tensor(2.), tensor(-3.5000, grad_fn=<AddBackward0>)]", "Matrix([[2], [-7/2]])",
    "tf.Tensor([ 2.  -3.5], shape=(2,), dtype=float32)", "(Fraction(2, 1), Fraction(-7, 2))",
    r"\begin{pmatrix} 2 \\ -\frac{7}{2} \end{pmatrix}", r"\begin{bmatrix}2 & -3{,}5\\\end{bmatrix}",
    r"\langle 2,\; -3.5 \rangle", r"\boldsymbol{\theta}' = \left[2,\ -3.5\right]",
    "θ' = 2, -3.5", "w1 = 2, w2 = -3.5", "(w₁, w₂) = (2, -3.5)", "(4/2 = 2, ≈ -3.5)",
    "θ' = (3, -3) - 0.5(2, 1) = (2, -3.5)", "≈ (2; -3,5)", "(200%, -350%)", "(|-2|, -|3.5|)",
    "(2, -3.5) = θ'", "x = 2; y = -3,5",
    "(4/2; -3,5) = (2, -3.5)", "(1.999..., -3.5) = (2, -3.5)",
    r"\left[\begin{array}{c} 2 \\ -3.5 \end{array}\right]",
]  # fmt: skip


@pytest.mark.parametrize("typed", FORMS)
def test_forms(typed):
    marked = check("vector", KEY, typed, tolerance={"mode": "exact"})
    assert (marked.verdict, marked.identity) == ("correct", "2,-7/2"), marked.message


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2", "1 entry, and needs 2"),
        ("[2 - 3.5]", "1 entry"),
        ("(2, -3,5)", "semicolons"),
        ("2 -3,5", "separate entries or mark decimals"),
        ("(1,5 -2)", "separate entries or mark decimals"),
        ("(2, -3.5, 0)", "3 entries"),
        ("(, 2)", "Entry 1 is empty"),
        ("(2, 3 1/2)", "Entry 2: A whole number beside a fraction"),
        ("(2, -3.5; 1)", "more than one answer"),
        ("(2; 1,250.5)", "do not make one number"),
        ("(2, 1/0)", "Entry 2: This has a division by zero"),
        ("(2, -3.5), (1, 1)", "looks like a vector"),
        ("w2 = -3.5, w1 = 2", "out of order"),
        ("shallow = -3.5, steep = 2", "out of order"),
        ("w = 2, w = -3.5", "repeat"),
        ("θ < (2, -3.5)", "inequality"),
        ("(2, -3.5]", "bracket"),
        ("0.5*(4, -7)", "Work out each entry"),
        ("(3, -3) - (1, 0.5)", "Work out each entry"),
        ("", "Nothing was typed"),
    ],
)
def test_refusals(typed, cause):
    marked = check("vector", KEY, typed)
    assert marked.verdict == "invalid"
    assert cause in marked.message


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ("(1, 5, 3)", "Entry 2 is off."),
        ("(3, 2, 1)", "Entries 1 and 3 are off."),
        ("(0, 0, 0)", "Entries 1, 2 and 3 are off."),
    ],
)
def test_feedback_says_which_entries_are_off(typed, sentence):
    marked = check("vector", "(1, 2, 3)", typed)
    assert (marked.verdict, marked.message) == ("incorrect", f"Not correct. {sentence}")


@pytest.mark.parametrize(
    "box",
    [
        "4,8",
        "1,000",
        "12,500.5",
        "1.250,5",
        "4 8",
        "2 -3",
        "η < 3",
        "3.",
        "50%",
        "(4,8)",
        "1; 2",
        "(1",
    ],
)
def test_a_box_is_read_as_a_number_would_be(box):
    alone = check("number", "1", box)
    boxed = check("vector", "(1, 1)", join_entries([box, "0,5"]))
    assert boxed.verdict == alone.verdict
    assert boxed.identity == (alone.identity and f"{alone.identity},1/2")
    assert split_entries(join_entries([box, "0,5"]), 2) == [box, "0,5"]


@pytest.mark.parametrize("pasted", ["(2, -3.5)", "[2 -3.5]", "2, -3.5", "2,-3.5", "2; -3,5"])
def test_a_whole_vector_can_be_pasted_in_any_box(pasted):
    for boxes in ([pasted, ""], [" ", pasted]):
        assert check("vector", KEY, join_entries(boxes)).verdict == "correct"
    assert split_entries(pasted, 2) == ["2", "-3.5"]


@pytest.mark.parametrize("box", ["2,5", "2 -5", "2,500", "2,500.5", "2", "2*(1+0,5)", "2,5*(2)"])
def test_one_number_never_fills_two_boxes(box):
    typed = join_entries([box, ""])
    assert check("vector", "(2, 5)", typed).verdict == "invalid"
    assert split_entries(typed, 2) == [box, ""]


def test_plain_boxes_are_stored_as_a_plain_vector():
    assert join_entries([" 2", "-7/2 "]) == "(2, -7/2)"
    assert split_entries("(2, -7/2)", 2) == ["2", "-7/2"]


def test_blank_boxes_are_no_answer():
    assert join_entries(["", " "]) == ""
    assert split_entries("", 2) == ["", ""]


def test_text_that_does_not_split_is_kept():
    assert split_entries("(1, 2, 3)", 2) == ["(1, 2, 3)", ""]
