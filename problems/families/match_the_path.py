from collections.abc import Callable
from itertools import permutations

from problems.authoring import (
    POSITIVE,
    Numbers,
    Parameter,
    Term,
    Worksheet,
    cases,
    family,
    rules,
    significant,
    vector,
    when,
)
from problems.families.common import (
    BETA,
    BETA2,
    DESCENT_RULE,
    MOMENTUM_RULES,
    RMSPROP_RULE,
    W0,
    bowl,
    loss,
    ravine,
    signed,
    spaced,
)
from problems.figures import specs
from problems.item import Figure

ORDERS = ["".join(order) for order in permutations("123")]
COMPARE = Parameter("compare", "", "What differs between the runs", choices=("optimizers", "rates"))
ORDER = Parameter(
    "order", "", "Which run made paths A, B and C", choices=tuple(ORDERS), fixes_key=True
)
RATES = Parameter("eta", r"\eta", "The three runs' learning rates", POSITIVE)
STEPS = 12

MISTAKES = {
    "gd": (
        "took another path for plain descent's",
        "Its steps cross the contours at right angles.",
    ),
    "momentum": (
        "took another path for momentum's",
        "Its stored velocity can carry it past the floor.",
    ),
    "rmsprop": ("took another path for RMSProp's", "Its first step is the same size on both axes."),
    "small-rate": (
        "took another path for the smallest rate's",
        "That has the shortest first step.",
    ),
    "middle-rate": ("took another path for the middle rate's", "Compare the three first steps."),
    "large-rate": ("took another path for the largest rate's", "That has the longest first step."),
}

Run = tuple[str, str, str]  # its id, its name, and how to know its path
Optimizers = Callable[[Numbers], list[specs.Optimizer]]


@family(
    "match-the-path",
    title="Match the paths",
    topic="rmsprop",
    summary="Tell from a contour plot which optimizer, or which learning rate, made each path.",
    cases=cases(compare=COMPARE.choices, order=ORDERS),
    order=80,
)
def match_the_path(sheet: Worksheet) -> None:
    by_rate = sheet.option(COMPARE) == "rates"
    order = [int(digit) - 1 for digit in sheet.option(ORDER)]
    a, shallow, steep = ravine(sheet, [0.5, 1, 1.5, 2], [5, 6, 8, 10, 12], allowed=(2,))
    w0 = sheet.given(W0, signed(spaced(2, 5)), 2)
    sheet.require(abs(w0) > 0, "w0 must not be 0 on either axis, or the paths would overlap.")
    sheet.prefer(abs(w0[shallow]) >= abs(w0[steep]))
    # Where the gradient is diagonal, every optimizer sets off as RMSProp does.
    sheet.prefer(abs(a[steep] * w0[steep]) >= 1.5 * abs(a[shallow] * w0[shallow]))
    sheet.prompt(
        f"Three runs of {STEPS} steps start from ${w0:eq}$ on the loss ${loss(a)}$, whose gradient "
        "is $g$. The figure shows their paths."
    )
    runs, optimizers = (rates_compared if by_rate else optimizers_compared)(
        sheet, rules.curvature(a[steep])
    )

    for letter, made_by in zip("ABC", order, strict=True):
        question = sheet.choose(f"path_{letter.lower()}", f"Which run made path {letter}?")
        for index, (run_id, name, clue) in enumerate(runs):
            option = question.option(run_id, name, index == made_by, f"Path {letter} {clue}")
            option.mistake(f"taken-for-{run_id}", *MISTAKES[run_id])

    def paths(n: Numbers, reveal: bool = False) -> Figure:
        shown = [optimizers(n)[index] for index in order]
        return specs.lettered_paths(bowl(n, a), n.point(w0), shown, STEPS, reveal=reveal)

    sheet.figure(paths)
    sheet.solution_figure(lambda n: paths(n, reveal=True))


def rates_compared(sheet: Worksheet, steep: Term) -> tuple[list[Run], Optimizers]:
    pools = spaced(0.15, 0.3, 0.05), spaced(0.8, 0.95, 0.05), spaced(1.6, 1.85, 0.05)
    eta = sheet.given(
        RATES, vector(*(significant(sheet.random(pool) / steep, 2) for pool in pools))
    )
    sheet.require((eta[0] < eta[1]) & (eta[1] < eta[2]), "eta must list three rising rates.")
    sheet.prompt("All three use gradient descent, each with its own learning rate:", DESCENT_RULE)
    m = sheet.let(
        "multipliers",
        "m",
        rules.multiplier(eta, steep),
        "What each rate multiplies the steep axis by",
    )
    sheet.hint("The larger the rate, the longer the first step. A negative multiplier zigzags.")
    clues = "the shortest", "the middle", "the longest"
    runs = [
        (
            run_id,
            rf"$\eta = {eta[index]}$",
            f"has {clues[index]} first step, which multiplies the steep axis by ${m[index]}$.",
        )
        for index, run_id in enumerate(["small-rate", "middle-rate", "large-rate"])
    ]
    return runs, lambda n: [specs.Optimizer("gd", rate) for rate in n.point(eta)]


def optimizers_compared(sheet: Worksheet, steep: Term) -> tuple[list[Run], Optimizers]:
    shared = significant(sheet.random(spaced(0.3, 0.6, 0.05)) / steep, 2)
    eta = sheet.given(RATES, vector(shared, shared, sheet.random([0.15, 0.2, 0.25])))
    beta = sheet.given(BETA, [0.75, 0.8, 0.85])
    beta2 = sheet.given(BETA2, [0.9, 0.95])
    sheet.require(beta > 0, "beta must be greater than 0, or momentum is plain descent.")
    sheet.prompt(
        rf"One is plain descent, $w' = w - \eta g$, with $\eta = {eta[0]}$.",
        rf"One is momentum, with $\eta = {eta[1]}$, ${beta:eq}$ and $v$ starting at 0:",
        MOMENTUM_RULES["unscaled"].replace(r"\theta", "w"),
        rf"One is RMSProp, with $\eta = {eta[2]}$, ${beta2:eq}$ and $E$ starting at 0:",
        RMSPROP_RULE,
    )
    sheet.hint(
        "Look at the direction of each first step, and at which path carries on past the floor."
    )
    descent = when(
        (eta[0] * steep).between(0.2, 1),
        "drops towards the floor of the ravine, then creeps along it.",
        "sets off at right angles to the contours at every step.",
    )
    momentum = when(
        (eta[1] * steep).between(0.2, 1) & (beta > 0.7),
        "keeps its speed, so it swings past the floor and runs along it.",
        "keeps some of its speed, which each step adds to the gradient's pull.",
    )
    runs = [
        ("gd", "Plain descent", descent),
        ("momentum", "Momentum", momentum),
        ("rmsprop", "RMSProp", "sets off with a step of the same size on both axes."),
    ]

    def optimizers(n: Numbers) -> list[specs.Optimizer]:
        return [
            specs.Optimizer("gd", n(eta[0])),
            specs.Optimizer("momentum-unscaled", n(eta[1]), beta=n(beta)),
            specs.Optimizer("rmsprop", n(eta[2]), beta2=n(beta2)),
        ]

    return runs, optimizers
