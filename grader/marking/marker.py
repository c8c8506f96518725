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
from problems.item import Item, Part


def mark(item: Item, part: Part, typed: str, earlier: Mapping[str, str] | None = None) -> Marked:
    """``earlier`` has the student's standing answers by part id; None is no follow-through."""
    try:
        if part.kind in ("number", "vector"):
            working = Working(item, earlier) if earlier else None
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
