"""The lines and parts of the families that follow a run for several steps."""

from fractions import Fraction

from problems.authoring import Parameter, Step, Term, Worksheet, rules, whole
from problems.families.common import W0

STEPS = Parameter("steps", "n", "How many steps are taken", whole(1, 50))
KEEP_DIGITS = "Keep extra digits in your working, and round only your answers."


def after(symbol: str, step: int) -> str:
    """LaTeX for a quantity after so many steps."""
    return f"{symbol}^{{({step})}}"


def gradient_step(sheet: Worksheet, a: Term, w: Term, step: int) -> Step:
    g = sheet.step(
        f"g{step}",
        after("g", step),
        rules.gradient(a, w),
        f"Step {step}, the gradient",
        cell=(f"Step {step}", "Gradient $g$"),
    )
    return g.mistake(
        "gradient-halved", a * w, "took aw as the gradient", "Differentiating aw² gives 2aw."
    )


def weights_step(sheet: Worksheet, formula: Term, w0: Term, step: int, steps: int) -> Step:
    """The weights after one step of a trace. After the last step they are the part ``w``."""
    label, cell = after("w", step), (f"Step {step}", "Weights $w$")
    says = f"The weights after step {step}"
    if step < steps:
        return sheet.step(f"w{step}", label, formula, says, start=w0, cell=cell)
    question = f"What are the weights after {steps_in_words(steps)}?"
    return sheet.ask("w", label, formula, says, question=question, start=w0, cell=cell)


def starts_at_rest(sheet: Worksheet, axis: int) -> bool:
    """Whether this weight is pinned at its minimum, so that it has no progress to ask about."""
    return Fraction(0) in sheet.pinned_numbers(W0)[axis : axis + 1]


def progress_part(
    sheet: Worksheet, part_id: str, label: str, start: Term, end: Term, axis: str, who: str = "it"
) -> Step:
    """Asks how far, in percent, one weight has come on its way to 0."""
    progress = sheet.ask(
        part_id,
        label,
        100 * ((start - end) / start),
        f"The distance covered {axis}, as a share of the whole way",
        question=f"What percentage of the way to the minimum has {who} come {axis}? "
        "Past the minimum is over 100%.",
        form="percent",
    )
    return progress.mistake(
        "share-remaining",
        100 * (end / start),
        "gave the share of the way that is left",
        "Progress is the share that has been covered.",
    )


def steps_in_words(steps: int) -> str:
    return "one step" if steps == 1 else f"{steps} steps"
