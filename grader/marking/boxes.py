"""A vector is typed in one box per entry, and stored as one text."""

import re
from collections.abc import Sequence

from grader.marking.display import as_text
from grader.marking.errors import Unreadable
from grader.marking.numbers import BOX_SEPARATOR, read_number, read_vector
from grader.marking.syntax.normalise import normalised
from grader.marking.syntax.vectors import vector_entries

# These mean the same between commas as they do alone.
_PLAIN_ENTRY = re.compile(r"-?[0-9]*\.?[0-9]+(?:e-?[0-9]+|/[0-9]+)?")
_PLAINLY_A_VECTOR = re.compile(r";|[^0-9],|,[^0-9]|\.[0-9]*,|,[0-9]*\.|[)\]}>]$")


def join_entries(boxes: Sequence[str]) -> str:
    """The one text in which each box is read as it would be alone."""
    entries = [box.strip() for box in boxes]
    filled = [entry for entry in entries if entry]
    if not filled:
        return ""
    if len(filled) == 1 and (len(entries) == 1 or _is_whole_vector(filled[0])):
        return filled[0]
    if all(map(_PLAIN_ENTRY.fullmatch, entries)):
        return f"({', '.join(entries)})"
    return f" {BOX_SEPARATOR} ".join(entries).strip()


def split_entries(typed: str, size: int) -> list[str]:
    """What to put back in the boxes. Text that does not split stays whole, in the first."""
    if BOX_SEPARATOR in typed:
        entries = [box.strip() for box in typed.split(BOX_SEPARATOR, size - 1)]
    else:
        entries = _entries_of(typed, size)
    return entries + [""] * (size - len(entries))


def _is_whole_vector(box: str) -> bool:
    """Alone in a box, ``2,5`` and ``2 -5`` are one entry, and ``2, 5`` and ``[2 -5]`` two."""
    try:
        text = normalised(box)
        entries, _ = vector_entries(text)
    except Unreadable:
        return False
    return len(entries) > 1 and bool(_PLAINLY_A_VECTOR.search(text)) and not _is_number(box)


def _is_number(box: str) -> bool:
    try:
        read_number(box)
    except Unreadable:
        return False
    return True


def _entries_of(typed: str, size: int) -> list[str]:
    try:
        entries, _ = vector_entries(normalised(typed))
        if all(map(_PLAIN_ENTRY.fullmatch, entries)) and len(entries) == size:
            return entries
        return [as_text(number.formula) for number in read_vector(typed, size)]
    except Unreadable:
        return [typed]
