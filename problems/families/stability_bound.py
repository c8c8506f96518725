from problems.authoring import Worksheet, cases, family, largest, smallest
from problems.families.common import DESCENT_RULE, A, bowl, curvature_step, loss, spaced
from problems.families.descent import ask_kappa, ask_threshold
from problems.figures import specs

COEFFICIENTS = [0.5, 1.5, 2.5, *spaced(1, 10) * 2, *spaced(11, 50), 60, 75, 80, 100]


@family(
    "stability-bound",
    title="The stability bound",
    topic="curvature",
    summary="Find the learning rate at which descent stops converging, and the condition number.",
    cases=cases(weights=[2, 2, 3]),
    order=10,
)
def stability_bound(sheet: Worksheet) -> None:
    size = sheet.size(A, usual=sheet.case["weights"], allowed=(2, 3))
    a = sheet.given(A, COEFFICIENTS, size)
    sheet.prefer(largest(a) >= 3 * smallest(a))
    if size == 3:
        sheet.prefer(~(a[0].equals(a[1]) | a[0].equals(a[2]) | a[1].equals(a[2])))
    sheet.prompt(
        f"Gradient descent is run on the loss ${loss(a)}$. With gradient $g$, each step is",
        DESCENT_RULE,
        r"From any start, it converges for every positive learning rate $\eta$ below a threshold "
        r"$\eta_{\max}$. The condition number $\kappa$ compares the curvature of the steepest "
        "axis with that of the shallowest.",
    )

    sheet.hint("The curvature of $a w^2$ is its second derivative, $2a$.")
    shallow = curvature_step(
        sheet, smallest(a), "The smallest curvature", "lambda_min", r"\lambda_{\min}"
    )
    steep = curvature_step(
        sheet, largest(a), "The largest curvature", "lambda_max", r"\lambda_{\max}"
    )
    ask_threshold(sheet, steep, shallow)
    ask_kappa(sheet, steep, shallow)
    sheet.say(
        r"The bound is strict: at exactly $\eta_{\max}$ the steep axis swings from side to side "
        "for ever."
    )
    sheet.solution_figure(lambda numbers: specs.contours(bowl(numbers, a)))
