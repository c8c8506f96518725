"""Which item a student should get next, from their record."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from grader.classroom import items
from grader.classroom.errors import NotFound
from grader.classroom.plans import Entry
from grader.classroom.practice.exercises import Exercise, Focus
from grader.classroom.practice.record import Diagnosis, Record
from grader.classroom.practice.skills import RECENT, Skill
from grader.classroom.school import School
from problems.errors import ProblemError
from problems.item import Item
from problems.tolerance import DEFAULT

AT_ONCE = 2  # mistakes worked on in turn, with an ordinary item after them
MISS_WEIGHT = 3  # beside 1 for each of a family's recent items that is yet to be done


def draw_next(
    school: School, course_id: int, record: Record, focus: Focus, recent: Sequence[Exercise]
) -> tuple[Item, str | None]:
    """An item, and the mistake that it aims at. `recent` is the latest `AT_ONCE`, newest first."""
    families = _families(record, focus)
    if aim := _aim(record, focus, families, recent):
        family, mistake = aim.family, aim.mistake
    else:
        family, mistake = _weak_family(record, families, recent), None
    unlike = next((each.item.params for each in recent if each.item.family == family), None)

    def draw(steps: bool | None, showing: str | None) -> Item:
        entry = Entry(family=family, steps=steps)
        return items.draw(school, course_id, entry, DEFAULT, items.new_seed(), unlike, showing)

    # Some mistakes show only in the intermediate steps, and a few only with pinned numbers.
    for steps in (None, True) if mistake else ():
        with suppress(ProblemError):
            return draw(steps, mistake), mistake
    return draw(None, None), mistake


def _families(record: Record, focus: Focus) -> list[str]:
    if focus.mistake:
        if diagnosis := record.diagnosis(focus.family or "", focus.mistake):
            return [diagnosis.family]
        raise NotFound("mistake in your record")
    families = [
        family.id
        for family in record.families.values()
        if focus.topic in (None, family.topic) and focus.family in (None, family.id)
    ]
    if not families:
        raise NotFound("family" if focus.family else "topic")
    return families


def _aim(
    record: Record, focus: Focus, families: list[str], recent: Sequence[Exercise]
) -> Diagnosis | None:
    """The latest mistakes come first, so a backlog never delays the one just made."""
    if focus.mistake:
        return record.diagnosis(families[0], focus.mistake)
    waiting = [each for each in record.to_overcome if each.family in families][:AT_ONCE]
    just_met = {(each.item.family, each.aim) for each in recent[: len(waiting)]}
    return next((each for each in waiting if (each.family, each.mistake) not in just_met), None)


def _weak_family(record: Record, families: list[str], recent: Sequence[Exercise]) -> str:
    previous = recent[0].item.family if recent else None
    others = [family for family in families if family != previous] or families
    weights = [_weight(record.skills[family]) for family in others]
    return Random(items.new_seed()).choices(others, weights)[0]


def _weight(skill: Skill) -> int:
    missed, untried = len(skill.recent) - skill.right, RECENT - len(skill.recent)
    return 1 + untried + MISS_WEIGHT * missed
