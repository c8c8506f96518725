from problems.authoring import (
    NOT_NEGATIVE,
    Parameter,
    Worksheet,
    cases,
    family,
    listing,
    rules,
    sqrt,
)
from problems.families.common import ETA, THETA, G, signed, spaced

S = Parameter("s", "s", "The sum of the squared gradients before the step", NOT_NEGATIVE)


@family(
    "adagrad-step",
    title="One step of AdaGrad",
    topic="rmsprop",
    summary="Add a squared gradient to AdaGrad's sum, and take the step that it scales.",
    cases=cases(first_step=[True, False, False, False, False]),
    order=100,
)
def adagrad_step(sheet: Worksheet) -> None:
    size = sheet.size(THETA, S, G, usual=None, allowed=(None, 2, 3))
    theta = sheet.given(THETA, signed(spaced(0.5, 5, 0.5)), size)
    s = sheet.given(S, 0 if sheet.case["first_step"] else [*spaced(2, 24), 36, 48, 64, 75], size)
    g = sheet.given(G, signed([0.5, 1.5, *spaced(2, 10), 12]), size)
    eta = sheet.given(ETA, [0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8])
    sheet.require(s + g**2 > 0, "s and g cannot both be 0: the step would be 0 divided by 0.")
    sheet.prompt(
        "AdaGrad keeps the sum $s$ of all the squared gradients so far, and divides the gradient "
        "$g$ by its root:",
        r"$$s' = s + g^2$$",
        r"$$\theta' = \theta - \frac{\eta g}{\sqrt{s'} + \varepsilon}, \qquad \varepsilon = 0$$",
        f"Take one step from {listing(theta, s, g)}, with ${eta:eq}$.",
    )

    s_new = sheet.ask(
        "s_new",
        "s'",
        rules.sum_of_squares(s, g),
        "Add the new square to the sum",
        question="What is the new sum?",
        old=s,
        intermediate=True,
    )
    s_new.mistake("no-square", s + g, "added the gradient without squaring it", "The sum is of g².")
    s_new.mistake("history-dropped", g**2, "left out the old sum", "AdaGrad keeps all of it.")
    theta_new = sheet.ask(
        "theta_new",
        r"\theta'",
        theta - rules.adaptive_step(g, s_new, eta),
        "Divide the gradient by the new sum's root, and step",
        question="What is the new parameter?",
        start=theta,
    )
    theta_new.mistake(
        "no-root", theta - eta * g / s_new, "left out the square root", "Divide by the sum's root."
    )
    theta_new.mistake(
        "old-sum", theta - eta * g / sqrt(s), "divided by the old sum's root", "Update s first."
    )
    theta_new.mistake(
        "plain-step",
        rules.descend(theta, g, eta),
        "took the plain step ηg",
        "AdaGrad divides that by the root of the sum.",
    )
    added = theta + rules.adaptive_step(g, s_new, eta)
    theta_new.mistake("step-added", added, "added the step", "Descent subtracts it.")
    sheet.say(
        "The sum never shrinks, so the same gradient gives a shorter step each time. RMSProp "
        "keeps an average instead, which forgets old gradients."
    )
