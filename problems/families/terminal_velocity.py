from problems.authoring import Worksheet, family, listing, rules
from problems.families.common import BETA, BETAS, ETA, MOMENTUM_RULES, G, spaced
from problems.figures import specs
from problems.item import Figure


@family(
    "terminal-velocity",
    title="Terminal velocity",
    topic="momentum",
    summary="Find the step that momentum settles to on a constant slope.",
    order=100,
)
def terminal_velocity(sheet: Worksheet) -> None:
    g = sheet.given(G, [*spaced(0.5, 10, 0.5), *spaced(11, 20)])
    beta = sheet.given(BETA, [*BETAS, 0.95, 0.96, 0.98, 0.99])
    eta = sheet.given(ETA, [0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.1, 0.2, 0.25, 0.3])
    sheet.prompt(
        f"On a long, even slope the gradient is ${g:eq}$ at every step. Momentum starts from "
        f"$v = 0$, with {listing(beta, eta)}:",
        MOMENTUM_RULES["unscaled"],
        "As the steps go on, the velocity approaches a limit.",
    )

    sheet.hint(r"At the limit an update leaves the velocity as it was: $v = \beta v + g$.")
    limit = sheet.ask(
        "v_limit",
        r"v_\infty",
        g / (1 - beta),
        "Solve for the velocity",
        question="What value does the velocity approach?",
        intermediate=True,
    )
    limit.mistake(
        "no-build-up",
        g,
        "took the velocity to settle at the gradient",
        "Averaged momentum does. Here each gradient is added whole, so the velocity builds up.",
    )
    limit.mistake(
        "two-steps-only",
        (1 + beta) * g,
        "stopped after two steps",
        "Every earlier gradient still counts for something: g + βg + β²g + …",
    )
    limit.mistake(
        "divided-by-beta",
        g / beta,
        "divided by β",
        "Collect the terms in v on one side of v = βv + g first.",
    )
    limit.mistake(
        "multiplied-by-complement",
        (1 - beta) * g,
        "multiplied by 1 − β",
        "The velocity starts at g after one step, and only grows in size.",
    )
    step = sheet.ask(
        "step",
        r"\theta - \theta'",
        eta * limit,
        "The step at that velocity",
        question=r"What value does the step, the amount subtracted from $\theta$, approach?",
    )
    step.mistake("eta-missed", limit, "left out η", "The step is ηv′.")
    sheet.say(
        rf"Plain descent steps by $\eta g = {eta * g}$. On a steady slope, momentum's step tends "
        rf"to $1/(1 - \beta)$ times that."
    )
    sheet.solution_figure(lambda n: _build_up(n(eta * g), n(beta), n(step)))


def _build_up(first: float, beta: float, limit: float) -> Figure:
    shown = range(1, min(round(5 / (1 - beta)), 200) + 1)
    steps = {"Momentum": [limit * rules.correction(beta, t) for t in shown]}
    steps["Plain descent"] = [first for _ in shown]
    alt = "Momentum's step starts equal to plain descent's, then grows in size towards a limit."
    return specs.series(steps, "Amount subtracted", alt, first_step=1, levels={"limit": limit})
