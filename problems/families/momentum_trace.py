from functools import reduce
from operator import or_

from problems.authoring import (
    Condition,
    Step,
    Term,
    Worksheet,
    cases,
    family,
    listing,
    rules,
    vector,
)
from problems.families.common import (
    BETA,
    CONVENTION,
    MOMENTUM_RULES,
    W0,
    bowl,
    loss,
    rate_for,
    ravine,
    signed,
    spaced,
)
from problems.families.momentum_update import rival_steps, velocity_mistakes
from problems.families.traces import (
    KEEP_DIGITS,
    STEPS,
    after,
    gradient_step,
    progress_part,
    starts_at_rest,
    steps_in_words,
    weights_step,
)
from problems.figures import specs

# For each answer, coefficients of the steep axis and values of ηλ on it that tend to give it.
POOLS: dict[str, tuple[list[float], list[float]]] = {
    "neither": ([4, 5, 8, 10, 20], spaced(0.1, 0.5, 0.05)),
    "steep": ([5, 8, 10, 12, 20], spaced(0.6, 1.8, 0.1)),
    "both": ([2, 2.5, 4, 5], spaced(1.3, 1.8, 0.1)),
}


@family(
    "momentum-trace",
    title="Momentum down a ravine",
    topic="momentum",
    summary="Follow a few steps of momentum, and compare it with plain descent.",
    cases=[
        *cases(convention=rules.CONVENTIONS, overshoot=["neither", "steep"], steps=[2, 3]),
        *cases(convention=rules.CONVENTIONS, overshoot=["both"], steps=[3, 3]),
    ],
    order=30,
)
def momentum_trace(sheet: Worksheet) -> None:
    convention = sheet.option(CONVENTION)
    coefficients, products = POOLS[sheet.case["overshoot"]]
    a, shallow, steep = ravine(sheet, [0.5, 1, 1, 2], coefficients, W0)
    w0 = sheet.given(W0, signed(spaced(1, 10)), len(a))
    eta = rate_for(sheet, a[steep], products)
    sheet.prefer(eta * a[steep] < 1)  # so that plain descent converges at a pinned η
    beta = sheet.given(BETA, [0.4, 0.5, 0.6] if convention == "averaged" else [0.5, 0.6, 0.8, 0.9])
    steps = sheet.count(STEPS)
    sheet.prompt(
        f"Momentum is run on the loss ${loss(a)}$, whose minimum is at 0. With gradient $g$ and "
        "velocity $v$, each step is",
        MOMENTUM_RULES[convention].replace(r"\theta", "w"),
        f"It starts from ${w0:eq}$ with $v = 0$, and takes {steps_in_words(steps)} with "
        rf"{listing(eta, beta)}. Plain descent, $w' = w - \eta g$, has the same start and $\eta$.",
        KEEP_DIGITS,
    )

    path, v = [w0], vector(*[0] * len(a))
    for step in range(1, steps + 1):
        g = gradient_step(sheet, a, path[-1], step)
        v_new = sheet.step(
            f"v{step}",
            after("v", step),
            rules.velocity(convention, v, g, beta, eta),
            f"The velocity after step {step}",
            cell=(f"Step {step}", "Velocity $v$"),
        )
        velocity_mistakes(v_new, convention, v, g, beta, eta)
        moved = path[-1] - rules.momentum_step(convention, v_new, eta)
        w = weights_step(sheet, moved, w0, step, steps)
        for mistake_id, wrong in rival_steps(convention, v_new, eta).items():
            w.mistake(mistake_id, path[-1] - wrong)
        w.mistake(
            "old-velocity",
            path[-1] - rules.momentum_step(convention, v, eta),
            "stepped with the old velocity",
            "Update v first, and step with v′.",
        )
        path.append(w)
        v = v_new

    w_gd = plain_descent(sheet, a, w0, eta, steps)
    if not starts_at_rest(sheet, shallow):
        where = "on the shallow axis" if len(a) > 1 else "so far"
        ask_progress(sheet, w0[shallow], w[shallow], w_gd[shallow], where)
    if not starts_at_rest(sheet, steep):
        ask_overshoot(sheet, path, shallow, steep)
    sheet.solution_figure(
        lambda n: specs.contours(
            bowl(n, a),
            n.point(w0),
            [
                specs.Optimizer(f"momentum-{convention}", n(eta), n(beta)),
                specs.Optimizer("gd", n(eta)),
            ],
            steps,
            answer_part="w",
        )
    )


def plain_descent(sheet: Worksheet, a: Term, w0: Term, eta: Term, steps: int) -> Step:
    w_gd = sheet.ask(
        "w_gd",
        "u",
        rules.multiplier(eta, rules.curvature(a)) ** steps * w0,
        "Plain descent multiplies each weight by the same number at every step",
        question=f"Where is plain descent after {steps_in_words(steps)}?",
        start=w0,
    )
    return w_gd.mistake("gradient-halved", rules.multiplier(eta, a) ** steps * w0)


def ask_progress(sheet: Worksheet, w0: Term, w: Term, w_gd: Term, where: str) -> None:
    progress_part(sheet, "progress", "p", w0, w, where, who="momentum")
    covered = w0 - w, w0 - w_gd
    sheet.prefer(~(covered[0] / covered[1]).between(0.97, 1.03))
    sheet.ask(
        "speed_up",
        "r",
        covered[0] / covered[1],
        "Momentum's distance, over plain descent's",
        question=f"How many times as far as plain descent has momentum moved {where}?",
    ).mistake(
        "ratio-inverted",
        covered[1] / covered[0],
        "turned the ratio upside down",
        "Momentum goes on top.",
    )


def ask_overshoot(sheet: Worksheet, path: list[Term], shallow: int, steep: int) -> None:
    def crosses(axis: int) -> Condition:
        return reduce(or_, (w[axis] * path[0][axis] < 0 for w in path[1:]))

    hint = "A weight has overshot if its sign, after any step, differs from its sign at the start."
    if shallow == steep:
        overshoot = sheet.choose("overshoot", "Does momentum overshoot the minimum?", hint=hint)
        overshoot.option("yes", "Yes", crosses(steep), "The weight changes sign.")
        overshoot.option("no", "No", ~crosses(steep), "The weight keeps its sign.")
        return
    overshoot = sheet.choose(
        "overshoot",
        "On which axes does momentum overshoot the minimum, at any of these steps?",
        answer=sheet.case["overshoot"],
        hint=hint,
    )
    overshoot.option("neither", "On neither", ~crosses(steep), "Both weights keep their signs.")
    overshoot.option(
        "steep",
        "On the steep axis alone",
        crosses(steep) & ~crosses(shallow),
        f"$w_{steep + 1}$ changes sign, and $w_{shallow + 1}$ does not.",
    )
    overshoot.option(
        "both", "On both", crosses(steep) & crosses(shallow), "Both weights change sign."
    )
