from problems.authoring import Worksheet, cases, family, rules, when
from problems.families.momentum_update import ask_parameter, set_out


@family(
    "momentum-direction",
    title="Which way does momentum move?",
    topic="momentum",
    summary="See whether the stored velocity or the new gradient decides the step's direction.",
    cases=cases(convention=rules.CONVENTIONS, direction=["against-gradient", "with-gradient"]),
    order=20,
)
def momentum_direction(sheet: Worksheet) -> None:
    state = set_out(sheet, size=None)
    convention, theta, v, g, beta, eta = state
    v_new = sheet.step(
        "v_new", "v'", rules.velocity(convention, v, g, beta, eta), "The new velocity"
    )
    theta_new = ask_parameter(sheet, state, v_new)
    sheet.prefer(v * g < 0)
    sheet.require(~g.equals(0), "g must not be 0, which has no direction.")
    sheet.require(~v_new.equals(0), "v and g must not cancel exactly, or there is no step.")

    moves = when(theta_new > theta, "rises", "falls") + ", and the gradient is "
    moves += when(g > 0, "positive", "negative")
    direction = sheet.choose(
        "direction",
        r"Which way does $\theta$ move?",
        answer=sheet.case["direction"],
        hint=r"Compare the sign of $\theta' - \theta$ with the sign of $g$.",
    )
    direction.option(
        "against-gradient",
        "Against the gradient: downhill",
        v_new * g > 0,
        rf"$\theta$ {moves}: the stored velocity does not outweigh the gradient.",
    ).mistake(
        "always-downhill",
        "assumed that a step always goes against the current gradient",
        "The stored velocity can outweigh it.",
    )
    direction.option(
        "with-gradient",
        "With the gradient: uphill",
        v_new * g < 0,
        rf"$\theta$ {moves}: the stored velocity outweighs the gradient.",
    ).mistake(
        "history-always-wins",
        "assumed that the stored velocity decides the direction",
        "Compare the two terms of v′, and remember that the step is subtracted.",
    )
