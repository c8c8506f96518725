from problems.authoring import Step, Term, Worksheet, cases, family, listing, rules
from problems.families.common import (
    BETA,
    BETAS,
    CONVENTION,
    ETA,
    MOMENTUM_RULES,
    THETA,
    G,
    V,
    signed,
    spaced,
)
from problems.figures import specs

RIVALS = {
    "unscaled": "added the gradient to the velocity whole, as unscaled momentum does",
    "scaled": "put η inside the velocity, as scaled momentum does",
    "averaged": "scaled the gradient by 1 − β, as averaged momentum does",
}
RIVAL_ADVICE = "Textbooks differ, so follow the rule that is printed."


@family(
    "momentum-step",
    title="One step of momentum",
    topic="momentum",
    summary="Update the velocity and then the parameter, in any of the three conventions.",
    cases=cases(convention=rules.CONVENTIONS, size=[None, None, 2]),
    order=10,
)
def momentum_step(sheet: Worksheet) -> None:
    convention = sheet.option(CONVENTION)
    size = sheet.size(THETA, V, G, usual=sheet.case["size"], allowed=(None, 2, 3, 4))
    theta = sheet.given(THETA, signed(spaced(1, 6, 0.5)), size)
    v = sheet.given(V, signed([0.5, 1.5, 2.5, *spaced(1, 8)]), size)
    g = sheet.given(G, signed(spaced(1, 9)), size)
    beta = sheet.given(BETA, BETAS)
    eta = sheet.given(ETA, [0.05, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5])
    sheet.prompt(
        r"Momentum updates the velocity $v$ from the gradient $g$, then the parameter $\theta$:",
        MOMENTUM_RULES[convention],
        f"Take one step from {listing(theta, v, g)}, with {listing(beta, eta)}.",
    )
    v_new = sheet.ask(
        "v_new",
        "v'",
        rules.velocity(convention, v, g, beta, eta),
        "Update the velocity first",
        question="What is the new velocity?",
        old=v,
        intermediate=True,
    )
    update(sheet, convention, v_new, theta, v, g, beta, eta)


def update(
    sheet: Worksheet,
    convention: str,
    v_new: Step,
    theta: Term,
    v: Term,
    g: Term,
    beta: Term,
    eta: Term,
) -> Step:
    """Asks for θ′, and adds the mistakes that are made on the way to it."""
    theta_new = sheet.ask(
        "theta_new",
        r"\theta'",
        theta - rules.momentum_step(convention, v_new, eta),
        "Then step with the new velocity",
        question="What is the new parameter?",
        start=theta,
    )
    for rival, summary in RIVALS.items():
        if rival != convention:
            wrong = rules.velocity(rival, v, g, beta, eta)
            v_new.mistake(f"{rival}-convention", wrong, summary, RIVAL_ADVICE)
            theta_new.mistake(f"{rival}-convention", theta - rules.momentum_step(rival, v_new, eta))
    v_new.mistake(
        "history-dropped",
        rules.velocity(convention, 0, g, beta, eta),
        "left out the stored velocity",
        "Momentum keeps βv from the steps before.",
    )
    theta_new.mistake(
        "old-velocity",
        theta - rules.momentum_step(convention, v, eta),
        "stepped with the old velocity",
        "Update v first, and step with v′.",
    )
    theta_new.mistake(
        "step-added",
        theta + rules.momentum_step(convention, v_new, eta),
        "added the step",
        "Descent subtracts it.",
    )
    if convention == "scaled":
        theta_new.mistake(
            "eta-twice", theta - eta * v_new, "applied η twice", "Here v′ already holds η."
        )
        v_new.mistake(
            "eta-missed", beta * v + g, "left out η", "Here η scales the gradient as it enters v′."
        )
    else:
        theta_new.mistake("eta-missed", theta - v_new, "left out η", "Here the step is ηv′.")
    sheet.solution_figure(
        lambda n: specs.momentum_arrows(
            convention, n.point(theta), n.point(v), n.point(g), n(beta), n(eta),
            answer_part="theta_new",
        )
    )  # fmt: skip
    return theta_new
