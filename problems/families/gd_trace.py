from problems.authoring import Worksheet, cases, family, rules
from problems.families.common import (
    DESCENT_RULE,
    W0,
    bowl,
    curvature_step,
    loss,
    rate_for,
    ravine,
    signed,
    spaced,
)
from problems.families.descent import multiplier_mistakes
from problems.families.traces import (
    KEEP_DIGITS,
    STEPS,
    progress_part,
    starts_at_rest,
    steps_in_words,
    weights_step,
)
from problems.figures import specs


@family(
    "gd-trace",
    title="Descent down a ravine",
    topic="curvature",
    summary="Follow a few steps of gradient descent, and compare its progress on the two axes.",
    cases=cases(steps=[2, 3, 4], steep_first=[False, True]),
    order=20,
)
def gd_trace(sheet: Worksheet) -> None:
    a, shallow, steep = ravine(sheet, [0.5, 1, 1, 1.5, 2, 3], [5, 6, 8, 10, 12, 15, 20, 25], W0)
    w0 = sheet.given(W0, signed(spaced(2, 10)), len(a))
    eta = rate_for(sheet, a[steep], spaced(0.3, 0.8, 0.1))
    sheet.prefer(eta * a[steep] < 1)  # so that a pinned η gets a loss on which it converges
    steps = sheet.count(STEPS)
    sheet.prompt(
        f"Gradient descent is run on the loss ${loss(a)}$, whose minimum is at 0. With gradient "
        "$g$, each step is",
        DESCENT_RULE,
        f"It starts from ${w0:eq}$ and takes {steps_in_words(steps)} with ${eta:eq}$.",
        KEEP_DIGITS,
    )

    curvature = curvature_step(sheet, a)
    multipliers = sheet.ask(
        "multipliers",
        "m",
        rules.multiplier(eta, curvature),
        r"The gradient is $\lambda w$, so each step multiplies a weight by the same number",
        question="What does one step multiply each weight by?",
        intermediate=True,
    )
    multiplier_mistakes(multipliers, eta, curvature)
    path = [w0]
    for step in range(1, steps + 1):
        path.append(w := weights_step(sheet, multipliers * path[-1], w0, step, steps))
    w.mistake("one-step-short", path[-2], "stopped one step early", "The start is step 0.")
    w.mistake(
        "stale-gradient",
        w0 - steps * (1 - multipliers) * w0,
        "used the first gradient for every step",
        "The gradient shrinks with the weight, so work it out afresh each time.",
    )

    axes = {"progress": ("shallow", shallow), "progress_steep": ("steep", steep)}
    for part_id, (name, axis) in list(axes.items())[: len(a)]:
        where = f"on the {name} axis" if len(a) > 1 else "so far"
        label = rf"p_{{\text{{{name}}}}}" if len(a) > 1 else "p"
        if not starts_at_rest(sheet, axis):
            progress_part(sheet, part_id, label, w0[axis], w[axis], where)
    sheet.solution_figure(
        lambda n: specs.contours(
            bowl(n, a), n.point(w0), [specs.Optimizer("gd", n(eta))], steps, answer_part="w"
        )
    )
