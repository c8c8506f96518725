from problems.authoring import Parameter, Worksheet, family, rules
from problems.families.common import DESCENT_RULE, ETA, W0, A, polynomial, signed, spaced
from problems.figures import specs

B = Parameter("b", "b", "The coefficients of the linear terms, one for each weight")


@family(
    "shifted-bowl",
    title="A bowl away from the origin",
    topic="curvature",
    summary="Find the gradient, one step and the minimum of a loss with linear terms.",
    order=120,
)
def shifted_bowl(sheet: Worksheet) -> None:
    a = sheet.given(A, spaced(1, 6), 2)
    b = sheet.given(B, rules.curvature(a) * sheet.random(signed([0.5, 1, 1.5, 2, 3, 4]), 2), 2)
    w = sheet.given(W0, signed(spaced(1, 5)), 2)
    eta = sheet.given(ETA, [0.02, 0.05, 0.1, 0.15, 0.2, 0.25])
    sheet.prefer((eta * a < 1) & ~a[0].equals(a[1]))
    w = sheet.let("start", "w", w)
    terms = (a[0], "w_1^2"), (a[1], "w_2^2"), (b[0], "w_1"), (b[1], "w_2")
    sheet.prompt(
        f"Gradient descent is run on the loss $L = {polynomial(*terms)}$. With gradient $g$, "
        "each step is",
        DESCENT_RULE,
        f"It starts at ${w:eq}$, with ${eta:eq}$.",
    )

    sheet.hint(
        f"Each weight has terms of its own, $a w^2 + b w$, with ${a:eq}$ and ${b:eq}$. "
        "Their derivative is $2aw + b$."
    )
    question = "What is the gradient at the start?"
    formula = rules.gradient(a, w) + b
    g = sheet.ask("gradient", "g", formula, "The gradient", question=question, intermediate=True)
    g.mistake(
        "linear-terms-dropped",
        rules.gradient(a, w),
        "left out the linear terms",
        "The derivative of bw is b, not 0.",
    )
    g.mistake("gradient-halved", a * w + b, "took aw as the derivative of aw²", "It is 2aw.")
    w_new = sheet.ask(
        "w_new",
        "w'",
        rules.descend(w, g, eta),
        "Step against it",
        question="Where are the weights after one step?",
        start=w,
    )
    w_new.mistake("step-added", w + eta * g, "added the step", "Descent subtracts it.")
    w_new.mistake("eta-missed", w - g, "left out η", "The step is ηg.")
    minimum = sheet.ask(
        "minimum",
        r"w^{*}",
        -b / rules.curvature(a),
        "At the minimum the gradient is 0, so solve $2aw + b = 0$",
        question="At what weights is the loss least?",
    )
    minimum.mistake(
        "minimum-sign",
        b / rules.curvature(a),
        "lost a minus sign in solving for the minimum",
        "Put your answer into the gradient: it should give 0.",
    )
    minimum.mistake("gradient-halved", -b / a)
    minimum.mistake("linear-terms-dropped", 0)
    sheet.say("Linear terms move the minimum, but leave the curvatures as they were.")
    sheet.solution_figure(
        lambda n: specs.contours(
            specs.Loss(n.point(a), linear=n.point(b)),
            n.point(w),
            [specs.Optimizer("gd", n(eta))],
            1,
            answer_part="w_new",
        )
    )
