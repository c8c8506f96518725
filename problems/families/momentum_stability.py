from problems.authoring import Worksheet, cases, family, rules, smallest
from problems.families.common import BETA, BETAS, MOMENTUM_RULES, bowl, loss
from problems.families.ravines import coefficients, shallow_axis_mistake, steepest
from problems.figures import specs


@family(
    "momentum-stability",
    title="The stability bound with momentum",
    topic="momentum",
    summary="Find the learning rate at which momentum stops converging.",
    cases=cases(weights=[2, 2, 3]),
    order=110,
)
def momentum_stability(sheet: Worksheet) -> None:
    a = coefficients(sheet, sheet.case["weights"])
    beta = sheet.given(BETA, [0.2, 0.25, 0.3, 0.4, *BETAS, 0.85, 0.95])
    sheet.prompt(
        f"Momentum with ${beta:eq}$ is run on the loss ${loss(a)}$. With gradient $g$, "
        "each step is",
        MOMENTUM_RULES["unscaled"].replace(r"\theta", "w"),
        r"From any start, it converges for every positive learning rate $\eta$ below a threshold "
        r"$\eta_{\max}$. At the threshold, one axis swings from side to side for ever.",
    )

    steep = steepest(sheet, a)
    sheet.hint(
        "The steepest axis stops converging first. In a swing that neither grows nor fades, each "
        r"step just flips both signs: $w' = -w$ and $v' = -v$."
    )
    sheet.hint(
        r"Put $v = -v'$ and $g = \lambda w$ into the velocity's rule: "
        r"$v' = \lambda w / (1 + \beta)$. To flip $w$, the step $\eta v'$ must be "
        r"$2w$."
    )
    eta_max = sheet.ask(
        "eta_max",
        r"\eta_{\max}",
        2 * (1 + beta) / steep,
        "Solve for the rate",
        question="At what learning rate does momentum stop converging?",
    )
    eta_max.mistake(
        "momentum-ignored",
        2 / steep,
        "used the bound of plain descent",
        "Momentum moves the bound: on a swinging axis, the stored velocity opposes the gradient.",
    )
    eta_max.mistake(
        "bound-lowered",
        2 * (1 - beta) / steep,
        "lowered the bound by the factor 1 − β",
        "Velocity builds up only while the gradient keeps its sign. Here it flips at every step.",
    )
    eta_max.mistake(
        "bound-over-complement",
        2 / ((1 - beta) * steep),
        "divided the bound of plain descent by 1 − β",
        "That factor belongs to a steady gradient. Here the gradient flips at every step.",
    )
    shallow_axis_mistake(eta_max, 2 * (1 + beta) / rules.curvature(smallest(a)))
    sheet.say(
        r"That is $1 + \beta$ times the threshold of plain descent. The bound is strict: only "
        "rates below it converge."
    )
    sheet.solution_figure(
        lambda n: specs.axes_by_step(
            bowl(n, a),
            [1] * len(a),
            [specs.Optimizer("momentum-unscaled", s * n(eta_max), n(beta)) for s in (1, 0.9)],
            25,
        )
    )
