from problems.authoring import Parameter, Worksheet, cases, family, rules
from problems.families.common import DESCENT_RULE, bowl, loss, ravine, spaced
from problems.families.ravines import shallowest, steepest
from problems.figures import specs

# What is wanted, and what that asks of the factors.
BEHAVIOURS = {
    "oscillating": (
        "the steepest weight changes sign at every step, and still converges to 0",
        "The steepest weight's factor must lie strictly between $-1$ and $0$.",
    ),
    "monotone": (
        "the steepest weight loses more than half of its size at every step, but never reaches 0 "
        "or changes sign",
        "The steepest weight's factor must lie strictly between $0$ and $0.5$.",
    ),
    "diverging": (
        "the steepest weight grows in size at every step, while the shallowest shrinks without "
        "ever reaching 0 or changing sign",
        "The steepest weight's factor must be below $-1$, and the shallowest one's above $0$.",
    ),
}
BEHAVIOUR = Parameter("behaviour", "", "What the steep axis must do", choices=tuple(BEHAVIOURS))
# Their reciprocals are short decimals, so a student can tell a range's ends from what is inside.
STEEP = [5, 8, 10, 12.5, 16, 20, 25, 40, 50, 62.5, 80, 100, 125, 200, 250]
# The values of ηλ on the steep axis at the ends of each range. The shallow axis ends the last.
ENDS = {"monotone": (0.5, 1), "oscillating": (1, 2), "diverging": (2,)}
SLIPS = {
    0.5: ("exactly-half", "chose the factor 0.5", "That loses half, and no more than half."),
    1: ("lands-on-minimum", "chose η = 1/λ", "That lands the steepest weight on 0 in one step."),
    2: ("on-the-bound", "chose η = 2/λ", "There the steepest weight swings at one size for ever."),
}


@family(
    "design-a-rate",
    title="Design a learning rate",
    topic="curvature",
    summary="Choose any learning rate that makes descent behave in a given way.",
    cases=cases(behaviour=BEHAVIOURS, steep_first=[False, True]),
    order=140,
)
def design_a_rate(sheet: Worksheet) -> None:
    behaviour = sheet.option(BEHAVIOUR)
    a, least, most = ravine(sheet, spaced(0.5, 20, 0.5), STEEP, allowed=(2, 3))
    sheet.prefer(a[most] >= 3 * a[least])
    wanted, factors = BEHAVIOURS[behaviour]
    sheet.prompt(
        f"Gradient descent is run on the loss ${loss(a)}$. With gradient $g$, each step is",
        DESCENT_RULE,
        "No weight starts at 0. The steepest weight is the one with the largest curvature. "
        f"You want a run in which {wanted}.",
    )

    steep = steepest(sheet, a)
    sheet.hint(rf"Each step multiplies a weight by the factor $1 - \eta\lambda$. {factors}")
    ends = [
        sheet.let(
            f"end{i}", rf"\eta_{i}", end / steep, f"The steepest weight's factor is ${1 - end}$ at"
        )
        for i, end in enumerate(ENDS[behaviour], 1)
    ]
    if behaviour == "diverging":
        refusal = "For diverging, the largest of a must be more than twice the smallest."
        sheet.require(a[most] > 2 * a[least], refusal)
        shallow = shallowest(sheet, a)
        ends.append(
            sheet.let("end2", r"\eta_2", 1 / shallow, "The shallowest weight's factor is $0$ at")
        )
    low, high = ends
    says, question = (
        "Any rate strictly between them works",
        "Give one learning rate that does this.",
    )
    eta = sheet.ask_range("eta", r"\eta", low, high, says, question=question)
    for product, (mistake_id, summary, advice) in SLIPS.items():
        if product >= 1 or behaviour == "monotone":
            eta.mistake(mistake_id, product / steep, summary, advice)
    if behaviour != "diverging":
        advice = "The steepest weight has the largest coefficient."
        wrong = sum(ENDS[behaviour]) / 2 / rules.curvature(a[least])
        eta.mistake("shallow-axis", wrong, "designed the rate for the shallowest weight", advice)
    sheet.solution_figure(
        lambda n: specs.axes_by_step(bowl(n, a), [1] * len(a), [specs.Optimizer("gd", n(eta))], 8)
    )
