"""Cuts a normalised vector into its entries."""

import re

from grader.marking.errors import Unreadable
from grader.marking.syntax.brackets import split_outside, unwrapped
from grader.marking.syntax.chains import final_term, label_of
from grader.marking.syntax.names import NO_VARIABLES

_SEMICOLON = re.compile(";")
_COMMA = re.compile(",")
# As NumPy prints: in [2 -3] the minus starts an entry, and in [2 - 3] it subtracts.
_GAP = re.compile(r"(?<=[0-9.)\]}%⟧]) (?=[-+]?(?:[0-9.(\[{√⟦]|\\frac|[A-Za-z]{2}))")
_ENDING = re.compile(r"(?<=[)\]}]) ?(?:\^ ?(?:T|\(T\)|\{T\})|\.T|'|;)$")


def vector_entries(text: str) -> tuple[list[str], bool]:
    """Each entry's final term, and whether commas are decimal, as they are beside a semicolon."""
    text = unwrapped(_ENDING.sub("", text))
    separator = _SEMICOLON if ";" in text else _COMMA
    if not split_outside(text, separator)[1]:
        text = unwrapped(final_term(text, NO_VARIABLES, bounds=False))
    entries, separators = split_outside(text, separator)
    if not separators:
        entries, _ = split_outside(text, _GAP)
    elif not entries[-1]:
        entries.pop()  # Python allows a last comma
    _check_labels(entries)
    terms = [final_term(entry, NO_VARIABLES, bounds=False) for entry in entries]
    return terms, separator is _SEMICOLON


def _check_labels(entries: list[str]) -> None:
    labels = [label for entry in entries if (label := label_of(entry))]
    if labels != sorted(set(labels)):
        raise Unreadable(
            "These labels repeat or are out of order. Type the entries in order, as in (2, 3.5)."
        )
