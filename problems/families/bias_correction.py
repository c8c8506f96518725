from problems.authoring import Worksheet, cases, family, listing, rules
from problems.families.common import (
    ADAM_AVERAGES,
    BETA1,
    BETA2,
    FIRST_DECAYS,
    SECOND_DECAYS,
    T,
    spaced,
)
from problems.figures import specs


@family(
    "bias-correction",
    title="Adam's bias corrections",
    topic="adam",
    summary="Work out the two corrections at step t, and how far apart they are.",
    cases=cases(first_step=[True, False, False, False, False]),
    order=10,
    variety=250,
)
def bias_correction(sheet: Worksheet) -> None:
    beta1 = sheet.given(BETA1, FIRST_DECAYS)
    beta2 = sheet.given(BETA2, SECOND_DECAYS)
    t = sheet.given(T, 1 if sheet.case["first_step"] else spaced(2, 15))
    sheet.prefer(beta1 < beta2)
    sheet.prompt(
        "Adam's two averages start at 0, so at first both are too small. At step $t$, counted "
        "from 1, it divides each by a correction:",
        ADAM_AVERAGES,
        f"Take {listing(beta1, beta2, t)}. Call the two corrections $c_1$ and $c_2$.",
    )
    corrections = []
    for index, (beta, other, average) in enumerate([(beta1, beta2, "m'"), (beta2, beta1, "v'")], 1):
        c = sheet.ask(
            f"c{index}",
            f"c_{index}",
            rules.correction(beta, t),
            f"The correction of ${average}$",
            question=f"What is ${average}$ divided by?",
            intermediate=True,
        )
        c.mistake("power-alone", beta**t, "used βᵗ alone", "The correction is what βᵗ lacks of 1.")
        c.mistake(
            "power-of-complement",
            (1 - beta) ** t,
            "raised 1 − β to the power t",
            "Only β is raised to the power.",
        )
        c.mistake(
            "t-one-less",
            rules.correction(beta, t - 1),
            "used t − 1 as the power",
            "Steps are counted from 1, so use t as it is given.",
        )
        c.mistake(
            "t-one-more",
            rules.correction(beta, t + 1),
            "used t + 1 as the power",
            "Steps are counted from 1, so use t as it is given.",
        )
        c.mistake(
            "reciprocal",
            1 / rules.correction(beta, t),
            "took the reciprocal",
            "Check what is divided by what.",
        )
        c.mistake(
            "betas-swapped",
            rules.correction(other, t),
            "swapped β₁ and β₂",
            "β₁ belongs to m, and β₂ to v.",
        )
        corrections.append(c)
    c1, c2 = corrections
    ratio = sheet.ask(
        "ratio",
        r"\frac{c_1}{c_2}",
        c1 / c2,
        "Their ratio",
        question="What is $c_1$ divided by $c_2$?",
    )
    ratio.mistake("ratio-inverted", c2 / c1, "divided c₂ by c₁", "c₁ goes on top.")
    sheet.say(
        r"The nearer a $\beta$ is to 1, the more slowly its average fills up from 0, and the "
        "longer its correction stays far below 1."
    )
    sheet.solution_figure(lambda n: specs.warm_up(n(beta1), n(beta2), int(n(t))))
