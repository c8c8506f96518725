from itertools import permutations

from problems.authoring import Condition, Parameter, Worksheet, family, listing, rules
from problems.families.common import (
    BETA,
    BETAS,
    CONVENTION,
    ETA,
    MOMENTUM_RULES,
    V,
    signed,
    spaced,
)

TARGET = Parameter("target", "", "The form of momentum to convert to", choices=rules.CONVENTIONS)
TARGET_RULES = {
    "unscaled": r"$$u' = \beta u + g, \qquad \theta' = \theta - \alpha u'$$",
    "scaled": r"$$u' = \beta u + \alpha g, \qquad \theta' = \theta - u'$$",
    "averaged": r"$$u' = \beta u + (1 - \beta) g, \qquad \theta' = \theta - \alpha u'$$",
}


@family(
    "convert-convention",
    title="From one form of momentum to another",
    topic="momentum",
    summary="Find the learning rate and velocity that continue a run in another convention.",
    cases=[{"convention": old, "target": new} for old, new in permutations(rules.CONVENTIONS, 2)],
    order=130,
)
def convert_convention(sheet: Worksheet) -> None:
    source, target = sheet.option(CONVENTION), sheet.option(TARGET)
    sheet.require(Condition.of(source != target), "target must differ from convention.")
    v = sheet.given(V, signed([*spaced(0.5, 6, 0.5), 7, 8, 9, 12]))
    beta = sheet.given(BETA, [*BETAS, 0.95])
    eta = sheet.given(ETA, [0.01, 0.02, 0.04, 0.05, 0.1, 0.2, 0.25, 0.4, 0.5])
    sheet.prompt(
        f"A run of momentum with {listing(beta, eta)} has reached the velocity ${v:eq}$. "
        "Its rule is",
        MOMENTUM_RULES[source],
        r"You move it to a library with the same $\beta$, but with its own learning rate $\alpha$ "
        "and velocity $u$:",
        TARGET_RULES[target],
        r"From here on, $\theta$ must follow exactly the same path, whatever the gradients are.",
    )

    sheet.hint(
        r"Under either rule, each step is $\beta$ times the last step, plus a multiple $k$ of the "
        "gradient. The paths agree if both $k$ and the last step do."
    )
    multiple = eta * (1 - beta) if source == "averaged" else eta
    k = sheet.let("multiple", "k", multiple, "Under the old rule, the multiple is")
    averaged = target == "averaged"
    alpha = sheet.ask(
        "eta_new",
        r"\alpha",
        k / (1 - beta) if averaged else k,
        "Under the new rule it is " + (r"$\alpha(1 - \beta)$, so" if averaged else r"$\alpha$, so"),
        question="What learning rate do you give the library?",
    )
    advice = "Write out one step from rest under each rule, and make the two equal."
    alpha.mistake("rate-copied", eta, "kept the learning rate as it was", advice)
    for mistake_id, wrong, summary in [
        ("rate-times-complement", eta * (1 - beta), "multiplied the rate by 1 − β"),
        ("rate-over-complement", eta / (1 - beta), "divided the rate by 1 − β"),
    ]:
        alpha.mistake(mistake_id, wrong, summary, advice)

    question = "What velocity do you give it?"
    if not all(sheet.pinned_numbers(BETA)):  # at β = 0, any velocity gives the same path
        question = "What velocity would have made the same last step under the new rule?"
    last = sheet.let("last", "d", rules.momentum_step(source, v, eta), "The last step was")
    scaled = target == "scaled"
    u = sheet.ask(
        "v_new",
        "u",
        last if scaled else last / alpha,
        "Under the new rule the last step is "
        + ("$u$ itself, so" if scaled else r"$\alpha u$, so"),
        question=question,
    )
    advice = "The last step, as each rule works it out from its velocity, must be the same."
    u.mistake("velocity-copied", v, "kept the velocity as it was", advice)
    inverted = v**2 / u.formula
    u.mistake("conversion-inverted", inverted, "converted the velocity the wrong way round", advice)
