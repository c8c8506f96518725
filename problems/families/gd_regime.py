from problems.authoring import Worksheet, cases, family, largest, rules, smallest
from problems.families.common import (
    DESCENT_RULE,
    ETA,
    bowl,
    curvature_step,
    loss,
    rate_for,
    ravine,
    spaced,
)
from problems.families.descent import multiplier_mistakes
from problems.figures import specs

# The values of ηλ that give each regime.
PRODUCTS: dict[str, list[float]] = {
    "monotone": spaced(0.1, 0.95, 0.05),
    "one-step": [1],
    "oscillating": spaced(1.05, 1.95, 0.05),
    "sustained": [2],
    "diverging": spaced(2.1, 3.5, 0.1),
}
# Each regime but these two has many multipliers, so these are drawn half as often.
REGIMES = [*PRODUCTS, "monotone", "oscillating", "diverging"]
# For a wrong choice: the true regimes in which this mistake explains it, and the mistake.
MISTAKES = {
    "monotone": (
        ("oscillating",),
        ("sign-ignored", "overlooked the multiplier's sign", "A negative one changes the side."),
    ),
    "oscillating": (
        ("sustained", "diverging"),
        ("size-ignored", "assumed that the swings die away", "That needs −1 < m < 0."),
    ),
    "diverging": (
        ("oscillating", "sustained"),
        ("overshoot-as-divergence", "assumed that the swings grow", "That needs m < −1."),
    ),
}


@family(
    "gd-regime",
    title="Converge, oscillate or diverge?",
    topic="curvature",
    summary="Find the steep axis's multiplier, and read from it how descent behaves.",
    cases=cases(regime=REGIMES, steep_first=[False, True]),
    order=30,
)
def gd_regime(sheet: Worksheet) -> None:
    steep_pool = [2, 2.5, 4, 5, 8, 10, 12.5, 20, 25, 40, 50, 100]
    a, _, steep = ravine(sheet, [0.2, 0.25, 0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6], steep_pool)
    products = PRODUCTS[sheet.case["regime"]]
    if products[1:]:
        eta = rate_for(sheet, a[steep], products)
    else:
        eta = sheet.given(ETA, products[0] / rules.curvature(a[steep]))
    sheet.prompt(
        f"Gradient descent is run on the loss ${loss(a)}$ with ${eta:eq}$, starting away from the "
        "minimum on every axis. With gradient $g$, each step is",
        DESCENT_RULE,
    )

    says = "The steep axis has the largest coefficient, and the curvature of $a w^2$ is $2a$"
    curvature = curvature_step(sheet, largest(a), says, label=r"\lambda_{\max}")
    curvature.mistake(
        "shallow-axis",
        rules.curvature(smallest(a)),
        "worked on the shallow axis",
        "The steep axis is the one with the largest coefficient.",
    )
    m = sheet.ask(
        "multiplier",
        "m",
        rules.multiplier(eta, curvature),
        r"The gradient is $\lambda w$, so each step multiplies the weight by",
        question="What does one step multiply the steep axis's weight by?",
    )
    multiplier_mistakes(m, eta, curvature)

    regime = sheet.choose(
        "regime",
        "What does that weight do as the steps go on?",
        answer=sheet.case["regime"],
        hint="The sign of $m$ says whether it changes sides, and the size whether it shrinks.",
    )
    regime.option(
        "monotone",
        "It approaches 0 from one side",
        m > 0,
        "$0 < m < 1$, so it shrinks and keeps its sign.",
    )
    regime.option(
        "one-step", "It reaches 0 in one step", m.equals(0), "$m = 0$, so nothing is left."
    )
    regime.option(
        "oscillating",
        "It changes sides, and shrinks",
        m.between(-1, 0),
        "$-1 < m < 0$, so it changes sign at each step, and shrinks.",
    )
    regime.option(
        "sustained",
        "It changes sides, and stays as far away",
        m.equals(-1),
        "$m = -1$, so it changes sign at each step, and never shrinks.",
    )
    regime.option(
        "diverging",
        "It changes sides, and grows",
        m < -1,
        "$m < -1$, so it changes sign at each step, and grows.",
    )
    for option in regime.options:
        if option.id in MISTAKES and sheet.case["regime"] in MISTAKES[option.id][0]:
            option.mistake(*MISTAKES[option.id][1])
    sheet.solution_figure(
        lambda n: specs.axes_by_step(bowl(n, a), [1] * len(a), [specs.Optimizer("gd", n(eta))], 8)
    )
