from problems.authoring import Worksheet, cases, family
from problems.families.common import DESCENT_RULE, bowl, loss
from problems.families.descent import ask_kappa, ask_threshold
from problems.families.ravines import coefficients, shallowest, steepest
from problems.figures import specs


@family(
    "stability-bound",
    title="The stability bound",
    topic="curvature",
    summary="Find the learning rate at which descent stops converging, and the condition number.",
    cases=cases(weights=[2, 2, 3]),
    order=10,
)
def stability_bound(sheet: Worksheet) -> None:
    a = coefficients(sheet, sheet.case["weights"])
    sheet.prompt(
        f"Gradient descent is run on the loss ${loss(a)}$. With gradient $g$, each step is",
        DESCENT_RULE,
        r"From any start, it converges for every positive learning rate $\eta$ below a threshold "
        r"$\eta_{\max}$. The condition number $\kappa$ compares the curvature of the steepest "
        "axis with that of the shallowest.",
    )

    steep, shallow = steepest(sheet, a), shallowest(sheet, a)
    ask_threshold(sheet, steep, shallow)
    ask_kappa(sheet, steep, shallow)
    sheet.say(
        r"The bound is strict: at exactly $\eta_{\max}$ the steep axis swings from side to side "
        "for ever."
    )
    sheet.solution_figure(lambda numbers: specs.contours(bowl(numbers, a)))
