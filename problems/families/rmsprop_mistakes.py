"""The mistakes that are made on any RMSProp step."""

from problems.authoring import Step, Term, rules, sqrt


def mean_square_mistakes(new: Step, old: Term, g: Term, beta2: Term) -> None:
    new.mistake(
        "no-square",
        rules.moving_average(old, g, beta2),
        "averaged the gradient without squaring it",
        "This average is of g².",
    )
    new.mistake(
        "decay-swapped",
        rules.mean_square(old, g, 1 - beta2),
        "swapped β₂ and 1 − β₂",
        "β₂ multiplies the old average, and 1 − β₂ the new square.",
    )


def step_mistakes(root: Step, step: Step, new: Term, old: Term, g: Term, eta: Term) -> None:
    root.mistake("no-root", new, "left out the square root", "Divide by the root of the average.")
    root.mistake(
        "old-average", sqrt(old), "divided by the old average's root", "Update the average first."
    )
    step.mistake(
        "plain-step",
        eta * g,
        "took the plain step ηg",
        "RMSProp divides that by the root of the average squared gradient.",
    )
