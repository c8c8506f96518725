from problems.authoring import (
    NOT_NEGATIVE,
    Parameter,
    Term,
    Worksheet,
    cases,
    family,
    listing,
    rules,
)
from problems.families.adam_update import State, corrected_averages, draw_state
from problems.families.common import ADAM_AVERAGES

DECAY = Parameter("decay", "d", "The weight decay", NOT_NEGATIVE)


@family(
    "adamw-step",
    title="One step of AdamW",
    topic="adam",
    summary="Take an Adam step with weight decay that is kept apart from the gradient.",
    cases=cases(first_step=[True, False, False, False]),
    order=110,
)
def adamw_step(sheet: Worksheet) -> None:
    state = draw_state(sheet, sheet.case["first_step"])
    theta, m, v, g, beta1, beta2, eta, t = state
    decay = sheet.given(DECAY, [0.1, 0.2, 0.25, 0.3, 0.4, 0.5])
    sheet.prefer(abs(decay * theta) < abs(g))
    sheet.prompt(
        r"AdamW is Adam with a weight decay $d$. At step $t$, counted from 1, it updates and "
        r"corrects its averages $m$ of the gradient $g$ and $v$ of its square:",
        ADAM_AVERAGES,
        r"It then subtracts both Adam's step $s$ and a share of the parameter $\theta$:",
        r"$$s = \frac{\eta \hat{m}}{\sqrt{\hat{v}} + \varepsilon}, \qquad \varepsilon = 0$$",
        r"$$\theta' = \theta - s - \eta d \theta$$",
        f"Take step ${t:eq}$ from {listing(theta, m, v, g)}, with "
        f"{listing(beta1, beta2, eta, decay)}.",
    )

    m_hat, v_hat = corrected_averages(sheet, state, asked=False)
    step = sheet.ask(
        "step",
        "s",
        rules.adaptive_step(m_hat, v_hat, eta),
        "Adam's step, which the decay does not touch",
        question="What is Adam's step? Keep its sign.",
        intermediate=True,
    )
    advice = "Divide by the root of the corrected average square."
    step.mistake("no-root", eta * m_hat / v_hat, "left out the square root", advice)
    shrink = rules.weight_decay(theta, eta, decay)
    theta_new = sheet.ask(
        "theta_new",
        r"\theta'",
        theta - step - shrink,
        "Subtract the step and the decay",
        question="What is the new parameter?",
        start=theta,
    )
    advice = "AdamW subtracts ηdθ as well as Adam's step."
    theta_new.mistake("decay-left-out", theta - step, "left out the weight decay", advice)
    theta_new.mistake("decay-added", theta - step + shrink, "added the weight decay", advice)
    theta_new.mistake(
        "decay-without-eta", theta - step - decay * theta, "left η out of the decay", advice
    )
    theta_new.mistake(
        "step-added", theta + step - shrink, "added the step", "Descent subtracts it."
    )
    theta_new.mistake(
        "decay-in-gradient",
        theta - _adam_step(state, g + decay * theta),
        "added dθ to the gradient, as Adam with an L2 penalty does",
        "AdamW keeps the decay out of both averages.",
    )
    sheet.say(
        r"The decay is not divided by $\sqrt{\hat{v}}$, so it takes the same share from every "
        "parameter, however large its gradients have been."
    )


def _adam_step(state: State, g: Term) -> Term:
    """Adam's step from this state, were the gradient ``g``."""
    _, m, v, _, beta1, beta2, eta, t = state
    m_hat = rules.moving_average(m, g, beta1) / rules.correction(beta1, t)
    v_hat = rules.mean_square(v, g, beta2) / rules.correction(beta2, t)
    step: Term = rules.adaptive_step(m_hat, v_hat, eta)
    return step
