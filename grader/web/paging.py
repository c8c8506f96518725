"""One page of a long list, chosen by `?page=`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar
from urllib.parse import urlencode

from flask import request

T = TypeVar("T")


@dataclass(frozen=True)
class Paged(Generic[T]):
    items: Sequence[T]
    previous_url: str | None
    next_url: str | None
    summary: str


def paged(items: Sequence[T], size: int) -> Paged[T]:
    last = max(1, math.ceil(len(items) / size))
    number = min(max(request.args.get("page", 1, type=int), 1), last)
    start, end = (number - 1) * size, min(number * size, len(items))
    return Paged(
        items[start:end],
        previous_url=_url(number - 1) if number > 1 else None,
        next_url=_url(number + 1) if number < last else None,
        summary=f"{start + 1:,} to {end:,} of {len(items):,}",
    )


def _url(number: int) -> str:
    return "?" + urlencode(request.args.to_dict() | {"page": number})
