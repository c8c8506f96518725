"""Lists, a page at a time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar
from urllib.parse import urlencode

from flask import request
from pydantic import Field

from grader.classroom.fields import Input
from grader.serving.site import origin

T = TypeVar("T")
RowT = TypeVar("RowT")


class Paging(Input):
    limit: int = Field(500, ge=1, le=1000, description="The most items on one page.")
    after: int = Field(0, ge=0, lt=2**63, description="A place in the list, as `next` gives it.")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    next: str | None


def page(
    rows: Iterable[RowT], paging: Paging, place: Callable[[RowT], int], shape: Callable[[RowT], T]
) -> Page[T]:
    """`place` rises along `rows`, as an id does, so that a change between pages skips nothing."""
    ahead = list(islice((row for row in rows if place(row) > paging.after), paging.limit + 1))
    shown = ahead[: paging.limit]
    following = next_url(after=place(shown[-1])) if len(ahead) > len(shown) else None
    return Page([shape(row) for row in shown], following)


def numbered_page(rows: Iterable[T], paging: Paging) -> Page[T]:
    """For a list that has no ids."""
    return page(enumerate(rows, start=1), paging, lambda row: row[0], lambda row: row[1])


def next_url(**changes: object) -> str:
    return f"{origin()}{request.path}?{urlencode(request.args.to_dict() | changes)}"
