"""A ravine's coefficients, and its largest and smallest curvatures."""

from problems.authoring import Step, Term, Worksheet, largest, smallest
from problems.families.common import A, curvature_step, spaced

COEFFICIENTS = [0.5, 1.5, 2.5, *spaced(1, 10) * 2, *spaced(11, 50), 60, 75, 80, 100]


def coefficients(sheet: Worksheet, weights: int) -> Term:
    """The loss's coefficients: all different, and one of them well above another."""
    size = sheet.size(A, usual=weights, allowed=(2, 3))
    a = sheet.given(A, COEFFICIENTS, size)
    sheet.prefer(largest(a) >= 3 * smallest(a))
    if size == 3:
        sheet.prefer(~(a[0].equals(a[1]) | a[0].equals(a[2]) | a[1].equals(a[2])))
    return a


def steepest(sheet: Worksheet, a: Term) -> Step:
    says = "The curvature of $a w^2$ is its second derivative, $2a$. The largest curvature"
    return curvature_step(sheet, largest(a), says, "lambda_max", r"\lambda_{\max}")


def shallowest(sheet: Worksheet, a: Term) -> Step:
    says = "The smallest curvature"
    return curvature_step(sheet, smallest(a), says, "lambda_min", r"\lambda_{\min}")


def shallow_axis_mistake(bound: Step, wrong: Term) -> None:
    bound.mistake(
        "shallow-axis",
        wrong,
        "took the bound from the shallow axis",
        "Every axis must be stable, so the one with the largest curvature sets the limit.",
    )
