"""Marks one part of a frozen item."""

from collections.abc import Mapping

from grader.marking.agreement import stored
from grader.marking.choices import mark_choices
from grader.marking.errors import AuthorError, Unreadable
from grader.marking.expressions import Expression, mark_expression, read_expression
from grader.marking.follow_through import Working
from grader.marking.marked import Marked
from grader.marking.numbers import read_numbers
from grader.marking.numeric import mark_numbers
from grader.marking.points import points_for
from grader.marking.screening import screen
from problems.item import Item, Part


def mark(item: Item, part: Part, typed: str, earlier: Mapping[str, str] | None = None) -> Marked:
    """``earlier`` has the student's standing answers by part id; None is no follow-through."""
    working = Working(item, earlier) if earlier and _is_reworked(part) else None
    try:
        if part.kind == "number" and part.form == "plain" and not part.start:
            mistakes = None if working else part.mistakes
            if marked := screen(part.value[0], typed, item.tolerance, mistakes):
                return marked
        if part.kind in ("number", "vector"):
            answer = read_numbers(part, typed)
            return mark_numbers(part, item.tolerance, stored(part.value), answer, working)
        if part.kind in ("choice", "select"):
            return mark_choices(part, typed)
        if part.formula is None:
            raise AuthorError(f"The part {part.id} has no key to be marked against.")
        key = Expression(part.formula, points_for(part.variables).sample(part.formula))
        return mark_expression(part, item.tolerance, key, read_expression(typed, part.variables))
    except Unreadable as error:
        return Marked("invalid", str(error))


def _is_reworked(part: Part) -> bool:
    return bool(part.follow) or any(mistake.follow for mistake in part.mistakes)
