from problems.authoring import (
    NOT_NEGATIVE,
    Parameter,
    Worksheet,
    as_term,
    cases,
    family,
    listing,
    rules,
    when,
)
from problems.families.common import BETA2, ETA, RMSPROP_RULE, G, signed, spaced, swapped_average
from problems.families.rmsprop_mistakes import DECAY_SWAPPED, NO_SQUARE, step_mistakes

E0 = Parameter("e0", "E", "Each weight's average squared gradient before the step", NOT_NEGATIVE)
GRADIENTS = signed([*spaced(2, 9), *spaced(2, 9), 10, 12, 15, 16, 20, 25, 30, 40, 50, 60, 80])


@family(
    "rmsprop-equality",
    title="Does RMSProp equalise the steps?",
    topic="rmsprop",
    summary="Take one RMSProp step on two weights, and see when their steps are the same size.",
    cases=[
        *cases(start=["zero", "in-ratio"], equal=["yes"]),
        *cases(start=["level", "any"], equal=["no"]),
    ],
    order=10,
)
def rmsprop_equality(sheet: Worksheet) -> None:
    g = sheet.given(G, GRADIENTS, 2)
    starts = {
        "zero": as_term(0),
        "in-ratio": sheet.random([0.1, 0.2, 0.25, 0.5, 2]) * g**2,
        "level": sheet.random([1, 2, 4, 5, 10, 20, 25, 50, 100]),
        "any": sheet.random([*spaced(1, 10), 16, 20, 25, 40, 50, 80, 100, 200], 2),
    }
    e0 = sheet.given(E0, starts[sheet.case["start"]], 2)
    beta2 = sheet.given(BETA2, [0.6, 0.75, 0.8, 0.9, 0.9, 0.95, 0.99])
    eta = sheet.given(ETA, [0.01, 0.02, 0.03, 0.045, 0.05, 0.1, 0.2, 0.3, 0.5])
    sheet.prefer(~(abs(g[0]) / abs(g[1])).between(0.5, 2))
    sheet.prompt(
        "RMSProp keeps an average $E$ of each weight's squared gradient, and divides by its root:",
        RMSPROP_RULE,
        f"Two weights have gradients ${g:eq}$ and averages ${e0:eq}$. "
        f"Take one step with {listing(beta2, eta)}.",
    )

    squares = sheet.step("squares", "g^{2}", g**2, "The squared gradients")
    squares.mistake("no-square", g, *NO_SQUARE)
    e_new = sheet.ask(
        "e_new",
        "E'",
        rules.moving_average(e0, squares, beta2),
        "The new averages",
        question="What are the new averages?",
        old=e0,
        intermediate=True,
    )
    e_new.mistake("decay-swapped", swapped_average(e0, squares, beta2), *DECAY_SWAPPED)
    step = sheet.ask(
        "step",
        "w - w'",
        rules.adaptive_step(g, e_new, eta),
        "The steps",
        question="What is subtracted from each weight? Keep the signs.",
    )
    step_mistakes(step, e_new, e0, g, eta)

    same = abs(step[0]).equals(abs(step[1]))
    sheet.prefer(same | ~(abs(step[0]) / abs(step[1])).between(0.95, 1.05))
    equal = sheet.choose(
        "equal",
        "Are the two steps equal in size?",
        answer=sheet.case["equal"],
        hint="Compare the two steps, ignoring their signs.",
    )
    why = when(e0.equals(0), "$E$ starts at 0", "$E$ starts in the ratio of the squared gradients")
    why = when(beta2.equals(0), "The old $E$ is forgotten", why)
    equal.option(
        "yes", "Yes", same, f"{why}, so each root is the same multiple of its gradient's size."
    ).mistake(
        "always-equal",
        "assumed that RMSProp always equalises the steps",
        "That depends on where E starts.",
    )
    equal.option(
        "no",
        "No",
        ~same,
        "$E$ starts neither at 0 nor in the ratio of the squared gradients, so the sizes of the "
        "gradients do not cancel.",
    ).mistake(
        "larger-gradient-larger-step",
        "assumed that a larger gradient must give a larger step",
        "Each gradient is divided by a root that grows with it.",
    )
