"""Drawing a quiz's items for one student."""

import secrets
from collections.abc import Mapping

from grader.classroom.access import Actor, Need, require_course
from grader.classroom.errors import Invalid, NotFound
from grader.classroom.plans import WRITTEN, WRITTEN_PART, Entry, Plan
from grader.classroom.questions import compiling, library
from grader.classroom.school import School
from problems import catalogue, drawing
from problems.errors import ProblemError, UnknownFamily
from problems.family import Family
from problems.item import Item, Params, Part
from problems.options import DrawOptions
from problems.tolerance import DEFAULT, Tolerance

TOPICS = {**catalogue.TOPICS, compiling.TOPIC: "This course’s own questions"}

Drawn = list[tuple[Entry, Item]]  # one student's, in order

_random = secrets.SystemRandom()  # all of the chance in drawing, so that tests can seed it


def families_for(school: School, actor: Actor, course_id: int) -> Mapping[str, Family]:
    """All that a quiz in this course can be built from, by id, in teaching order."""
    return {
        **catalogue.families(),
        **library.by_family(library.in_course(school, actor, course_id)),
    }


def preview(school: School, actor: Actor, course_id: int, entry: Entry) -> Item:
    with school.database.read() as connection:
        require_course(connection, actor, course_id, Need.VIEW)
    tolerance = entry.tolerance.tolerance() if entry.tolerance else DEFAULT
    return draw(school, course_id, entry, tolerance, new_seed())


def draw_entry(
    school: School, course_id: int, plan: Plan, entry: Entry, unlike: Params | None = None
) -> Item:
    try:
        return draw(school, course_id, entry, plan.tolerance_of(entry), new_seed(), unlike)
    except ProblemError as error:
        raise Invalid(f"Item {plan.items.index(entry) + 1}: {error}") from None


def draw(
    school: School,
    course_id: int,
    entry: Entry,
    tolerance: Tolerance,
    seed: int,
    unlike: Params | None = None,
    showing: str | None = None,
) -> Item:
    """Raises `ProblemError` if the entry cannot be set."""
    if entry.family == WRITTEN:
        return _written(entry)
    family = _family(school, course_id, entry.family)
    return draw_from(family, entry, tolerance, seed, unlike, showing)


def draw_from(
    family: Family,
    entry: Entry,
    tolerance: Tolerance,
    seed: int,
    unlike: Params | None = None,
    showing: str | None = None,
) -> Item:
    options = DrawOptions(
        pinned=entry.pinned,
        tolerance=tolerance,
        multiple_choice=tuple(entry.multiple_choice),
        steps=entry.steps,
    )
    return drawing.draw(family, seed, options, unlike=unlike, showing=showing)


def new_seed() -> int:
    return _random.getrandbits(63)


def choose_entries(plan: Plan) -> list[Entry]:
    """One student's share of the quiz's items, in the order in which they get them."""
    chosen = {entry.id for pool, count in plan.pools for entry in _random.sample(pool, count)}
    entries = [entry for entry in plan.items if entry.id in chosen]
    if plan.shuffle:
        _random.shuffle(entries)
    return entries


def _family(school: School, course_id: int, family_id: str) -> Family:
    if (question_id := compiling.question_id(family_id)) is None:
        return catalogue.family(family_id)
    try:
        with school.database.read() as connection:
            return library.load(connection, course_id, question_id).family
    except NotFound:
        raise UnknownFamily(f"This course has no question {family_id}.") from None


def _written(entry: Entry) -> Item:
    return Item(
        family=WRITTEN,
        title="Written answer",
        params={},
        prompt=entry.prompt,
        parts=(Part(id=WRITTEN_PART, kind="written", question="Your answer"),),
        solution=(entry.model_answer,) if entry.model_answer else (),
        pinned=True,
    )
