"""Cuts one normalised term into tokens."""

import re
from functools import lru_cache

from msgspec import Struct

from grader.marking.errors import Unreadable, quoted
from grader.marking.syntax.names import FUNCTIONS, Vocabulary
from grader.marking.syntax.numerals import plain_numeral

TWO_ANSWERS = "This looks like more than one answer. Type just one."

_NUMERAL = r"[0-9]+(?:[.,][0-9]+)*\.?|\.[0-9]+|(?:^|(?<=[-(])),[0-9]+"
_EXPONENT = r" ?e ?[-+]? ?[0-9]+(?![0-9]|[.,][0-9])"
_SYMBOLS = {symbol: symbol for symbol in "+-*/^%|×·"} | {"**": "^", "\\frac": "frac"}
_SYMBOLS |= dict.fromkeys("([{", "open") | dict.fromkeys(")]}", "close")
_WORD = re.compile(r"\\?[^\W\d][\w']*")
_NOT_FINITE = ("nan", "inf", "infinity", "∞")


class Token(Struct):
    """``kind`` is number, fraction, name, function, e, frac, open, close, end or an operator."""

    kind: str
    text: str
    spaced: bool  # whether a space comes before it


END = Token("end", "", False)


def tokenise(text: str, names: Vocabulary, comma_is_decimal: bool) -> list[Token]:
    tokens = []
    for match in _scanner(names.pattern).finditer(text):
        space, digits, exponent, fraction, word, symbol = match.groups()
        if digits:
            if exponent:
                _check_exponent(match[0], exponent, names)
            numeral = plain_numeral(digits, comma_is_decimal)
            numeral += exponent.replace(" ", "").lower() if exponent else ""
            tokens.append(Token("number", numeral, bool(space)))
        elif symbol in _SYMBOLS:
            tokens.append(Token(_SYMBOLS[symbol], symbol, bool(space)))
        elif fraction:
            tokens.append(Token("fraction", fraction, bool(space)))
        else:
            kind, meaning = _word(word or symbol, text, match.end(), names)
            tokens.append(Token(kind, meaning, bool(space)))
    return tokens


@lru_cache(maxsize=256)
def _scanner(words: str) -> re.Pattern[str]:
    return re.compile(
        rf"( *)(?:({_NUMERAL})({_EXPONENT})?|⟦([0-9]+/[0-9]+)⟧|({words})|(\*\*|\\frac|[^ ]))", re.I
    )


def _check_exponent(numeral: str, exponent: str, names: Vocabulary) -> None:
    letter = exponent.strip()[0]
    if letter in names.names:
        raise Unreadable(
            f"In {quoted(numeral)}, {letter} could be the variable or a power of ten. "
            f"Type *{letter} for the variable, or *10^ for the power."
        )


def _word(word: str, text: str, end: int, names: Vocabulary) -> tuple[str, str]:
    following = text[end : end + 1]
    if word.lower() in FUNCTIONS:
        return "function", FUNCTIONS[word.lower()]
    if name := names.variable(word):
        if not following.isdigit() and following not in ("_", "'"):
            return "name", name
    elif word in ("x", "X") and not (names.names and _stands_as_a_name(text, end)):
        return "×", word
    elif word == "e" and text[end:].lstrip().startswith(("^", "**")):
        return "e", word
    raise Unreadable(_complaint(text, end - 1, names))


def _stands_as_a_name(text: str, end: int) -> bool:
    """Whether the x that ends at ``end`` lacks something to multiply on either side."""
    before, after = text[: end - 1].rstrip(), text[end:].lstrip()
    return not before or before[-1] in "+-*/^([{" or not after or after[0] in "+*/^)]}"


def _complaint(text: str, position: int, names: Vocabulary) -> str:
    words = (match[0] for match in _WORD.finditer(text) if match.start() <= position < match.end())
    found = next(words, text[position])
    if found.lower() in ("or", "and", ",", ";", "±"):
        return TWO_ANSWERS
    if found.lower() in _NOT_FINITE:
        return f"{quoted(found)} is not a finite number. Type a value such as 0.25 or 1/4."
    if text.startswith("...", position) or text.startswith("..", position - 1):
        return "Dots do not say how the digits go on. Type a fraction such as 1/3, or round it."
    if found == ".":
        return "A point is out of place. Type a decimal with no spaces, such as 0.25."
    if not _WORD.fullmatch(found):
        return f"The symbol {quoted(found)} cannot be read here. Use digits and + - * / ^ ( )."
    if found.startswith("\\"):
        return f"The command {quoted(found)} cannot be read. Use \\frac, \\sqrt or + - * / ^."
    if names.names:
        return f"{quoted(found)} is not a name in this question. Use {names.listed()}."
    return f"{quoted(found)} is not a number. Type only the value, such as 0.25, 1/4 or sqrt(2)."
