"""Each item of the builder's form, drawn as a student would get it."""

from collections.abc import Mapping
from dataclasses import dataclass

from flask import request

from grader.classroom import items
from grader.classroom.plans import WRITTEN
from grader.marking import mark
from grader.serving.site import school
from grader.web.item_form import PartState, answers_from, filled
from grader.web.plan_form import PlanForm
from problems.errors import ProblemError
from problems.family import Family
from problems.item import Item
from problems.tolerance import DEFAULT


@dataclass(frozen=True)
class Card:
    id: str
    title: str
    family: Family | None  # None for a written item
    item: Item | None  # None while one of its fields is at fault

    @property
    def hidden_mistakes(self) -> list[str]:
        if self.family is None or self.item is None:
            return []
        return [self.family.mistakes.get(each, each) for each in self.item.hidden_mistakes]

    @property
    def choice_options(self) -> list[str]:
        """What can be posed as multiple choice: each part and, of two, the pair."""
        parts = self.family.numeric_parts if self.family else ()
        return [*parts, "+".join(parts)] if len(parts) == 2 else [*parts]


def cards(form: PlanForm, course_id: int, families: Mapping[str, Family], seed: int) -> list[Card]:
    """A fault that only drawing shows is added to the form's."""
    drawn = []
    for item_id in form.item_ids:
        family_id = form[f"item.{item_id}.family"]
        family = families.get(family_id)
        title = family.title if family else "Written answer" if family_id == WRITTEN else family_id
        drawn.append(Card(item_id, title, family, _draw(form, course_id, item_id, seed)))
    return drawn


def tried(item: Item, follow_through: bool) -> dict[str, PartState]:
    """The answers typed into the preview, marked."""
    answers = filled(answers_from(request.form))
    earlier = answers if follow_through else None
    return {
        part.id: PartState(
            typed, None if part.kind == "written" else mark(item, part, typed, earlier)
        )
        for part in item.parts
        if (typed := answers.get(part.id))
    }


def _draw(form: PlanForm, course_id: int, item_id: str, seed: int) -> Item | None:
    entry = form.entry(item_id)
    if entry is None or entry.dropped:
        return None
    setting = entry.tolerance or form.tolerance("tolerance")
    try:
        return items.draw(
            school(), course_id, entry, setting.tolerance() if setting else DEFAULT, seed
        )
    except ProblemError as error:
        first_word = str(error).partition(" ")[0]
        field = f"set.{first_word}" if first_word in entry.pinned else ""
        form.errors[f"item.{item_id}.{field}"] = str(error)
        return None
