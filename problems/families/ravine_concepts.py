from problems.authoring import (
    Parameter,
    Term,
    Worksheet,
    family,
    largest,
    listing,
    rules,
    smallest,
    sqrt,
)
from problems.families.common import (
    BETA,
    BETA1,
    BETA2,
    MOMENTUM_RULES,
    loss,
    ravine,
)
from problems.lines import Question

STATEMENTS = Parameter(
    "statements",
    "",
    "The statements shown, in order: kappa-scales is false, and not-kappa-scales is its true twin",
    fixes_key=True,
)


@family(
    "ravine-concepts",
    title="Which statements are true?",
    topic="adam",
    summary="Sort true claims about ravines, momentum and Adam from popular wrong ones.",
    order=70,
)
def ravine_concepts(sheet: Worksheet) -> None:
    a, _, _ = ravine(
        sheet, [0.5, 1, 2, 2.5, 4], [10, 12.5, 20, 25, 40, 50, 100, 125], allowed=(2, 3)
    )
    beta = sheet.given(BETA, [0.5, 0.6, 0.75, 0.8, 0.9, 0.95])
    beta1 = sheet.given(BETA1, [0.6, 0.7, 0.8, 0.85, 0.9])
    beta2 = sheet.given(BETA2, [0.99, 0.995, 0.998, 0.999])
    sheet.prefer((largest(a) >= 5 * smallest(a)) & ~(1 - beta1).equals(sqrt(1 - beta2)))
    sheet.require(~largest(a).equals(smallest(a)), "a must have a steep and a shallow axis.")
    sheet.require(beta > 0, "beta must be greater than 0, or there is no momentum to ask about.")
    sheet.require(beta1 < beta2, "beta1 must be less than beta2 for these statements.")
    sheet.prompt(
        rf"The loss is ${loss(a)}$, with gradient $g$. Plain descent is $w' = w - \eta g$. "
        f"Momentum, with ${beta:eq}$, is",
        MOMENTUM_RULES["unscaled"].replace(r"\theta", "w"),
        f"Adam, with {listing(beta1, beta2)}, starts its averages $m$ of $g$ and $v$ of $g^2$ at "
        r"0. At step $t$ it divides them by the corrections $1 - \beta_1^t$ and $1 - \beta_2^t$, "
        r"and subtracts $\eta \hat{m} / \sqrt{\hat{v}}$, with $\varepsilon = 0$.",
    )
    question = sheet.select(
        "statements",
        "Tick every statement that is true.",
        show=5,
        shown=STATEMENTS,
        hint=r"Plain descent multiplies an axis by $1 - \eta\lambda$, where $\lambda = 2a$. "
        "Try each claim on the first step or two.",
    )
    steep, shallow = rules.curvature(largest(a)), rules.curvature(smallest(a))
    about_descent(question, steep, shallow)
    about_momentum(question, steep, beta)
    about_adam(question, beta1, beta2)


def pair(
    question: Question, truth: str, myth: str, why: str, mistake_id: str, summary: str
) -> None:
    """A true statement and its popular false twin. A student sees at most one of the two."""
    question.option(f"not-{mistake_id}", truth, True, why, group=mistake_id)
    question.option(mistake_id, myth, False, why, group=mistake_id).mistake(
        mistake_id,
        summary,
        message=f"One of the statements that you ticked is false: you {summary}.",
    )


def about_descent(question: Question, steep: Term, shallow: Term) -> None:
    bound = 2 / steep
    pair(
        question,
        rf"Plain descent converges at every positive rate that is less than ${bound:exact}$.",
        rf"Plain descent converges at every positive rate up to and including ${bound:exact}$.",
        rf"The steep axis has $\lambda = {steep}$. Its multiplier is $-1$ at that rate, where it "
        "swings for ever, and is less than 1 in size below it.",
        "bound-included",
        "took the stability bound itself to be stable",
    )
    pair(
        question,
        "The steep axis limits the learning rate, although it is the faster one at small rates.",
        "The shallow axis limits the learning rate, because it is the slower one at small rates.",
        r"Every axis needs $\eta\lambda < 2$, so the largest curvature sets the limit.",
        "shallow-axis",
        "took the bound from the shallow axis",
    )
    share = 100 * bound * shallow
    pair(
        question,
        rf"At any stable rate, a step of plain descent covers under ${share:exact}\%$ of the way "
        "that is left on the shallow axis.",
        rf"At some stable rate, a step of plain descent covers over ${share:exact}\%$ of the way "
        "that is left on the shallow axis.",
        rf"It covers $\eta\lambda$ of the way, which is under $2/\kappa$. "
        rf"Here $\kappa = {steep / shallow:exact}$.",
        "ravine-outrun",
        "expected a well-chosen rate to be fast on the shallow axis",
    )
    pair(
        question,
        r"Multiplying the loss by 10 leaves the condition number $\kappa$ as it is.",
        r"Multiplying the loss by 10 multiplies the condition number $\kappa$ by 10.",
        r"Both curvatures grow tenfold, so their ratio stays the same.",
        "kappa-scales",
        "took κ to depend on the scale of the loss",
    )


def about_momentum(question: Question, steep: Term, beta: Term) -> None:
    pair(
        question,
        "Momentum builds up speed where the gradient keeps its sign, but not where it alternates.",
        rf"Momentum has the same path as plain descent at ${1 / (1 - beta):exact}$ times the rate.",
        r"Steady gradients add up in $v$ and alternating ones partly cancel. A larger $\eta$ would "
        "magnify both.",
        "momentum-as-larger-rate",
        "treated momentum as a larger learning rate",
    )
    pair(
        question,
        rf"Momentum stops converging when $\eta$ reaches ${2 * (1 + beta) / steep:exact}$.",
        rf"Momentum stops converging when $\eta$ reaches ${2 / steep:exact}$.",
        r"Momentum raises the bound from $2/\lambda_{\max}$ to $2(1 + \beta)/\lambda_{\max}$.",
        "bound-unchanged",
        "kept plain descent's stability bound for momentum",
    )
    pair(
        question,
        "A step of momentum can move a weight in the same direction as its current gradient.",
        "A step of momentum must move a weight in the direction opposite to its current gradient.",
        r"The stored $\beta v$ can outweigh $g$.",
        "always-downhill",
        "assumed that a step always goes against the current gradient",
    )


def about_adam(question: Question, beta1: Term, beta2: Term) -> None:
    c1, c2 = rules.correction(beta1, 1), rules.correction(beta2, 1)
    pair(
        question,
        "Adam's corrections differ because $v$ takes in less of each new value than $m$ does.",
        "Adam's corrections differ because $v$ averages squared values and $m$ does not.",
        r"A correction depends only on its $\beta$ and on $t$, not on what is averaged.",
        "corrections-from-squares",
        "put the difference between the corrections down to the squaring",
    )
    pair(
        question,
        rf"Uncorrected, Adam's first step would be ${c1}/\sqrt{{{c2}}}$ times as large.",
        rf"Uncorrected, Adam's first step would be ${c1}/{c2}$ times as large.",
        rf"At $t = 1$, $m = {c1} g$ and $v = {c2} g^2$, and the step divides by the root of $v$.",
        "no-root",
        "left out the square root",
    )
