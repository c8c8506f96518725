"""What several families ask about plain gradient descent, and the mistakes made on it."""

from problems.authoring import Step, Term, Worksheet
from problems.families.ravines import shallow_axis_mistake


def multiplier_mistakes(multiplier: Step, eta: Term, curvature: Term) -> None:
    multiplier.mistake(
        "share-removed",
        eta * curvature,
        "gave ηλ, the share that a step takes away",
        "The multiplier is the share that is left.",
    )
    multiplier.mistake("step-added", 1 + eta * curvature, "added the step", "Descent subtracts it.")


def ask_threshold(sheet: Worksheet, steep: Term, shallow: Term) -> Step:
    """Asks for the stability bound, given the largest and smallest curvatures."""
    sheet.hint(
        r"Each step multiplies an axis by $1 - \eta\lambda$, which shrinks it only while "
        r"$\eta\lambda < 2$. The steepest axis reaches that limit first."
    )
    eta_max = sheet.ask(
        "eta_max",
        r"\eta_{\max}",
        2 / steep,
        "The threshold",
        question="At what learning rate does descent stop converging?",
    )
    eta_max.mistake(
        "one-over-curvature",
        1 / steep,
        "used 1/λ as the threshold",
        "That rate lands the axis on its minimum. A little more overshoots, but still converges.",
    )
    shallow_axis_mistake(eta_max, 2 / shallow)
    return eta_max


def ask_kappa(sheet: Worksheet, steep: Term, shallow: Term) -> Step:
    kappa = sheet.ask(
        "kappa",
        r"\kappa",
        steep / shallow,
        "The condition number",
        question="What is the condition number?",
    )
    kappa.mistake(
        "kappa-inverted",
        shallow / steep,
        "divided the smallest curvature by the largest",
        "The steepest curvature goes on top.",
    )
    kappa.mistake(
        "kappa-difference", steep - shallow, "subtracted the curvatures", "κ is their ratio."
    )
    return kappa
