from collections.abc import Callable

from problems.authoring import (
    NOT_ZERO,
    Parameter,
    Step,
    Term,
    Worksheet,
    cases,
    family,
    listing,
    rules,
    smallest,
    sqrt,
)
from problems.families.common import (
    BETA,
    BETA2,
    BETAS,
    DESCENT_RULE,
    MOMENTUM_RULES,
    RMSPROP_RULE,
    curvature_step,
    loss,
    signed,
    spaced,
)
from problems.families.ravines import coefficients, shallow_axis_mistake, steepest
from problems.families.rmsprop_mistakes import mean_square_mistakes

G = Parameter("g", "g", "The gradient", NOT_ZERO)
GRADIENTS = signed([*spaced(1.5, 9.5), *spaced(2, 30), 40, 50])


def _ask(sheet: Worksheet, label: str, formula: Term, says: str, question: str) -> Step:
    return sheet.ask("formula", label, formula, says, question=question)


def _multiplier(sheet: Worksheet) -> None:
    a = coefficients(sheet, 2)
    eta = sheet.variable("eta", r"\eta", 0.1, 1)
    sheet.prompt(
        rf"Gradient descent is run on the loss ${loss(a)}$, with a learning rate $\eta$. With "
        "gradient $g$, each step is",
        DESCENT_RULE,
        "Every step multiplies $w_2$ by the same factor $m$.",
    )
    curvature = curvature_step(sheet, a[1])
    sheet.hint(r"The gradient is $\lambda w_2$, so $w_2' = w_2 - \eta\lambda w_2$.")
    question = r"Write $m$ as a formula in $\eta$."
    m = _ask(sheet, "m", rules.multiplier(eta, curvature), "Take out the factor $w_2$", question)
    m.mistake("step-added", 1 + eta * curvature, "added the step", "Descent subtracts it.")
    advice = "The factor is the share of the weight that is left."
    m.mistake("share-removed", eta * curvature, "gave the share that a step removes", advice)
    other = rules.multiplier(eta, rules.curvature(a[0]))
    m.mistake("other-axis", other, "used w₁'s coefficient", "Each weight has its own curvature.")


def _bound(sheet: Worksheet) -> None:
    a = coefficients(sheet, 2)
    c = sheet.variable("c", "c", 2, 9)
    sheet.prompt(
        f"The loss ${loss(a)}$ is multiplied by a positive number $c$. Gradient descent is run on "
        "the new loss $cL$. With $g$ its gradient, each step is",
        DESCENT_RULE,
        r"From any start, it converges for every positive $\eta$ below a threshold $\eta_{\max}$.",
    )
    steep = steepest(sheet, a)
    sheet.hint(
        "Multiplying the loss by $c$ multiplies every curvature by $c$. An axis converges only "
        r"while $\eta$ times its curvature is less than 2."
    )
    question = r"Write $\eta_{\max}$ as a formula in $c$."
    bound = _ask(
        sheet, r"\eta_{\max}", 2 / (c * steep), "The steepest axis sets the limit", question
    )
    advice = "A steeper loss needs a smaller rate."
    bound.mistake("scale-ignored", 2 / steep, "left out c", advice)
    bound.mistake("scale-inverted", 2 * c / steep, "multiplied the threshold by c", advice)
    shallow = 2 / (c * rules.curvature(smallest(a)))
    shallow_axis_mistake(bound, shallow)


def _velocity(sheet: Worksheet) -> None:
    g, beta = sheet.given(G, GRADIENTS), sheet.given(BETA, [0.2, 0.4, *BETAS, 0.95])
    t = sheet.variable("t", "t", 1, 12, whole=True)
    sheet.prompt(
        f"Momentum with ${beta:eq}$ starts from $v = 0$, on a slope where the gradient is "
        f"${g:eq}$ at every step:",
        MOMENTUM_RULES["unscaled"],
    )
    sheet.hint(
        r"The first velocities are $g$, $g + \beta g$ and $g + \beta g + \beta^2 g$. After $t$ "
        r"steps the sum has $t$ terms, each $\beta$ times the one before."
    )
    limit = sheet.let("limit", r"v_\infty", g / (1 - beta), "The whole geometric series adds up to")
    question = "Write the velocity after $t$ steps as a formula in $t$."
    v = _ask(sheet, "v_t", limit * (1 - beta**t), "Its first $t$ terms add up to", question)
    advice = "Check your formula at t = 1 and t = 2."
    v.mistake("limit-only", limit, "gave the velocity's limit", advice)
    v.mistake("averaged-convention", g * (1 - beta**t), "scaled each gradient by 1 − β", advice)
    v.mistake("t-one-more", limit * (1 - beta ** (t + 1)), "summed t + 1 terms", advice)
    v.mistake("t-one-less", limit * (1 - beta ** (t - 1)), "summed t − 1 terms", advice)


def _rmsprop(sheet: Worksheet) -> None:
    g = sheet.given(G, GRADIENTS)
    beta2 = sheet.given(BETA2, [0.75, 0.8, 0.84, 0.9, 0.91, 0.95, 0.96, 0.98, 0.99, 0.999])
    eta, start = sheet.variable("eta", r"\eta", 0.1, 1), sheet.let("start", "E", 0)
    sheet.prompt(
        r"RMSProp takes its first step, with a learning rate $\eta$:",
        RMSPROP_RULE,
        f"Take {listing(start, g, beta2)}.",
    )
    e_new = sheet.step("e_new", "E'", rules.mean_square(start, g, beta2), "Update the average")
    mean_square_mistakes(e_new, start, g, beta2)
    gain = sheet.let("gain", "k", g / sqrt(e_new), "Divide the gradient by its root")
    gain.hinted = False
    advice = "RMSProp divides ηg by the root of the new average."
    gain.mistake("no-root", g / e_new, "left out the square root", advice)
    gain.mistake("plain-step", g, "took the plain step ηg", advice)
    gain.mistake("whole-square", g / abs(g), "took the new average to be g²", "Scale it by 1 − β₂.")
    question = r"Write what is subtracted from $w$, sign included, as a formula in $\eta$."
    _ask(sheet, "w - w'", gain * eta, "Multiply by the learning rate", question)
    sheet.say(
        r"The gradient's size cancels: from $E = 0$, and with $\varepsilon = 0$, the step always "
        r"has the size $\eta / \sqrt{1 - \beta_2}$."
    )


SITUATIONS: dict[str, Callable[[Worksheet], None]] = {
    "multiplier": _multiplier,
    "bound": _bound,
    "velocity": _velocity,
    "rmsprop": _rmsprop,
}
SITUATION = Parameter("situation", "", "Which formula is asked for", choices=tuple(SITUATIONS))


@family(
    "derive-formula",
    title="Derive the formula",
    topic="rmsprop",
    summary="Answer with a formula: a multiplier, a bound, a velocity or RMSProp's first step.",
    cases=cases(situation=SITUATIONS),
    order=120,
)
def derive_formula(sheet: Worksheet) -> None:
    SITUATIONS[sheet.option(SITUATION)](sheet)
