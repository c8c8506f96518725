"""One step of momentum with its mistakes, for the families that ask about one."""

from typing import NamedTuple

from problems.authoring import Step, Term, Worksheet, listing, rules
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


class State(NamedTuple):
    convention: str
    theta: Term
    v: Term
    g: Term
    beta: Term
    eta: Term


def set_out(sheet: Worksheet, size: int | None) -> State:
    """Draws the numbers, and writes the prompt."""
    state = State(
        sheet.option(CONVENTION),
        sheet.given(THETA, signed(spaced(1, 6, 0.5)), size),
        sheet.given(V, signed([0.5, 1.5, 2.5, *spaced(1, 8)]), size),
        sheet.given(G, signed(spaced(1, 9)), size),
        sheet.given(BETA, BETAS),
        sheet.given(ETA, [0.05, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5]),
    )
    convention, theta, v, g, beta, eta = state
    sheet.prompt(
        r"Momentum updates the velocity $v$ from the gradient $g$, then the parameter $\theta$:",
        MOMENTUM_RULES[convention],
        f"Take one step from {listing(theta, v, g)}, with {listing(beta, eta)}.",
    )
    sheet.solution_figure(
        lambda n: specs.momentum_arrows(
            convention,
            n.point(theta),
            n.point(v),
            n.point(g),
            n(beta),
            n(eta),
            answer_part="theta_new",
        )
    )
    return state


def velocity_mistakes(
    v_new: Step, convention: str, v: Term, g: Term, beta: Term, eta: Term
) -> None:
    for rival, summary in RIVALS.items():
        if rival != convention:
            wrong = rules.velocity(rival, v, g, beta, eta)
            v_new.mistake(f"{rival}-convention", wrong, summary, RIVAL_ADVICE)
    v_new.mistake(
        "history-dropped",
        rules.velocity(convention, 0, g, beta, eta),
        "left out the stored velocity",
        "Momentum keeps βv from the steps before.",
    )


def rival_steps(convention: str, v_new: Term, eta: Term) -> dict[str, Term]:
    """What each other convention subtracts, by the id of the mistake of following it."""
    rivals = (rival for rival in RIVALS if rival != convention)
    return {f"{rival}-convention": rules.momentum_step(rival, v_new, eta) for rival in rivals}


def ask_parameter(sheet: Worksheet, state: State, v_new: Step) -> Step:
    convention, theta, v, g, beta, eta = state
    velocity_mistakes(v_new, convention, v, g, beta, eta)
    step = sheet.step(
        "step", "s", rules.momentum_step(convention, v_new, eta), "The step to subtract"
    )
    for mistake_id, wrong in rival_steps(convention, v_new, eta).items():
        step.mistake(mistake_id, wrong)
    step.mistake(
        "old-velocity",
        rules.momentum_step(convention, v, eta),
        "stepped with the old velocity",
        "Update v first, and step with v′.",
    )
    if convention == "scaled":
        step.mistake("eta-twice", eta * v_new, "applied η twice", "Here v′ already holds η.")
        v_new.mistake(
            "eta-missed", beta * v + g, "left out η", "Here η scales the gradient as it enters v′."
        )
    else:
        step.mistake("eta-missed", v_new, "left out η", "Here the step is ηv′.")
    theta_new = sheet.ask(
        "theta_new",
        r"\theta'",
        theta - step,
        "The new parameter",
        question="What is the new parameter?",
        start=theta,
    )
    return theta_new.mistake("step-added", theta + step, "added the step", "Descent subtracts it.")
