from problems.authoring import Worksheet, cases, family, largest, listing, rules, smallest, vector
from problems.families.common import (
    BETA2,
    ETA,
    RMSPROP_RULE,
    W0,
    bowl,
    loss,
    ravine,
    spaced,
)
from problems.families.rmsprop_mistakes import mean_square_mistakes, step_mistakes
from problems.families.traces import (
    KEEP_DIGITS,
    STEPS,
    after,
    gradient_step,
    steps_in_words,
    weights_step,
)
from problems.figures import specs


@family(
    "rmsprop-trace",
    title="RMSProp down a ravine",
    topic="rmsprop",
    summary="Follow a few steps of RMSProp, and see whether the ravine bends its path.",
    cases=cases(diagonal=["yes", "no"], steps=[2, 2, 3], steep_first=[False, True]),
    order=20,
)
def rmsprop_trace(sheet: Worksheet) -> None:
    a, _, _ = ravine(sheet, [0.5, 1, 1.5, 2, 3], [4, 5, 6, 8, 10, 15, 20, 25], W0)
    starts = spaced(1, 6, 0.5)
    w0 = sheet.given(
        W0, sheet.random(starts) if sheet.case["diagonal"] == "yes" else starts, len(a)
    )
    eta = sheet.given(ETA, [0.045, 0.05, 0.08, 0.1, 0.12, 0.15, 0.2])
    beta2 = sheet.given(BETA2, [0.75, 0.8, 0.9, 0.9, 0.95])
    steps = sheet.count(STEPS)
    sheet.require(abs(w0) > 0, "w0 must not be 0 on any axis: with ε = 0 its step would be 0/0.")
    sheet.prompt(
        f"RMSProp is run on the loss ${loss(a)}$. Each weight, with gradient $g$, has its own $E$:",
        RMSPROP_RULE,
        f"It starts from ${w0:eq}$ with $E = 0$, and takes {steps_in_words(steps)} with "
        f"{listing(eta, beta2)}.",
        KEEP_DIGITS,
    )

    w, e = w0, vector(*[0] * len(a))
    for step in range(1, steps + 1):
        g = gradient_step(sheet, a, w, step)
        e_new = sheet.step(
            f"e{step}",
            after("E", step),
            rules.mean_square(e, g, beta2),
            f"The averages after step {step}",
            cell=(f"Step {step}", "Average $E$"),
        )
        mean_square_mistakes(e_new, e, g, beta2)
        e_new.mistake(
            "average-reset",
            rules.mean_square(0, g, beta2),
            "started E from 0 again at every step",
            "Each step's E′ is the next step's E.",
        )
        moved = weights_step(sheet, w - rules.adaptive_step(g, e_new, eta), w0, step, steps)
        step_mistakes(moved, e_new, e, g, eta, start=w)
        w, e = moved, e_new
    sheet.prefer(w * w0 > 0)

    if len(a) > 1:
        level = largest(abs(w0)).equals(smallest(abs(w0)))
        diagonal = sheet.choose(
            "diagonal",
            "Does the path keep to the straight line from its start to the minimum?",
            answer=sheet.case["diagonal"],
            hint="On that line, the weights stay in the ratio in which they started.",
        )
        cancels = (
            r"As $E$ starts at 0 and $\varepsilon = 0$, the coefficients cancel out of the steps. "
        )
        diagonal.option(
            "yes", "Yes", level, cancels + "Weights that start the same size stay the same size."
        ).mistake(
            "always-diagonal",
            "assumed that RMSProp always heads straight for the minimum",
            "Its first step is the same size on every axis, however far each has to go.",
        )
        diagonal.option(
            "no",
            "No",
            ~level,
            cancels + "The first step takes as much from each weight, which changes their ratio.",
        ).mistake(
            "curvature-bends-path",
            "assumed that the steep axis moves faster, as it does in plain descent",
            "Each gradient is divided by a root that grows with it.",
        )
    sheet.solution_figure(
        lambda n: specs.contours(
            bowl(n, a),
            n.point(w0),
            [specs.Optimizer("rmsprop", n(eta), beta2=n(beta2))],
            steps,
            answer_part="w",
        )
    )
