from problems.authoring import (
    SHARE,
    Numbers,
    Parameter,
    Term,
    Worksheet,
    cases,
    ceil,
    family,
    floor,
    largest,
    ln,
    rules,
    smallest,
    when,
)
from problems.families.common import DESCENT_RULE, A, curvature_step, loss, rate_for, spaced
from problems.figures import specs
from problems.item import Figure

SHRINK = Parameter("shrink", "s", "The share of its start that each weight must shrink to", SHARE)
# Values of ηλ on the steep axis, for each axis that may be the slowest.
REACHES = {"shallow": spaced(0.4, 1.7, 0.1), "steep": spaced(1.7, 1.96, 0.02)}
# Below any shrink that can be pinned, so it counts one step, as 0 would if it had a logarithm.
ALMOST_ZERO = 1e-13


@family(
    "steps-to-tolerance",
    title="How many steps does it take?",
    topic="curvature",
    summary="Count the steps that descent needs to shrink every weight to a share of its start.",
    cases=cases(slowest=["shallow", "shallow", "steep"]),
    order=110,
)
def steps_to_tolerance(sheet: Worksheet) -> None:
    size = sheet.size(A, usual=2, allowed=(None, 2, 3))
    a = sheet.given(A, [0.5, 1.5, 2.5, *spaced(1, 12), 15, 16, 20, 25, 30, 40, 50], size)
    eta = rate_for(sheet, largest(a), REACHES[sheet.case["slowest"]])
    shrink = sheet.given(SHRINK, [0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.001])
    sheet.require(
        eta * largest(a) < 1,
        "eta must be less than 1 divided by the largest of a, or descent never converges.",
    )
    steep_is_slowest = eta * (smallest(a) + largest(a)) > 1
    sheet.assume(steep_is_slowest if sheet.case["slowest"] == "steep" else ~steep_is_slowest)
    sheet.prompt(
        f"Gradient descent is run on the loss ${loss(a)}$, with ${eta:eq}$. No weight starts at 0. "
        "With gradient $g$, each step is",
        DESCENT_RULE,
        f"The run stops once every weight is at most ${shrink:eq}$ times its starting size.",
    )

    curvature = curvature_step(sheet, a)
    says = "Each step multiplies each weight by a fixed factor"
    m = sheet.step("multipliers", "m", rules.multiplier(eta, curvature), says)
    factor = sheet.ask(
        "factor",
        "r",
        largest(abs(m)),
        "The factor that is largest in size is the slowest",
        question="What does one step multiply the size of the slowest weight by?",
        intermediate=True,
    )
    factor.mistake(
        "fastest-axis",
        smallest(abs(m)),
        "followed the axis that shrinks fastest",
        "Every weight must arrive. The slowest has the factor nearest to 1 or to −1.",
    )
    factor.mistake(
        "share-removed",
        eta * smallest(curvature),
        "took ηλ as the factor",
        "That is the share of the weight that a step removes. The factor is what is left.",
    )
    sheet.hint(r"After $n$ steps its size is $r^n$ times its start, so you need $r^n \le s$.")
    r = sheet.let("nonzero", "r", largest(factor, ALMOST_ZERO))
    says = when(factor.equals(0), "$0$ has no logarithm, but any tiny $r$ gives the same count", "")
    exact = sheet.let("exact", "x", ln(shrink) / ln(r), says + when(factor > 0, "Solve $r^x = s$"))
    question = "How many steps does the run take?"
    says = when(exact.equals(ceil(exact)), "Landing on $s$ is enough", "Round up to a whole number")
    steps = sheet.ask("steps", "n", ceil(exact), says, question=question, form="count")
    steps.mistake(
        "rounded-down",
        floor(exact),
        "rounded the number of steps down",
        "Raise r to that power, and compare the result with s.",
    )
    steps.mistake(
        "equal-steps",
        ceil((1 - shrink) / (1 - factor)),
        "took every step to be as long as the first",
        "A step removes a share of what is left, so the steps get shorter.",
    )
    sheet.prefer(steps.between(4, 200) & (steps - exact).between(0.05, 0.95))
    sheet.solution_figure(lambda n: _shrinking(n, m, shrink, int(n(steps))))


def _shrinking(numbers: Numbers, multipliers: Term, shrink: Term, steps: int) -> Figure:
    shown = range(min(steps + 3, 200))
    sizes = {
        f"Weight {axis}": [abs(multiplier) ** step for step in shown]
        for axis, multiplier in enumerate(numbers.point(multipliers), 1)
    }
    alt = "Each weight's size by step, as a share of its start, falling towards the level s."
    levels, marked = {"s": numbers(shrink)}, steps if steps in shown else None
    return specs.series(sizes, "Share of the start", alt, levels=levels, marked_step=marked)
