"""`{{eta}}` in a question's text, which shows the value that was drawn."""

import re
from collections.abc import Callable

from grader.marking import Unreadable
from problems.terms import Term
from problems.text import late

PLACEHOLDER = re.compile(r"\{\{([^{}]+)\}\}")

_MATHS = re.compile(r"(\\\$|\$\$[^$]+\$\$|\$[^$\s](?:[^$]*[^$\s])?\$)")
_BEFORE_AN_ARGUMENT = re.compile(r"([_^]|\\sqrt|\\[dt]?frac(\{([^{}]|\{[^{}]*\})*\})?)\Z")
_BEFORE_A_VALUE = re.compile(r"([$=<>(\[{,;:&|]|\\(approx|[lgn]eq?|q?quad|to|\\))\Z")
_LOOKED_AT = 120  # characters on either side


def with_values(text: str, term_of: Callable[[str], Term]) -> str:
    """The text as a family writes it, to be filled in when an item is frozen."""

    def in_prose(match: re.Match[str]) -> str:
        return f"${term_of(match[1])}$"

    def in_maths(match: re.Match[str]) -> str:
        before = match.string[max(match.start() - _LOOKED_AT, 0) : match.start()]
        term, after = term_of(match[1]), match.string[match.end() :][:_LOOKED_AT]
        return late(lambda numbers: _between(before, numbers.show(term), after))

    pieces = enumerate(_MATHS.split(text))
    return "".join(PLACEHOLDER.sub(in_maths if at % 2 else in_prose, each) for at, each in pieces)


def without_values(text: str) -> str:
    """Text that is shown as it stands."""
    if PLACEHOLDER.search(text):
        raise Unreadable("This is plain text, the same for every student. Take out the {{…}}.")
    return text


def _between(before: str, value: str, after: str) -> str:
    """Bracketed where it would be misread: −3² is not (−3)², nor is 23 two times 3."""
    before, after = before.rstrip(), after.lstrip()
    if _BEFORE_AN_ARGUMENT.search(before):
        return f"{{{value}}}"
    if value.replace(".", "").isdigit():
        is_clear = not (before[-1:].isdigit() or before.endswith("}}") or after[:1].isdigit())
    else:
        is_clear = bool(_BEFORE_A_VALUE.search(before)) and not after.startswith("^")
    return value if is_clear else f"({value})"
