from problems.authoring import Parameter, Term, Worksheet, cases, family, listing, rules
from problems.families.common import BETA, BETAS, ETA, THETA, A, G, V, loss, signed, spaced
from problems.families.momentum_update import velocity_mistakes
from problems.figures import specs

RULES = {
    "pytorch": (
        r"Nesterov momentum, in PyTorch's form, updates the velocity $v$ from the gradient $g$, "
        r"then the parameter $\theta$:",
        r"$$v' = \beta v + g$$",
        r"$$\theta' = \theta - \eta (g + \beta v')$$",
    ),
    "look-ahead": (
        r"Nesterov momentum looks ahead: it takes the gradient $\nabla L$ at the point to which "
        r"the stored velocity $v$ is about to carry the parameter $\theta$:",
        r"$$v' = \beta v + \eta \nabla L(\theta - \beta v)$$",
        r"$$\theta' = \theta - v'$$",
    ),
}
FORM = Parameter("convention", "", "Which form of Nesterov momentum", choices=tuple(RULES))


@family(
    "nesterov-step",
    title="One step of Nesterov momentum",
    topic="momentum",
    summary="Take a Nesterov step, in PyTorch's form or by looking ahead for the gradient.",
    cases=cases(convention=RULES),
    order=120,
)
def nesterov_step(sheet: Worksheet) -> None:
    convention = sheet.option(FORM)
    pytorch = convention == "pytorch"
    size = sheet.size(THETA, V, G, A, usual=None, allowed=(None, 2, 3))
    theta = sheet.given(THETA, signed(spaced(1, 6, 0.5)), size)
    v = sheet.given(V, signed([0.5, 1.5, 2.5, *spaced(1, 5)]), size)
    beta = sheet.given(BETA, BETAS)
    eta = sheet.given(ETA, [0.05, 0.1, 0.2, 0.25, 0.3])
    sheet.prompt(*RULES[convention])
    if pytorch:
        g: Term = sheet.given(G, signed(spaced(1, 9)), size)
        sheet.prompt(f"Take one step from {listing(theta, v, g)}, with {listing(beta, eta)}.")
    else:
        a = sheet.given(A, [0.5, 1, 1.5, 2, 2.5, 3, 4, 5], size)
        sheet.prefer(eta * a < 1)
        on_loss, settings = loss(a, r"\theta"), listing(beta, eta)
        sheet.prompt(f"On ${on_loss}$, take one step from {listing(theta, v)}, with {settings}.")
        g = _gradient_ahead(sheet, a, theta, v, beta)

    scaling = "unscaled" if pytorch else "scaled"
    formula, question = rules.velocity(scaling, v, g, beta, eta), "What is the new velocity?"
    v_new = sheet.ask(
        "v_new", "v'", formula, "Update the velocity", question=question, old=v, intermediate=True
    )
    velocity_mistakes(v_new, scaling, v, g, beta, eta)
    step = rules.nesterov_step(g, v_new, beta, eta) if pytorch else v_new
    says, question = "Then step, using the new velocity", "What is the new parameter?"
    new = sheet.ask("theta_new", r"\theta'", theta - step, says, question=question, start=theta)
    new.mistake("step-added", theta + step, "added the step", "Descent subtracts it.")
    if pytorch:
        summary, advice = "stepped by ηv′, as plain momentum does", "The step is η(g + βv′)."
        new.mistake("plain-momentum", theta - eta * v_new, summary, advice)
        new.mistake("eta-missed", theta - (g + beta * v_new), "left out η", advice)
    else:
        new.mistake("eta-twice", theta - eta * v_new, "applied η twice", "Here v′ already holds η.")
        new.mistake(
            "stepped-from-look-ahead",
            rules.look_ahead(theta, v, beta) - v_new,
            "stepped from the look-ahead point",
            "That point only supplies the gradient. The step starts at θ.",
        )
    arrows = "pytorch" if pytorch else "scaled"
    sheet.solution_figure(
        lambda n: specs.momentum_arrows(
            arrows, n.point(theta), n.point(v), n.point(g), n(beta), n(eta), answer_part="theta_new"
        )
    )


def _gradient_ahead(sheet: Worksheet, a: Term, theta: Term, v: Term, beta: Term) -> Term:
    ahead = sheet.step("ahead", "p", rules.look_ahead(theta, v, beta), "The look-ahead point")
    advice = "The gradient is taken at θ − βv."
    ahead.mistake("no-look-ahead", theta, "took the gradient at θ, as plain momentum does", advice)
    ahead.mistake("looked-behind", theta + beta * v, "took the gradient at θ + βv", advice)
    g = sheet.step("gradient", "g", rules.gradient(a, ahead), r"The gradient of $a\theta^2$ there")
    advice = "Differentiating aθ² gives 2aθ."
    return g.mistake("gradient-halved", a * ahead, "took aθ as the gradient", advice)
