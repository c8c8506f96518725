"""The mistakes that are made on any RMSProp step."""

from problems.authoring import Step, Term, rules
from problems.families.common import swapped_average

NO_SQUARE = "left the gradient unsquared", "This average is of g²."
DECAY_SWAPPED = "swapped β₂ and 1 − β₂", "β₂ multiplies the old average, and 1 − β₂ the new square."


def mean_square_mistakes(new: Step, old: Term, g: Term, beta2: Term) -> None:
    new.mistake("no-square", rules.moving_average(old, g, beta2), *NO_SQUARE)
    new.mistake("decay-swapped", swapped_average(old, g**2, beta2), *DECAY_SWAPPED)


def step_mistakes(
    result: Step, new: Term, old: Term, g: Term, eta: Term, start: Term | None = None
) -> None:
    """``result`` is the step itself, or, given a ``start``, where the step ends."""

    def taking(step: Term) -> Term:
        return step if start is None else start - step

    result.mistake(
        "no-root",
        taking(eta * g / new),
        "left out the square root",
        "Divide by the root of the average.",
    )
    result.mistake(
        "old-average",
        taking(rules.adaptive_step(g, old, eta)),
        "divided by the old average's root",
        "Update the average first.",
    )
    result.mistake(
        "plain-step",
        taking(eta * g),
        "took the plain step ηg",
        "RMSProp divides that by the root of the average squared gradient.",
    )
