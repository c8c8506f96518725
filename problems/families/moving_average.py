from problems.authoring import DECAY, Parameter, Term, Worksheet, cases, family, rules, total
from problems.families.common import spaced, swapped_average
from problems.figures import specs

SERIES = Parameter("x", "x", "The values to average, oldest first")
BETA = Parameter("beta", r"\beta", "The share of the old average that is kept", DECAY)

# Each is a case, so that no one span is the answer too often.
DECAYS = [0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.875, 0.9, 0.92, 0.95, 0.96]


@family(
    "moving-average",
    title="A moving average",
    topic="adam",
    summary="Average a short series as Adam does, correct its bias, and say how far back it looks.",
    cases=cases(length=[3, 3, 4], beta=DECAYS),
    order=100,
)
def moving_average(sheet: Worksheet) -> None:
    length = sheet.size(SERIES, usual=sheet.case["length"], allowed=range(2, 9))
    x = sheet.given(SERIES, [*spaced(1, 12), 15, 16, 20], length)
    beta = sheet.given(BETA, sheet.case["beta"])
    t = sheet.let("t", "t", len(x))
    sheet.prompt(
        "A moving average starts at $m_0 = 0$, and takes in one value $x_t$ at each step. "
        r"Its corrected form $\hat{m}_t$ makes up for that start:",
        r"$$m_t = \beta m_{t-1} + (1 - \beta) x_t$$",
        r"$$\hat{m}_t = \frac{m_t}{1 - \beta^t}$$",
        f"Take ${beta:eq}$. The values, oldest first, are ${x:eq}$.",
    )

    last = f"m_{len(x)}"
    averages: list[Term] = [sheet.let("m0", "m_0", 0)]
    for index, value in enumerate(x, 1):
        old, says, cell = averages[-1], f"Take in $x_{index}$", (f"Step {index}", "Average")
        formula = rules.moving_average(old, value, beta)
        if index < len(x):
            m = sheet.step(f"m{index}", f"m_{index}", formula, says, cell=cell)
        else:
            question = "What is the average after the last value?"
            m = sheet.ask("average", last, formula, says, question=question, cell=cell)
        m.mistake(
            "decay-swapped",
            swapped_average(old, value, beta),
            "swapped β and 1 − β",
            "β multiplies the old average, and 1 − β the new value.",
        )
        m.mistake("added-whole", beta * old + value, "added each value whole", "Scale it by 1 − β.")
        if index == 1:
            summary = "started the average at the first value"
            m.mistake("started-at-first-value", value, summary, "Here it starts at 0.")
        averages.append(m)
    m.mistake(
        "plain-mean", total(x) / t, "took the plain mean", "Here newer values count for more."
    )

    corrected = sheet.ask(
        "corrected",
        rf"\hat{{m}}_{len(x)}",
        m / rules.correction(beta, t),
        r"The values' weights add up to only $1 - \beta^t$, so divide by that",
        question="What is the corrected average then?",
    )
    advice = "Divide by 1 − βᵗ, where t counts the values taken in."
    corrected.mistake("power-dropped", m / (1 - beta), "divided by 1 − β", advice)
    corrected.mistake(
        "t-one-less", m / rules.correction(beta, t - 1), "used t − 1 as the power", advice
    )
    corrected.mistake(
        "correction-multiplied",
        m * rules.correction(beta, t),
        "multiplied by the correction",
        advice,
    )
    span = sheet.ask(
        "span",
        "N",
        1 / (1 - beta),
        r"The newest value has the weight $1 - \beta$, and in a plain mean it would have $1/N$",
        question="In the long run the average spans about $N$ values: it gives the newest value "
        "the same weight as a plain mean of $N$ values would. What is $N$? It need not be whole.",
    )
    span.mistake(
        "span-from-beta",
        1 / beta,
        "used β as the newest value's weight",
        "β is the old average's weight.",
    )
    span.mistake(
        "weight-as-span",
        1 - beta,
        "gave the newest value's weight",
        "A plain mean of N values gives each the weight 1/N.",
    )
    raw = averages[1:]
    sheet.solution_figure(
        lambda n: specs.series(
            {
                "Values": n.point(x),
                "Average": [n(each) for each in raw],
                "Corrected": [n(each / rules.correction(beta, i)) for i, each in enumerate(raw, 1)],
            },
            "Value",
            "The values by step. The average climbs from 0; the corrected one starts on the first.",
            first_step=1,
        )
    )
