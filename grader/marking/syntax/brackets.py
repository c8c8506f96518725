"""Finds the structure that brackets give to normalised text."""

import re

from grader.marking.errors import Unreadable
from grader.marking.syntax.limits import MAX_DEPTH, TOO_DEEP

CLOSING = {"(": ")", "[": "]", "{": "}"}
_BRACKET = re.compile(r"[][(){}]")


def check_brackets(text: str) -> None:
    opened: list[str] = []
    for bracket in _BRACKET.findall(text):
        if bracket in CLOSING:
            opened.append(bracket)
            if len(opened) > MAX_DEPTH:
                raise Unreadable(TOO_DEEP)
        elif not opened:
            raise Unreadable(
                f"The bracket “{bracket}” was never opened. Add its pair or remove it."
            )
        elif CLOSING[last := opened.pop()] != bracket:
            raise Unreadable(
                f"The bracket “{last}” is closed by “{bracket}”. Close it with “{CLOSING[last]}”."
            )
    if opened:
        raise Unreadable(f"A bracket is left open. Close it with “{CLOSING[opened[-1]]}”.")


def split_outside(text: str, separator: re.Pattern[str]) -> tuple[list[str], list[str]]:
    """The pieces between the separators that are outside all brackets, and those separators."""
    pieces, separators = [], []
    start = counted = depth = 0
    for match in separator.finditer(text):
        for bracket in _BRACKET.findall(text, counted, match.start()):
            depth += 1 if bracket in CLOSING else -1
        counted = match.start()
        if not depth:
            pieces.append(text[start : match.start()].strip())
            separators.append(match[0])
            start = match.end()
    return [*pieces, text[start:].strip()], separators


def unwrapped(text: str) -> str:
    """The text inside every pair of brackets that encloses all of it."""
    while text[:1] in CLOSING and _first_bracket_ends(text) == len(text):
        text = text[1:-1].strip()
    return text


def _first_bracket_ends(text: str) -> int | None:
    depth = 0
    for match in _BRACKET.finditer(text):
        depth += 1 if match[0] in CLOSING else -1
        if not depth:
            return match.end()
    return None
