"""Adam's two averages with their mistakes, for the families that take one of its steps."""

from typing import NamedTuple

from problems.authoring import Step, Term, Worksheet, rounded, rules
from problems.families.common import (
    BETA1,
    BETA2,
    ETA,
    THETA,
    V_SQUARES,
    G,
    M,
    T,
    signed,
    spaced,
    swapped_average,
)
from problems.families.rmsprop_mistakes import mean_square_mistakes


class State(NamedTuple):
    theta: Term
    m: Term
    v: Term
    g: Term
    beta1: Term
    beta2: Term
    eta: Term
    t: Term


def draw_state(sheet: Worksheet, first_step: bool) -> State:
    """A state that t − 1 steps could have left, so both averages are 0 at the first step."""
    size = sheet.size(THETA, M, V_SQUARES, G, usual=None, allowed=(None, 2, 3))
    theta = sheet.given(THETA, signed(spaced(0.5, 3, 0.5)), size)
    g = sheet.given(G, signed([0.5, 1.5, 2.5, *spaced(2, 8)]), size)
    beta1 = sheet.given(BETA1, [0.6, 0.75, 0.8, 0.9, 0.9])
    beta2 = sheet.given(BETA2, [0.9, 0.95, 0.98, 0.99, 0.999])
    eta = sheet.given(ETA, [0.05, 0.08, 0.1, 0.15, 0.2, 0.25, 0.3])
    t = sheet.given(T, 1 if first_step else spaced(2, 5))
    earlier = sheet.random(signed(spaced(2, 7)), size)
    m = sheet.given(M, rounded(earlier * rules.correction(beta1, t - 1), 1))
    v = sheet.given(V_SQUARES, rounded(1.2 * earlier**2 * rules.correction(beta2, t - 1), 2))
    sheet.prefer(beta1 < beta2)
    sheet.prefer(m.equals(0) | (v > 0))  # v may have been rounded away
    return State(theta, m, v, g, beta1, beta2, eta, t)


def corrected_averages(sheet: Worksheet, state: State, *, asked: bool) -> tuple[Step, Step]:
    """m̂ and v̂. Unless ``asked``, they and m′ and v′ are asked only as intermediate steps."""
    _, m, v, g, beta1, beta2, _, t = state

    def line(step_id: str, label: str, formula: Term, says: str, old: Term | None = None) -> Step:
        if asked:
            question = f"What is ${label}$?"
            return sheet.ask(
                step_id, label, formula, says, question=question, old=old, intermediate=True
            )
        return sheet.step(step_id, label, formula, says)

    m_new = line("m_new", "m'", rules.moving_average(m, g, beta1), "The new average gradient", m)
    m_new.mistake(
        "gradient-whole",
        beta1 * m + g,
        "added the gradient whole, as unscaled momentum does",
        "Adam scales it by 1 − β₁.",
    )
    m_new.mistake(
        "first-decay-swapped",
        swapped_average(m, g, beta1),
        "swapped β₁ and 1 − β₁",
        "β₁ multiplies the old average, and 1 − β₁ the new gradient.",
    )
    v_new = line("v_new", "v'", rules.mean_square(v, g, beta2), "The new average square", v)
    mean_square_mistakes(v_new, v, g, beta2)

    corrected = []
    for name, new, beta, other in (("m", m_new, beta1, beta2), ("v", v_new, beta2, beta1)):
        says = f"${new.label}$, corrected for its start at 0"
        hat = line(f"{name}_hat", rf"\hat{{{name}}}", new / rules.correction(beta, t), says)
        hat.mistake("uncorrected", new, "left out the bias correction", "Divide by 1 − βᵗ.")
        hat.mistake(
            "correction-multiplied",
            new * rules.correction(beta, t),
            "multiplied by the correction",
            "The average is too small, so it is divided by 1 − βᵗ.",
        )
        hat.mistake(
            "power-left-out",
            new / (1 - beta),
            "divided by 1 − β, without the power",
            "β is raised to the number of the step.",
        )
        hat.mistake(
            "betas-swapped",
            new / rules.correction(other, t),
            "swapped β₁ and β₂ in the corrections",
            "β₁ belongs to m, and β₂ to v.",
        )
        corrected.append(hat)
    return corrected[0], corrected[1]
