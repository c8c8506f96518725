from problems.authoring import Worksheet, cases, family, rules
from problems.families.common import THETA, G, V
from problems.families.momentum_update import ask_parameter, set_out


@family(
    "momentum-step",
    title="One step of momentum",
    topic="momentum",
    summary="Update the velocity and then the parameter, in any of the three conventions.",
    cases=cases(convention=rules.CONVENTIONS, size=[None, None, 2]),
    order=10,
)
def momentum_step(sheet: Worksheet) -> None:
    size = sheet.size(THETA, V, G, usual=sheet.case["size"], allowed=(None, 2, 3, 4))
    state = set_out(sheet, size)
    v_new = sheet.ask(
        "v_new",
        "v'",
        rules.velocity(state.convention, state.v, state.g, state.beta, state.eta),
        "The new velocity",
        question="What is the new velocity?",
        old=state.v,
        intermediate=True,
    )
    ask_parameter(sheet, state, v_new)
