from itertools import product
from math import hypot

from problems.authoring import POSITIVE, Parameter, Worksheet, cases, family, sqrt
from problems.families.common import DESCENT_RULE, polynomial, signed, spaced
from problems.families.descent import ask_kappa, ask_threshold
from problems.figures import specs

A = Parameter("a", "a", "The coefficient of w₁²", POSITIVE)
B = Parameter("b", "b", "The coefficient of w₁w₂")
C = Parameter("c", "c", "The coefficient of w₂²", POSITIVE)
SIZES = spaced(1, 14)
# Rows of (a, b, c) whose curvatures are whole numbers.
WHOLE = [
    (a, b, c)
    for a, b, c in product(spaced(1, 18), signed(spaced(1, 20)), spaced(1, 18))
    if hypot(a - c, b).is_integer() and b**2 < 4 * a * c
]


@family(
    "rotated-ravine",
    title="A ravine at an angle",
    topic="curvature",
    summary="Find the curvatures of a loss with a cross term, and the stability bound they set.",
    cases=cases(roots=["whole", "any", "any"]),
    order=130,
)
def rotated_ravine(sheet: Worksheet) -> None:
    whole = sheet.case["roots"] == "whole"
    sources = list(sheet.random(WHOLE)) if whole else [SIZES, signed(SIZES), SIZES]
    a, b, c = sheet.given(A, sources[0]), sheet.given(B, sources[1]), sheet.given(C, sources[2])
    sheet.require(b**2 < 4 * a * c, "b² must be less than 4·a·c, or the loss has no one minimum.")
    terms = (a, "w_1^2"), (b, "w_1 w_2"), (c, "w_2^2")
    sheet.prompt(
        f"The loss $L = {polynomial(*terms)}$ need not be steepest along an axis. Its largest and "
        "smallest curvatures are the eigenvalues of its Hessian $H$, the matrix of its second "
        "derivatives:",
        r"$$H = \begin{pmatrix} p & q \\ q & r \end{pmatrix}$$",
        r"$$\lambda = \frac{p + r \pm \sqrt{(p - r)^2 + 4q^2}}{2}$$",
        r"The condition number $\kappa$ compares those two curvatures. "
        "Gradient descent is run on this loss. With gradient $g$, each step is",
        DESCENT_RULE,
        r"From any start, it converges for every positive $\eta$ below a threshold $\eta_{\max}$.",
    )

    sheet.hint(
        "With the axes turned to lie along the ravine and across it, the cross term vanishes, and "
        "the eigenvalues are their curvatures. Write the loss as $a w_1^2 + b w_1 w_2 + c w_2^2$."
    )
    p = sheet.step("p", "p", 2 * a, "Differentiate twice by $w_1$")
    q = sheet.step("q", "q", b, "Differentiate once by each weight")
    r = sheet.step("r", "r", 2 * c, "Differentiate twice by $w_2$")
    advice = "Differentiating aw² twice gives 2a."
    p.mistake("coefficient-as-curvature", a, "took the coefficient as the curvature", advice)
    r.mistake("coefficient-as-curvature", c)
    summary = "used the matrix of the quadratic form"
    p.mistake("hessian-halved", a, summary, "The Hessian is twice that matrix.")
    q.mistake("hessian-halved", b / 2)
    r.mistake("hessian-halved", c)
    advice = "Differentiating bw₁w₂ once by each weight leaves b."
    q.mistake("cross-term-ignored", 0, "left out the cross term", advice)
    q.mistake("cross-term-doubled", 2 * b, "doubled the cross term's coefficient", advice)
    root = sheet.step("root", "d", sqrt((p - r) ** 2 + 4 * q**2), "The root in the formula")
    says, question = "Adding it gives the largest curvature", "What is the largest curvature?"
    steep = sheet.ask("lambda_max", r"\lambda_{\max}", (p + r + root) / 2, says, question=question)
    says, question = "Subtracting it gives the smallest", "What is the smallest curvature?"
    shallow = sheet.ask(
        "lambda_min", r"\lambda_{\min}", (p + r - root) / 2, says, question=question
    )
    sheet.prefer((steep / shallow).between(1.8, 40))
    ask_kappa(sheet, steep, shallow)
    ask_threshold(sheet, steep, shallow)
    sheet.solution_figure(lambda n: specs.contours(specs.Loss((n(a), n(c)), cross=n(b))))
