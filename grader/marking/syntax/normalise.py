"""Brings every way of typing an answer to one plain notation."""

import re

from grader.marking.errors import Unreadable
from grader.marking.syntax.brackets import check_brackets
from grader.marking.syntax.latex import without_latex
from grader.marking.syntax.limits import check_length
from grader.marking.syntax.python import without_python
from grader.marking.syntax.unicode import plain_characters

_NOTHING = "Nothing was typed. Type an answer first."

_ALREADY_PLAIN = re.compile(r"(?:[0-9.+*/^()-]++(?: (?=[^ ]))?|sqrt)*+")
_LATEX = re.compile(r"[\\${_]")
_ANGLED = re.compile(r"(^|[=≈:] ?)<([^<>]*)>")
_PYTHON = re.compile(r"[A-Za-z][0-9]{0,3}(?:\.[A-Za-z]| ?\()")


def normalised(typed: str) -> str:
    """The text with single spaces, balanced brackets and no closing full stop."""
    check_length(typed)
    text = typed if _ALREADY_PLAIN.fullmatch(typed) else _rewritten(typed)
    if text.endswith(".") and not text.endswith("..."):
        text = text[:-1].rstrip()
    if not text:
        raise Unreadable(_NOTHING)
    check_brackets(text)
    return text


def _rewritten(typed: str) -> str:
    text = typed if typed.isascii() and typed.isprintable() else plain_characters(typed)
    text = " ".join(text.split())
    if _LATEX.search(text):
        text = " ".join(without_latex(text).split())
    if _PYTHON.search(text):
        text = " ".join(without_python(text).split())
    if "<" in text:
        text = _ANGLED.sub(r"\1[\2]", text)
    return text
