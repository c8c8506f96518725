import pytest

from grader.marking import Unreadable, check, parse_formula

VARIABLES = {
    "eta": (0.1, 1),
    "lambda": (1, 5),
    "lambda_max": (5, 9),
    "beta": (0.3, 0.9),
    "beta1": (0.5, 0.95),
    "v": (-4, 4),
    "g": (-4, 4),
    "E": (1, 2),
    "m_hat": (1, 2),
    "epsilon": (0.1, 1),
    "t": (1, 6, "whole"),
}

FORMS = {
    "1 - 2*eta*lambda": [
        "1-2ηλ", "1 - 2 eta lambda", "1-2etalambda", r"1-2\eta\lambda", "1 − 2·𝜂·𝜆", "1-2 x η x λ",
        "1-λ(2η)", "1-2Eta*LAMBDA", "1-2eta lamda", "m = 1-2ηλ", "1-2ηλ = m", "1-2ηλ.", "1-2,0ηλ",
        "1 - η·2·λ", r"$1-2\,\eta\,\lambda$", "1 - η 2 λ",
    ],
    "beta*v + g": ["β v + g", "vβ+g", "v' = βv + g", "v = betav+g", "βV+G", r"\beta\mathbf{v}+g"],
    "eta*(1 - beta)": ["eta(1-beta)", "(1-β)η", r"\eta\left(1-\beta\right)", "η[1-β]"],
    "1 - beta1^t": [
        "1-β₁ᵗ", "1-β1^t", r"1-\beta_{1}^{t}", r"1-\beta^t_1", "1-beta_1**t", "1-exp(t ln β₁)",
    ],
    "beta^(t+1)*g": ["βᵗ⁺¹g", r"\beta^{t+1} g", "gβ^tβ"],
    "2/lambda_max": [
        "2/λ_max", "2/λₘₐₓ", r"\frac{2}{\lambda_{\max}}", r"2/\lambda_\text{max}", "2/lambdamax",
        "0 < η < 2/λmax", "2/λ_max = η", "η_max = 2/λ_max", r"\frac2{\lambda_{max}}",
    ],
    "lambda/2": ["½λ", "(1/2)λ", r"\frac12\lambda", r"\frac\lambda2", "0,5λ", "50%λ", "5e-1λ"],
    "sqrt(10)*eta": ["√10η", "√10 η", r"\sqrt{10}\eta", "3,16η", "η*np.sqrt(10)", "eta sqrt10"],
    "0.9*E + 0.1*g^2": ["0.9E+0.1g²", "0.9 E + 0.1 g^2", "0,9E+0,1gg"],
    "m_hat/(sqrt(E) + epsilon)": [
        "m̂/(√E+ϵ)", r"\frac{\hat{m}}{\sqrt E+\varepsilon}", "mhat/(E^.5+eps)",
    ],
    "abs(g)": ["|g|", "√g²", "sqrt(g^2)"],
    "g": ["βg/β = g", "g + 1e20 - 1e20", "g*(-1)^(2t)"],
    "0": ["η-η", "sqrt(η)^2-η", "(η+0.1)+0.2-(η+0.3)"],
}  # fmt: skip


def marked(key, typed, **options):
    return check("expression", key, typed, VARIABLES, **options)


@pytest.mark.parametrize(("key", "typed"), [(k, t) for k, row in FORMS.items() for t in row])
def test_forms(key, typed):
    result = marked(key, typed)
    assert result.verdict == "correct", result.message


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1/2lambda", "above the line"),
        ("g/η λ", "above the line"),
        ("√ηλ", "how far"),
        ("ln 2η", "how far"),
        ("1-eta*mu", "“mu” is not a name in this question. Use eta (η), lambda (λ)"),
        ("beta3", "“beta3” is not a name"),
        ("g2", "“g2” is not a name"),
        ("v_t", "“v_t” is not a name"),
        ("v'", "is not a name"),
        ("theta", "“theta” is not a name"),
        ("2x", "“x” is not a name"),
        ("2x-1", "“x” is not a name"),
        ("η = mu", "is not a name"),
        ("e^2", "could be E"),
        ("2E-1", "could be the variable"),
        ("3,162η", "thousands or decimals"),
        ("η > 2/λ", "inequality"),
        ("eta lambda < 2", "inequality"),
        ("η or λ", "more than one answer"),
        ("(η, λ)", "vector"),
        ("1/(η-η)", "division by zero"),
        ("η/(0.1+0.2-0.3)", "division by zero"),
        ("sqrt(-η)", "square root"),
        ("λ^9^9", "too large"),
    ],
)
def test_refusals(typed, cause):
    result = marked("eta", typed)
    assert result.verdict == "invalid"
    assert cause in result.message


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("g", "|g|"),
        ("v*g", "|v g|"),
        ("abs(v + g)", "|v| + |g|"),
        ("beta", "beta1"),
        ("sqrt(10)*eta", "3.1η"),
        ("g*(1 - beta^t)", "g"),
        ("eta", "η + 0*ln(g)"),
    ],
)
def test_agreement_at_some_points_is_not_enough(key, typed):
    assert marked(key, typed).verdict == "incorrect"


def test_being_undefined_somewhere_is_explained():
    assert "undefined for some values" in marked("g", "sqrt(g)^2").message


def test_points_where_the_key_is_undefined_are_left_out():
    assert marked("(t^2 - 1)/(t - 1)", "t + 1").verdict == "correct"


def test_only_a_whole_numbered_variable_keeps_to_whole_numbers():
    assert check("expression", "t", "floor(t)", {"t": (1, 6, "whole")}).verdict == "correct"
    assert check("expression", "t", "floor(t)", {"t": (1, 6)}).verdict == "incorrect"


def test_the_tolerance_applies_at_each_point_with_its_edge_included():
    assert marked("eta", "1.005η").verdict == "correct"
    assert marked("eta", "1.00500000000000000001η").verdict == "incorrect"
    assert (
        marked("eta", "η+0.01", tolerance={"mode": "absolute", "amount": 0.01}).verdict == "correct"
    )


def test_exact_mode_takes_another_form_but_no_rounding():
    exact = {"mode": "exact"}
    assert marked("sqrt(10)*eta", "η/√0.1", tolerance=exact).verdict == "correct"
    assert marked("sqrt(10)*eta", "3.162277660168379η", tolerance=exact).verdict == "incorrect"


def test_equal_expressions_have_one_identity():
    identities = [marked("g", typed).identity for typed in ("η(1-β)", "η-βη", "η+βη")]
    assert identities[0] == identities[1] != identities[2]


def test_a_variable_called_x_is_not_a_times_sign():
    assert check("expression", "2*x*y", "2xy", {"x": (1, 2), "y": (1, 2)}).verdict == "correct"


def test_a_teachers_formula_uses_the_names_as_given():
    assert parse_formula("2β₁/a_2", ["beta1", "a2"]) == ("/", ("*", "2", "beta1"), "a2")
    with pytest.raises(Unreadable, match="Use a"):
        parse_formula("a + b", ["a"])
