from problems.authoring import Worksheet, cases, family, listing, rules, sqrt
from problems.families.common import (
    ADAM_RULE,
    BETA1,
    BETA2,
    FIRST_DECAYS,
    SECOND_DECAYS,
    T,
    spaced,
)
from problems.figures import specs


@family(
    "adam-uncorrected",
    title="Adam without its corrections",
    topic="adam",
    summary="See whether leaving out the bias corrections makes a step too large or too small.",
    # The factor is always 1 where the steps are the same, so that case is drawn less often.
    cases=[
        *cases(size=["too-large", "too-small"], first_step=[True, *[False] * 6]),
        *cases(size=["same"], first_step=[True, True]),
    ],
    order=30,
    variety=250,
)
def adam_uncorrected(sheet: Worksheet) -> None:
    beta1 = sheet.given(BETA1, [*FIRST_DECAYS, 0.92, 0.96, 0.98])
    balanced = 1 - (1 - beta1) ** 2
    beta2 = sheet.given(BETA2, balanced if sheet.case["size"] == "same" else SECOND_DECAYS)
    t = sheet.given(T, 1 if sheet.case["first_step"] else spaced(2, 12))
    sheet.prefer(beta1 < beta2)
    sheet.prompt(
        "Adam starts from $m = v = 0$. At step $t$, counted from 1, it works out",
        ADAM_RULE,
        r"A faulty version leaves out both corrections: it steps with $m'$ and $v'$ in place of "
        r"$\hat{m}$ and $\hat{v}$. The gradient $g$ is constant, and is not 0. Compare the two "
        f"versions at step ${t:eq}$, with {listing(beta1, beta2)}.",
    )

    sheet.hint(
        r"With a constant gradient, $m' = c_1 g$ and $v' = c_2 g^2$, where $c_1$ and $c_2$ are the "
        r"corrections. So the corrected step has size $\eta$, and the faulty one "
        r"$\eta c_1 / \sqrt{c_2}$."
    )
    c1 = sheet.step("c1", "c_1", rules.correction(beta1, t), "The correction of $m'$")
    c2 = sheet.step("c2", "c_2", rules.correction(beta2, t), "The correction of $v'$")
    factor = sheet.ask(
        "factor",
        "f",
        c1 / sqrt(c2),
        "The faulty step, over the corrected one",
        question="What is the faulty step divided by the corrected step?",
    )
    factor.mistake(
        "no-root", c1 / c2, "left out the square root", "v is under a root, and so is its bias."
    )
    factor.mistake(
        "factor-inverted",
        sqrt(c2) / c1,
        "divided the corrected step by the faulty one",
        "The faulty step goes on top.",
    )
    factor.mistake(
        "first-bias-alone", c1, "allowed only for the bias in m", "v starts too small as well."
    )
    factor.mistake(
        "second-bias-alone",
        1 / sqrt(c2),
        "allowed only for the bias in v",
        "m starts too small as well.",
    )
    sheet.prefer(factor.equals(1) | ~factor.between(0.95, 1.05))

    size = sheet.choose(
        "size",
        "How does the faulty step compare with the corrected one?",
        answer=sheet.case["size"],
        hint="Compare $f$ with 1.",
    )
    size.option(
        "too-large",
        "It is larger",
        factor > 1,
        r"$f > 1$: the bias shrinks the denominator, $\sqrt{v'}$, more than it shrinks $m'$.",
    ).mistake(
        "always-too-large",
        "assumed that an uncorrected step is always too large",
        "That depends on the βs and on t.",
    )
    size.option("same", "It is the same", factor.equals(1), "$f = 1$: here the two biases cancel.")
    size.option(
        "too-small",
        "It is smaller",
        factor < 1,
        r"$f < 1$: the bias shrinks $m'$ more than it shrinks the denominator, $\sqrt{v'}$.",
    ).mistake(
        "always-too-small",
        "assumed that averages which start too small make the step too small",
        "One of them is in the denominator.",
    )
    sheet.solution_figure(lambda n: specs.warm_up(n(beta1), n(beta2), int(n(t))))
