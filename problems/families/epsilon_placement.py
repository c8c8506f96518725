from problems.authoring import (
    NOT_NEGATIVE,
    POSITIVE,
    Parameter,
    Worksheet,
    cases,
    family,
    listing,
    rules,
    when,
)
from problems.families.common import BETA2, ETA, G, spaced
from problems.families.rmsprop_mistakes import mean_square_mistakes

E0 = Parameter("e0", "E", "The average squared gradient before the step", NOT_NEGATIVE)
EPSILON = Parameter(
    "epsilon", r"\varepsilon", "The small number that guards the division", POSITIVE
)


@family(
    "epsilon-placement",
    title="Where does ε go?",
    topic="rmsprop",
    summary="Take an RMSProp step on a tiny gradient, with ε outside the root and then inside it.",
    cases=cases(first_step=[True, False]),
    order=110,
)
def epsilon_placement(sheet: Worksheet) -> None:
    first = sheet.case["first_step"]
    epsilon = sheet.given(EPSILON, [1e-8, 1e-8, 1e-7, 1e-6, 1e-4] if first else [1e-4, 1e-3])
    g = sheet.given(G, epsilon * sheet.random([*spaced(2, 9), 12, *spaced(10, 60, 5)]))
    e0 = sheet.given(E0, 0 if first else epsilon**2 * sheet.random([1, 2, 4, 5, 10, 20, 50, 100]))
    beta2 = sheet.given(BETA2, [0.75, 0.8, 0.9, 0.95, 0.96, 0.99])
    eta = sheet.given(ETA, [0.001, 0.002, 0.003, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2])
    sheet.prompt(
        r"RMSProp subtracts a step $\Delta$ from a weight. Libraries differ on whether the small "
        r"number $\varepsilon$ goes outside the root or inside it:",
        r"$$E' = \beta_2 E + (1 - \beta_2) g^2$$",
        r"$$\Delta_{\text{out}} = \frac{\eta g}{\sqrt{E'} + \varepsilon}, \qquad "
        r"\Delta_{\text{in}} = \frac{\eta g}{\sqrt{E' + \varepsilon}}$$",
        f"A weight has the gradient ${g:eq}$ and the average ${e0:eq}$. "
        f"Take {listing(beta2, eta, epsilon)}.",
    )

    average = rules.mean_square(e0, g, beta2)
    says, question = "The new average", "What is the new average?"
    e_new = sheet.ask("e_new", "E'", average, says, question=question, old=e0, intermediate=True)
    mean_square_mistakes(e_new, e0, g, beta2)
    for place, inside, says in [
        ("outside", False, r"Take the root, then add $\varepsilon$"),
        ("inside", True, r"Add $\varepsilon$, then take the root"),
    ]:
        step = sheet.ask(
            f"step_{place}",
            rf"\Delta_{{\text{{{place.removesuffix('side')}}}}}",
            rules.adaptive_step(g, e_new, eta, epsilon, inside=inside),
            says,
            question=rf"What is the step with $\varepsilon$ {place} the root?",
        )
        step.mistake(
            "epsilon-misplaced",
            rules.adaptive_step(g, e_new, eta, epsilon, inside=not inside),
            "put ε on the other side of the root",
            "Check how far the root's bar reaches.",
        )
        step.mistake(
            "epsilon-ignored",
            rules.adaptive_step(g, e_new, eta),
            "left out ε",
            "With a gradient this small, ε is too large to ignore.",
        )
        step.mistake(
            "no-root",
            eta * g / (e_new + epsilon),
            "left out the square root",
            "Both forms take a root.",
        )
    sheet.say(
        when(
            (e_new < epsilon) & (epsilon < 0.01),
            r"Inside the root, $\varepsilon$ acts like $\sqrt{\varepsilon}$, which is far larger, "
            r"and here it outweighs $\sqrt{E'}$. ",
        )
        + r"The same $\varepsilon$ does different things in the two forms, so check which one a "
        "library uses before you copy its value."
    )
