"""Text that a family writes before its numbers are drawn.

A term in an f-string leaves a marker there. Each marker is filled in when an item is frozen.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from problems.numbers import Numbers
    from problems.terms import Condition, Term

Filler: TypeAlias = Callable[["Numbers"], str]

_MARKER = re.compile("\0([0-9]+)\0")
_fillers: ContextVar[list[Filler]] = ContextVar("fillers")


def late(filler: Filler) -> str:
    """Stands for the text that ``filler`` makes from the drawn numbers."""
    fillers = _fillers.get()
    fillers.append(filler)
    return f"\0{len(fillers) - 1}\0"


def when(condition: "Condition", then: str, otherwise: str = "") -> str:
    """One text or the other, as the drawn numbers turn out."""
    return late(lambda numbers: then if numbers.holds(condition) else otherwise)


def listing(*symbols: "Term") -> str:
    """Such as "θ = 2, v = 4 and g = −1"."""
    return joined([f"${symbol:eq}$" for symbol in symbols])


def joined(phrases: list[str], word: str = "and") -> str:
    """Such as "a, b and c"."""
    return f"{', '.join(phrases[:-1])} {word} {phrases[-1]}" if phrases[1:] else "".join(phrases)


@contextmanager
def collecting(fillers: list[Filler]) -> Iterator[None]:
    token = _fillers.set(fillers)
    try:
        yield
    finally:
        _fillers.reset(token)


def fill(template: str, fillers: list[Filler], numbers: "Numbers") -> str:
    if "\0" not in template:
        return template
    return _MARKER.sub(
        lambda marker: fill(fillers[int(marker[1])](numbers), fillers, numbers), template
    )
