from problems.authoring import Worksheet, cases, family, largest, rules, significant, smallest, sqrt
from problems.families.common import DESCENT_RULE, bowl, loss
from problems.families.ravines import coefficients, shallowest, steepest
from problems.figures import specs


@family(
    "optimal-rate",
    title="The best learning rate",
    topic="curvature",
    summary="Find the rate at which descent converges fastest, and how fast that is.",
    cases=cases(weights=[2, 2, 3]),
    order=100,
)
def optimal_rate(sheet: Worksheet) -> None:
    a = coefficients(sheet, sheet.case["weights"])
    sheet.prefer(largest(a) <= 40 * smallest(a))
    sheet.prompt(
        f"Gradient descent is run on the loss ${loss(a)}$. With gradient $g$, each step is",
        DESCENT_RULE,
        r"A step multiplies each weight by a factor of its own. Let $r$ be the largest size of "
        r"these factors, ignoring signs. The best learning rate $\eta$ makes $r$ as small as it "
        "can be.",
    )

    steep, shallow = steepest(sheet, a), shallowest(sheet, a)
    sheet.hint(
        r"An axis is multiplied by $1 - \eta\lambda$. Raising $\eta$ speeds up the shallow axis, "
        "but makes the steep one overshoot more. The best rate gives their factors equal sizes "
        r"and opposite signs: $1 - \eta\lambda_{\min} = \eta\lambda_{\max} - 1$."
    )
    question = "What is the best learning rate?"
    eta = sheet.ask("eta", r"\eta", 2 / (shallow + steep), "Solve for the rate", question=question)
    eta.mistake(
        "bound-as-best",
        2 / steep,
        "took the stability bound as the best rate",
        "At that rate the steep axis swings for ever, and never shrinks.",
    )
    eta.mistake(
        "best-for-steep-axis",
        1 / steep,
        "chose the rate that is best for the steep axis alone",
        "That leaves the shallow axis slower than it need be.",
    )
    eta.mistake(
        "rates-averaged",
        (1 / shallow + 1 / steep) / 2,
        "averaged the rates that are best for each axis alone",
        "Find the rate at which the two axes shrink equally fast.",
    )
    rate = sheet.ask(
        "rate",
        "r",
        largest(abs(rules.multiplier(eta, shallow)), abs(rules.multiplier(eta, steep))),
        "The shallow and steep axes now shrink by the same factor",
        question="What is $r$ at that learning rate?",
    )
    # The factors are equal, so a student may put their rounded rate into either.
    sheet.prefer(abs(significant(eta, 3) - eta) * steep < rate / 250)
    rate.mistake(
        "share-removed",
        eta * shallow,
        "gave the share of the weight that a step removes",
        "The factor is the share that is left.",
    )
    rate.mistake(
        "sign-kept",
        rules.multiplier(eta, steep),
        "gave the steep axis's factor with its sign",
        "r is a size, so it is never negative.",
    )
    rate.mistake(
        "rate-of-momentum",
        (sqrt(steep / shallow) - 1) / (sqrt(steep / shallow) + 1),
        "used √κ in place of κ",
        "That is the best that momentum can do. Plain descent is slower.",
    )
    sheet.say(
        r"With $\kappa = \lambda_{\max} / \lambda_{\min}$, this is $(\kappa - 1)/(\kappa + 1)$: "
        "the narrower the ravine, the nearer even the best $r$ is to 1."
    )
    sheet.solution_figure(
        lambda n: specs.axes_by_step(bowl(n, a), [1] * len(a), [specs.Optimizer("gd", n(eta))], 15)
    )
