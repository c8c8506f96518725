from problems.authoring import (
    Numbers,
    Parameter,
    Term,
    Worksheet,
    cases,
    family,
    floor,
    largest,
    listing,
    rules,
    smallest,
    when,
    whole,
)
from problems.families.common import loss, rate_for, spaced
from problems.families.ravines import coefficients, shallow_axis_mistake, steepest
from problems.families.schedules import SCHEDULES, Schedule
from problems.figures import specs
from problems.item import Figure

SCHEDULE = Parameter("schedule", "", "How the rate decays", choices=tuple(SCHEDULES))
T = Parameter("t", "t", "The step whose rate is asked, counted from 0", whole(0, 1000))


@family(
    "rate-schedule",
    title="A decaying learning rate",
    topic="curvature",
    summary="Follow a learning-rate schedule, and find the first step at which descent is stable.",
    cases=cases(schedule=SCHEDULES),
    order=150,
)
def rate_schedule(sheet: Worksheet) -> None:
    schedule = SCHEDULES[sheet.option(SCHEDULE)](sheet)
    a = coefficients(sheet, 2)
    eta = rate_for(sheet, largest(a), spaced(4, 18))
    t = sheet.given(T, schedule.times)
    sheet.prompt(
        f"Gradient descent is run on the loss ${loss(a)}$, with a learning rate that decays. "
        "Steps are numbered from $t = 0$. With gradient $g$, step $t$ is",
        rf"$$w' = w - \eta_t g, \qquad \eta_t = {schedule.latex}$$",
        f"Take {listing(eta, *schedule.settings)}. {schedule.note}"
        "Call a step stable if it makes every weight that is not 0 smaller in size.",
        f"Find the rate at step ${t:eq}$, and the first step that is stable.",
    )

    question = f"What is the learning rate at step ${t}$?"
    formula = schedule.rate(eta, t)
    rate = sheet.ask("eta_t", r"\eta_t", formula, "Put $t$ into the schedule", question=question)
    sheet.require(rate > 1e-100, "t is so large that the rate has decayed to nothing.")
    for mistake_id, wrong, summary, advice in schedule.mistakes(eta, t):
        rate.mistake(mistake_id, wrong, summary, advice)

    steep = steepest(sheet, a)
    sheet.hint(
        r"A step multiplies an axis by $1 - \eta_t\lambda$, so it is stable only while "
        r"$\eta_t\lambda_{\max} < 2$."
    )
    question = "Below what learning rate is a step stable?"
    bound = sheet.ask(
        "eta_max", r"\eta_{\max}", 2 / steep, "The bound", question=question, intermediate=True
    )
    shallow_axis_mistake(bound, 2 / rules.curvature(smallest(a)))
    crossing = sheet.let("crossing", "x", schedule.crossing(eta, bound), schedule.solve)
    x = sheet.let("clamped", "x", largest(crossing, -1))
    early = "The rate is below the bound from step 0 on, so no decay is needed"
    first = sheet.ask(
        "first_stable",
        r"t_{\text{first}}",
        schedule.step_after(floor(x) + 1),
        when(crossing < 0, early, schedule.round_up),
        question="What is the number of the first stable step?",
        form="count",
    )
    first.mistake(
        "not-yet-stable",
        schedule.step_after(floor(x)),
        "stopped before the rate is below the bound",
        "Work out the rate at that step. It must be strictly below the bound.",
    )
    # Away from a whole number, where a calculator's rounding could decide the answer.
    sheet.prefer(first.between(2, 90) & (x - floor(x)).between(0.03, 0.97))
    sheet.solution_figure(lambda n: _decay(n, schedule, eta, bound, int(n(first))))


def _decay(numbers: Numbers, schedule: Schedule, eta: Term, bound: Term, first: int) -> Figure:
    shown = range(min(first + first // 3 + 3, 200))
    rates = {"Learning rate": schedule.rates(numbers, numbers(eta), shown)}
    alt = "The learning rate falling step by step, against the stability bound."
    levels, marked = {"bound": numbers(bound)}, first if first in shown else None
    return specs.series(rates, "Learning rate", alt, levels=levels, marked_step=marked)
