"""Cuts a normalised vector into its entries."""

import re

from grader.marking.errors import Unreadable
from grader.marking.syntax.brackets import split_outside, unwrapped
from grader.marking.syntax.chains import final_term, label_of
from grader.marking.syntax.names import NO_VARIABLES

_SEMICOLON = re.compile(";")
_COMMA = re.compile(",")
_EITHER = re.compile("[,;]")
# As NumPy prints: in [2 -3] the minus starts an entry, and in [2 - 3] it subtracts.
_GAP = re.compile(r"(?<=[0-9.)\]}%⟧]) (?=[-+]?(?:[0-9.(\[{√⟦]|\\frac|[A-Za-z]{2}))")
# Cut at its comma, "1,5 -2" would be the vector (1, 3).
_SPACED_WITH_COMMAS = re.compile(r"[-+]?[0-9]+(?:,[0-9]+)?(?: [-+]?[0-9]+(?:,[0-9]+)?)+")
_INDEX = re.compile("[0-9]")
_ENDING = re.compile(r"(?<=[)\]}]) ?(?:\^ ?(?:T|\(T\)|\{T\})|\.T|'|;)$")


def vector_entries(text: str) -> tuple[list[str], bool]:
    """Each entry's final term, and whether commas are decimal, as they are beside a semicolon."""
    text = unwrapped(_ENDING.sub("", text))
    if not split_outside(text, _EITHER)[1]:
        text = unwrapped(final_term(text, NO_VARIABLES, bounds=False))
    if "," in text and _SPACED_WITH_COMMAS.fullmatch(text):
        raise Unreadable(
            "A comma could separate entries or mark decimals. Type the vector as (1.5, -2) or "
            "as (1,5; -2)."
        )
    separator = _SEMICOLON if ";" in text else _COMMA
    entries, separators = split_outside(text, separator)
    if not separators:
        entries, _ = split_outside(text, _GAP)
    elif not entries[-1]:
        entries.pop()  # Python allows a last comma
    _check_labels(entries)
    terms = [final_term(entry, NO_VARIABLES, bounds=False) for entry in entries]
    return terms, separator is _SEMICOLON


def _check_labels(entries: list[str]) -> None:
    """Entries count by position, so labels must plainly agree with it: w1, w2 or x, y."""
    labels = [label for entry in entries if (label := label_of(entry))]
    stems = {_INDEX.sub("", label) for label in labels}
    if labels != sorted(set(labels)) or (len(stems) > 1 and not stems <= {"x", "y", "z"}):
        raise Unreadable(
            "These labels repeat, or may be out of order. Type just the entries, as in (2, 3.5)."
        )
