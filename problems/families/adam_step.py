from problems.authoring import Worksheet, cases, family, listing, rules, when
from problems.families.adam_update import corrected_averages, draw_state
from problems.families.common import ADAM_RULE


@family(
    "adam-step",
    title="One step of Adam",
    topic="adam",
    summary="Update both averages, correct their bias, and step.",
    cases=cases(first_step=[True, False, False]),
    order=20,
)
def adam_step(sheet: Worksheet) -> None:
    state = draw_state(sheet, sheet.case["first_step"])
    theta, m, v, g, beta1, beta2, eta, t = state
    sheet.prompt(
        r"Adam keeps averages $m$ of the gradient $g$ and $v$ of its square. At step $t$, counted "
        r"from 1, it updates and corrects them, then moves the parameter $\theta$:",
        ADAM_RULE,
        f"Take step ${t:eq}$ from {listing(theta, m, v, g)}, with {listing(beta1, beta2, eta)}.",
    )
    m_hat, v_hat = corrected_averages(sheet, state, asked=True)
    step = rules.adaptive_step(m_hat, v_hat, eta)
    theta_new = sheet.ask(
        "theta_new",
        r"\theta'",
        theta - step,
        "The new parameter",
        question=r"What is $\theta'$?",
        start=theta,
    )
    theta_new.mistake("step-added", theta + step, "added the step", "Descent subtracts it.")
    theta_new.mistake(
        "no-root",
        theta - eta * m_hat / v_hat,
        "left out the square root",
        "Divide by the root of the corrected average square.",
    )
    theta_new.mistake(
        "raw-gradient",
        theta - rules.adaptive_step(g, v_hat, eta),
        "stepped with g, as RMSProp does",
        "Adam steps with the corrected average gradient.",
    )
    sheet.say(
        when(
            abs(step).equals(eta),
            r"The step's size is exactly $\eta$, as it always is at Adam's first step.",
            r"The step is $\eta$ times a ratio that does not depend on the gradients' scale.",
        )
    )
