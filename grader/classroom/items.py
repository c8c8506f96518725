"""Drawing a quiz's items for one student."""

import secrets

from grader.classroom.errors import Invalid
from grader.classroom.plans import WRITTEN, Entry, Plan
from grader.classroom.school import School
from problems import catalogue, drawing
from problems.errors import ProblemError
from problems.item import Item, Params, Part
from problems.options import DrawOptions

_random = secrets.SystemRandom()


def draw_entry(
    school: School, course_id: int, plan: Plan, entry: Entry, unlike: Params | None = None
) -> Item:
    if entry.family == WRITTEN:
        return _written(entry)
    options = DrawOptions(
        pinned=entry.pinned,
        tolerance=plan.tolerance_of(entry),
        multiple_choice=tuple(entry.multiple_choice),
        steps=entry.steps,
    )
    try:
        family = catalogue.family(entry.family)
        return drawing.draw(family, secrets.randbits(63), options, unlike=unlike)
    except ProblemError as error:
        raise Invalid(f"Item {plan.items.index(entry) + 1}: {error}") from None


def choose_entries(plan: Plan) -> list[Entry]:
    """One student's share of the quiz's items, in the order in which they get them."""
    chosen = {entry.id for pool, count in plan.pools for entry in _random.sample(pool, count)}
    entries = [entry for entry in plan.items if entry.id in chosen]
    if plan.shuffle:
        _random.shuffle(entries)
    return entries


def _written(entry: Entry) -> Item:
    return Item(
        family=WRITTEN,
        title="Written answer",
        params={},
        prompt=entry.prompt,
        parts=(Part(id="answer", kind="written", question="Your answer"),),
        solution=(entry.model_answer,) if entry.model_answer else (),
        pinned=True,
    )
