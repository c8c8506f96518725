"""Each form of a number, with the exact value that it is read as or the reason it is refused."""

import pytest

from grader.marking import check

EXACT = {"mode": "exact"}

FORMS = {
    "37/1000": [
        ".037", "+.037", "0.0370", "00.037", "3.7e-2", "3.7E-02", "37.e-3", "3.7 e-2", "3.7e -2",
        "3.7×10^-2", "3.7 x 10⁻²", "3.7X10^(-2)", "3.7*10**-2", "3.7·10⁻²", "3.7 ⋅ 10^{-2}",
        "3.7×10^⁻²", "3.7×10¯²", "3.7e−2", "37·10^-3", "3,7×10⁻²", "0,037", "0{,}037",
        "٠٫٠٣٧", "०.०३७", "０．０３７", "𝟎.𝟎𝟑𝟕", "０。０３７", "\u200b0.0\u200b37\ufeff",
        "\u00a00.037\u2009", "\t0.037\r\n", "\u202a0.037\u202c", "0.037.", "3.7%", "3,7 %",
        "3.7％", r"3.7\%", r"$3.7 \times 10^{-2}$.", r"\(0.037\)", r"\[ 0.037 \]", "$$0.037$$",
        r"\boxed{0.037}", r"\mathbf{0.037}", r"3.7\,\cdot\,10^{-2}", "(0,037)", "[0.037]",
        "np.float32(0.037)", "numpy.float64(3.7e-02)", "float(0.037)", "Decimal('0.037')",
        "array(0.037)", "array([0.037])", "tensor(0.0370, grad_fn=<MulBackward0>)",
        "tensor(0.0370, device='cuda:0', dtype=torch.float64)", "Array(0.037, dtype=float32)",
        "tensor([0.0370], requires_grad=True)", "torch.tensor(0.037).item()",
        "tf.Tensor(0.037, shape=(), dtype=float32)", "Out[3]: 0.037", "Fraction(37, 1000)",
        "3.7ᴇ-2", "0.0370 (3 s.f.)", "0.0370(3sf)", "0.037 3dp", "η = 0,037 to 3 decimal places.",
        "3.70% (3 sig figs)",
    ],
    "1/27": [
        "1 / 27", "1÷27", "1⁄27", "1∕27", "１／２７", "¹⁄₂₇", "3^-3", "3⁻³", "27**(-1)",
        "POWER(3,-3)",
        "pow(3, -3)", r"\dfrac{1}{27}", r"\tfrac 1{27}", r"\frac {1} {27}", r"\frac{\frac13}{9}",
        r"1\div27", r"\left(\frac{1}{3}\right)^3", r"\displaystyle\frac{1}{3^{3}}", "2/(2*27)",
        "2/(2(27))", "1/np.float64(27.0)", "[1/(3*{4+5})]",
    ],
    "4": [
        "+4.", "4.", "4..", "--4", "2²", "2^2", "2x2", "2 × 2", "2 · 2", "0.5·8", "8·0.5", "1·2·2",
        r"2\cdot2", "2(2)", "(2)(2)", "(2)2", "2√4", "√16", "√(16)", "√4√4", "Sqrt(16)", "sqrt 16",
        "sqrt16", r"\sqrt{16}", r"\sqrt[3]{64}", "16^½", "16^0,5", "16⁰˙⁵", "8^(2/3)", "ABS(-4)",
        "|-4|", "2|1-3|", "||-1|-5|", "|2||2|", r"\left|-4\right|", r"\lvert -4\rvert",
        "LN(exp(4))", "ln e^4", "log(16)/log(2)", "log2(16)", r"\log_{10}(10000)", "np.log10(1e4)",
        "ceil(3.2)", "⌊4.9⌋", "floor(sqrt(2)^4)", "4x", "4×", "4 X.", r"4\times", "400%",
        "0.5(4)+2", "2^2^1", "sqrt(2)^4", "√2√8", "0.5*10-1", "0.5 x 10 - 1", "-2 x -2", "(1/2)8",
        r"\frac{1}{2}(8)",
    ],
    "-4": ["−4", "–4", "—4", "－4", "- 4", "-2^2", "-2²", "(-2)2", "8/-2", "-|4|", "-√16"],
    "512": ["2^3^2", "4⁹⁄²", "ln 2^512/ln 2", "2**9", "2⁹"],
    "7/2": [
        "3½", "3 ½", "3+½", "3,5", "3¹⁄₂", "３½", "7*½", r"\frac72", r"3+\frac{1}{2}",
        "2*(1+0,75)",
    ],
    "2501/2": ["1.250,5", "1,250.5", "1250,5", "1250,500", "1٬250٫5"],
    "100000": ["1,00,000", "100,000.0", "100.000,0", "1e5", "10⁵", "1E+05"],
    "1000000": ["1,000,000", "1.000.000", "10,00,000"],
    "5/4": ["1.250", "1,25", "1,2500", "50%+75%", "250%/2"],
    "0": ["-0", "0,000", "√2²-2", "ln(sqrt(2)^2/2)", "exp(ln(3))-3", "sqrt(sqrt(3)^2-3)", "0^2"],
}  # fmt: skip

CHAINS = [
    "1/54 = 1/27 - 1/54 = 1/27", "v = β v = 1/27",
    "η_max = 1/27", "ηₘₐₓ=1/27", "eta max: 1/27", "learning rate = 1/27", "η := 1/27", "η == 1/27",
    "~1/27", "≈1/27", "η = ~1/27", "η ≃ 1/27", "η = 2/λ_max = 2/54 = 1/27", "0.5 = 1/27",
    "1/27 = η", "η < 1/27", "η <= 1/27", "η⩽1/27", "<1/27", "1/27 > η", "1/27 ≥ η > 0",
    "0 < η ≤ 1/27", "0 ≤ η* < 2/54 = 1/27", "η < 2/λ = 1/27", "η < η_max = 1/27",
    "2/54 = 1/27 > η", "η < ≈1/27", r"\eta_{\text{max}} \approx \frac{1}{27}",
    r"0 < \eta \leq \frac{1}{27}", r"\boxed{\eta = 1/27}", r"\hat{m}_t = 1/27", "m̂ = 1/27",
    "θ′ = 1/27", "w[0] = 1/27", "v(t=1) = 1/27", "2/54 → 1/27", "|1 - ηλ| = 1/27",
    "η = 2,0/54 = 1/27.", "x = 1/27", "η=\n1/27", "2/54 => 1/27", "2/54 => η = 1/27",
    "0.037037... = 1/27", "η = 0.0370… ≈ 1/27", r"0.037\ldots = \frac{1}{27}",
]  # fmt: skip

REFUSALS = {
    "thousands or decimals": ["1,000", "3,162", "-12,500", "2*1,500", "１，０００", "1,000e-3"],
    "do not make one number": ["3.5.1", "1,2,3", "2,3.5", "1,0000.5", "0.1,0.2", "0,100,000"],
    "added to it or multiply": ["3 1/2", r"3\frac{1}{2}", r"-3 \dfrac12", "1+3 1⁄2"],
    "space between digits": ["4 8", "1 000", "1\u202f000", r"1\,000", "0. 5", "2^2 3", "4\n8"],
    "raised dot": ["4·8", "4⋅8", "0·037", "3·7×10^-2", "3·7·10⁻²", "3·7e-2", "1+4·8"],
    "repeat or multiply": ["0.(3)", "0.1(6)", "0,1(6)", "1+0.(3)"],
    "power of ten or a subtraction": [
        "3.7x10-2", "3.7 × 10−2", "3.7·10-2", "3.7*10-2", "3.7 × 10 −2", "3.7 * 10 -2",
    ],
    "power of ten or of e": ["3.7e^-2", "3.7e⁻²"],
    "above the line or below": ["1/2(3)", "1/2√10", "6/2(1+2)", "1/(2)(3)", "1÷2|3|", "1/2^2(3)"],
    "more than one answer": [
        "0.1 or 0.2", "0.1 OR η = 0.2", "η=0.1, η=0.2", "η=0.1 η=0.2", "η=0.1\nκ=0.2", "0.1; 0.2",
        "0.1, 0.2", "0.1 and 0.2", "±0.1", "0.1~0.2", "0.1 -> 0.2", "0.1 = η, 0.2 = η",
        "0.1 => 0.2",
    ],
    "two answers": ["+-0.1"],
    "inequality": [
        "η > 1/27", "1/27 < η", "> 1/27", "η ≠ 1", "0.01 < η < 0.03", "1 < 2", "0 < η", "2η < 1",
        "ηλ < 2", "0 < η > 1", "η < 1 < 2", "|1-ηλ| < 1", r"\eta \geq 1", "η => 1", "> η > 0",
    ],
    "is not a number": [
        "four", "about 4", "4 steps", "①", "e", "2x+1", "1e", "η", "sin(1)", "η = k", "3sf",
        "(3 s.f.)", "0.53sf", "1 + 3dp",
    ],
    "vector": ["(2, 3.5)", "(2,3)", "[2; 3]", "<2, 3>", "array([2., 3.])", "[2 -3]", "θ = (1, 2)"],
    "bracket": ["(1", "1)", "(1]", r"\frac{1}{2", "(1 = 1"],
    "bars": ["|1", "(|1)|"],
    "division by zero": ["1/0", "0/0", "0^-1", "1/(sqrt(2)^2-2)", r"\frac{1}{0}"],
    "negative number": ["sqrt(-1)", "√-1", "(-8)^(1/3)", "(-1)^0.5"],
    "logarithm": ["ln(0)", "log(-1)"],
    "not a finite number": ["nan", "inf", "-Infinity", "∞", "np.nan", "tensor(inf)", "1 = nan"],
    "Nothing was typed": ["", "  ", "\u200b", "$$", "."],
    "missing": ["7/", "*7", "1+*2", "()", "η =", "sqrt", "-", r"\frac{1}", "1//2", "100*"],
    "hidden character": ["1\x00", "\ud8001", "1\x1b"],
    "Dots": ["0.333...", "0.3…", "1/3 = 0.333...", "0.3...."],
    "“⅟2” is not": ["2⅟2"],
    "restate": ["0.037 (1/27)"],
    "colon": ["1:27"],
    "follow a power": ["10²3", "10² 3"],
    "side by side": ["½3", "1.5½", "(2).5"],
    "how far": ["ln 2(3)", "ln 1/2", "e^-2(3)"],
    "whole sum": ["100-75.4%"],
    "out of place": ["5%%", "4,", ",037", "η = 4;", "%"],
    "cannot be read": ["5!", "0.3\u0305", r"\input{x}", "$5", "1&1"],
}  # fmt: skip


def pairs(table):
    return [(heading, typed) for heading, row in table.items() for typed in row]


@pytest.mark.parametrize(("key", "typed"), pairs(FORMS), ids=ascii)
def test_a_form_is_read_as_its_exact_value(key, typed):
    marked = check("number", key, typed, tolerance=EXACT)
    assert (marked.verdict, marked.identity) == ("correct", key), marked.message


@pytest.mark.parametrize("typed", CHAINS)
def test_the_answer_is_found_among_labels_and_working(typed):
    marked = check("number", "1/27", typed, tolerance=EXACT)
    assert marked.verdict == "correct", marked.message


@pytest.mark.parametrize(("cause", "typed"), pairs(REFUSALS), ids=ascii)
def test_a_refusal_names_its_cause(cause, typed):
    marked = check("number", "1", typed)
    assert (marked.verdict, marked.identity) == ("invalid", "")
    assert cause in marked.message


def test_the_advice_on_a_mixed_number_keeps_its_value():
    assert "“(1+9/20)”" in check("number", "1", "-1 9/20").message
    assert "“1+9/20”" in check("number", "1", "1 9/20").message


def test_a_refusal_shows_both_ways_to_type_it():
    assert "3162 or 3.162" in check("number", "1", "3,162").message


def test_equal_roots_have_one_identity_and_near_values_do_not():
    same = {check("number", "1", typed).identity for typed in ("√10", "10/√10", "√2√5", "10^0.5")}
    assert len(same) == 1
    assert check("number", "1", "3.16227766").identity not in same
