"""Brings every way of typing an answer to one plain notation."""

import re

from grader.marking.errors import Unreadable
from grader.marking.syntax.brackets import check_brackets
from grader.marking.syntax.latex import without_latex
from grader.marking.syntax.limits import check_length
from grader.marking.syntax.python import without_python
from grader.marking.syntax.unicode import plain_characters

NOTHING = "Nothing was typed. Type an answer first."

_LATEX = re.compile(r"[\\${_]")
_PYTHON = re.compile(r"[A-Za-z]{2}\.[A-Za-z]|(?:at|[0-9]|le|or|ay|ix|al|on|ow|er) ?\(", re.I)


def normalised(typed: str) -> str:
    """The text with single spaces, balanced brackets and no closing full stop."""
    check_length(typed)
    text = typed if typed.isascii() and typed.isprintable() else plain_characters(typed)
    text = " ".join(text.split())
    if _LATEX.search(text):
        text = " ".join(without_latex(text).split())
    if "(" in text and _PYTHON.search(text):
        text = without_python(text)
    if not text.endswith("..."):
        text = text.removesuffix(".").strip()
    if not text:
        raise Unreadable(NOTHING)
    check_brackets(text)
    return text
