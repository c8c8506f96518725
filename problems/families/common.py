"""Parameters, pools of numbers and printed rules that several families share."""

from collections.abc import Sequence
from fractions import Fraction

from problems.authoring import (
    DECAY,
    NOT_NEGATIVE,
    POSITIVE,
    Numbers,
    Parameter,
    Step,
    Term,
    Worksheet,
    late,
    rules,
    significant,
    vector,
    whole,
)
from problems.figures.specs import Loss

A = Parameter("a", "a", "The loss's coefficients, one for each weight", POSITIVE)
W0 = Parameter("w0", "w^{(0)}", "Where the weights start")
THETA = Parameter("theta", r"\theta", "The parameter before the step")
V = Parameter("v", "v", "The velocity before the step")
G = Parameter("g", "g", "The gradient")
ETA = Parameter("eta", r"\eta", "The learning rate", POSITIVE)
BETA = Parameter("beta", r"\beta", "The share of the velocity that is kept", DECAY)
BETA1 = Parameter("beta1", r"\beta_1", "The decay of the gradients' average", DECAY)
BETA2 = Parameter("beta2", r"\beta_2", "The decay of the squared gradients' average", DECAY)
T = Parameter("t", "t", "The number of the step, counted from 1", whole(1, 10_000))
M = Parameter("m", "m", "The gradients' average before the step")
V_SQUARES = Parameter("v", "v", "The squared gradients' average before the step", NOT_NEGATIVE)
CONVENTION = Parameter("convention", "", "Which form of momentum", choices=rules.CONVENTIONS)


def spaced(low: float, high: float, gap: float = 1) -> list[float]:
    """From ``low`` to ``high``, both included."""
    first, step = Fraction(str(low)), Fraction(str(gap))
    return [float(first + index * step) for index in range(round((high - low) / gap) + 1)]


def signed(sizes: Sequence[float]) -> list[float]:
    return [*sizes, *(-size for size in sizes)]


BETAS = [0.5, 0.6, 0.7, 0.75, 0.8, 0.9]
FIRST_DECAYS = [0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95]
SECOND_DECAYS = [0.9, 0.95, 0.96, 0.98, 0.99, 0.995, 0.998, 0.999]

DESCENT_RULE = r"$$w' = w - \eta g$$"
MOMENTUM_RULES = {
    "unscaled": r"$$v' = \beta v + g, \qquad \theta' = \theta - \eta v'$$",
    "scaled": r"$$v' = \beta v + \eta g, \qquad \theta' = \theta - v'$$",
    "averaged": r"$$v' = \beta v + (1 - \beta) g, \qquad \theta' = \theta - \eta v'$$",
}
RMSPROP_RULE = (
    r"$$E' = \beta_2 E + (1 - \beta_2) g^2$$"
    "\n\n"
    r"$$w' = w - \frac{\eta g}{\sqrt{E'} + \varepsilon}, \qquad \varepsilon = 0$$"
)
ADAM_AVERAGES = (
    r"$$m' = \beta_1 m + (1 - \beta_1) g$$"
    "\n\n"
    r"$$v' = \beta_2 v + (1 - \beta_2) g^2$$"
    "\n\n"
    r"$$\hat{m} = \frac{m'}{1 - \beta_1^t}, \qquad \hat{v} = \frac{v'}{1 - \beta_2^t}$$"
)
ADAM_RULE = (
    ADAM_AVERAGES + "\n\n"
    r"$$\theta' = \theta - \frac{\eta \hat{m}}{\sqrt{\hat{v}} + \varepsilon}, "
    r"\qquad \varepsilon = 0$$"
)


def polynomial(*terms: tuple[Term, str]) -> str:
    """LaTeX for a sum of (coefficient, symbols), tidied as a person would write it."""

    def write(numbers: Numbers) -> str:
        written = ""
        for coefficient, symbols in terms:
            if value := numbers(coefficient):
                size = numbers.show(coefficient).removeprefix("-")
                sign = "-" if value < 0 else "+" if written else ""
                written += f" {sign} {'' if size == '1' and symbols else size} {symbols}"
        return " ".join(written.split()) or "0"

    return late(write)


def loss(a: Term, weight: str = "w") -> str:
    """LaTeX for L = Σ aᵢwᵢ²."""
    squares = [f"{weight}_{i + 1}^2" for i in range(len(a))] if len(a) > 1 else [f"{weight}^2"]
    return f"L = {polynomial(*zip(a, squares, strict=True))}"


def bowl(numbers: Numbers, a: Term) -> Loss:
    """The same loss, for a figure."""
    return Loss(numbers.point(a))


def ravine(
    sheet: Worksheet,
    shallow: Sequence[float],
    steep: Sequence[float],
    *sharing: Parameter,
    allowed: Sequence[int] = (1, 2, 3),
) -> tuple[Term, int, int]:
    """The coefficients, and the indexes of the shallowest and steepest axes.

    The case's ``steep_first`` orders drawn ones. ``sharing`` are the parameters of the same size.
    """
    size = sheet.size(A, *sharing, usual=2, allowed=allowed) or 1
    low, high = sheet.random(shallow), sheet.random(steep)
    drawn = {1: [high], 2: [low, high], 3: [low, (low + high) / 2, high]}[size]
    direction = -1 if sheet.case.get("steep_first") else 1
    a = sheet.given(A, vector(*drawn[::direction]))
    sizes = sheet.pinned_numbers(A) or range(size)[::direction]
    ranked = sorted(range(size), key=sizes.__getitem__)
    if size > 1:
        sheet.prefer(a[ranked[-1]] >= 2 * a[ranked[0]])
    return a, ranked[0], ranked[-1]


def swapped_average(old: Term, new: Term, beta: Term) -> Term:
    """A moving average with β and 1 − β in each other's places, as a student would write it."""
    return (1 - beta) * old + beta * new


def rate_for(sheet: Worksheet, a: Term, products: Sequence[float]) -> Term:
    """A round η for which ηλ, on the axis with coefficient ``a``, is near one of ``products``."""
    return sheet.given(ETA, significant(sheet.random(products) / rules.curvature(a), 2))


def curvature_step(
    sheet: Worksheet,
    a: Term,
    says: str = "The curvature of $a w^2$ is its second derivative, $2a$",
    step_id: str = "curvature",
    label: str = r"\lambda",
) -> Step:
    curvature = sheet.step(step_id, label, rules.curvature(a), says)
    return curvature.mistake(
        "coefficient-as-curvature",
        a,
        "took the coefficient as the curvature",
        "Differentiating aw² twice gives 2a.",
    )
