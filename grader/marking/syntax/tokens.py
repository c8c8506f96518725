"""Cuts one normalised term into tokens."""

import re
from functools import lru_cache

from msgspec import Struct

from grader.marking.errors import Unreadable, quoted
from grader.marking.syntax.names import FUNCTIONS, Vocabulary
from grader.marking.syntax.numerals import plain_numeral

TWO_ANSWERS = "This looks like more than one answer. Type just one."

_NUMERAL = r"[0-9]++(?:[.,][0-9]++)*+\.?|\.[0-9]++"
_EXPONENT = r" ?[eE](?: ?[-+])?[0-9]+(?![0-9]|[.,][0-9])"
_SYMBOL = r"[-+/^%|×·()[\]{}]|\*\*?|\\frac"
_SYMBOLS = {symbol: symbol for symbol in "+-*/^%|×·"} | {"**": "^", "\\frac": "frac"}
_SYMBOLS |= dict.fromkeys("([{", "open") | dict.fromkeys(")]}", "close")
_WORD = re.compile(r"\\?[^\W\d][\w']*")
_NOT_FINITE = ("nan", "inf", "infinity", "∞")


class Token(Struct, frozen=True, gc=False):
    """``kind`` is number, fraction, name, function, e, frac, open, close, end or an operator."""

    kind: str
    text: str
    space: str  # that comes before it, if any


END = Token("end", "", "")
_COMMON_TOKENS = {
    space + text: Token(kind, text, space)
    for text, kind in (_SYMBOLS | dict.fromkeys("0123456789", "number")).items()
    for space in ("", " ")
}


def tokenise(text: str, names: Vocabulary, comma_is_decimal: bool) -> list[Token]:
    tokens = []
    end = 0
    for piece in _scanner(names.pattern).findall(text):
        end += len(piece)
        if common := _COMMON_TOKENS.get(piece):
            tokens.append(common)
            continue
        if piece.replace(".", "", 1).isdecimal():  # normalising has left only ASCII digits
            tokens.append(Token("number", piece, ""))
            continue
        word, space = (piece[1:], " ") if piece[0] == " " else (piece, "")
        if word[0] not in "0123456789." or word == ".":
            tokens.append(Token(*_word(word, text, end, names), space))
        elif "e" in word or "E" in word:
            tokens.append(Token("number", _scientific(word, names, comma_is_decimal), space))
        else:
            tokens.append(Token("number", plain_numeral(word, comma_is_decimal), space))
    return tokens


@lru_cache(maxsize=256)
def _scanner(words: str) -> re.Pattern[str]:
    """Finds each token of normalised text, with the space before it."""
    return re.compile(
        rf" ?(?:{_SYMBOL}|(?:{_NUMERAL})(?:{_EXPONENT})?|⟦[0-9]+/[0-9]+⟧|(?i:{words})|[^ ])"
    )


def _scientific(word: str, names: Vocabulary, comma_is_decimal: bool) -> str:
    letter = "e" if "e" in word else "E"
    digits, exponent = word.replace(" ", "").split(letter)
    numeral = plain_numeral(digits, comma_is_decimal)
    if letter in names.names:
        raise Unreadable(
            f"In {quoted(word)}, {letter} could be the variable or a power of ten. "
            f"Type *{letter} for the variable, or *10^ for the power."
        )
    return f"{numeral}e{exponent}"


def _word(word: str, text: str, end: int, names: Vocabulary) -> tuple[str, str]:
    if word[0] == "⟦" and len(word) > 1:
        return "fraction", word[1:-1]
    following = text[end : end + 1]
    if word.lower() in FUNCTIONS:
        return "function", FUNCTIONS[word.lower()]
    name = names.variable(word)
    if word == "e" and name != "e" and text[end:].lstrip().startswith(("^", "**")):
        if name:
            raise Unreadable(f"The e could be {name} or Euler's number. Type {name}^2 or exp(2).")
        return "e", word
    if name:
        if not following.isdigit() and following not in ("_", "'"):
            return "name", name
    elif word in ("x", "X") and not _stands_as_a_name(text, end, names):
        return "×", word
    raise Unreadable(_complaint(text, end - 1, names))


def _stands_as_a_name(text: str, end: int, names: Vocabulary) -> bool:
    """Whether the x that ends at ``end`` lacks something to multiply on either side."""
    before, after = text[: end - 1].rstrip(), text[end:].lstrip()
    if not before or before[-1] in "+-*/^([{":
        return True
    if not after:
        return bool(names.names)  # 100x is a factor, but only among numbers
    return after[0] in "+*/^)]}" or text[end] == "-" or after.startswith("- ")


def _complaint(text: str, position: int, names: Vocabulary) -> str:
    words = (match[0] for match in _WORD.finditer(text) if match.start() <= position < match.end())
    found = next(words, text[position])
    if found in (",", ";") and position in (0, len(text) - 1):
        return f"The {quoted(found)} is out of place. Remove it, or finish the number, as in 0,25."
    if found.lower() in ("or", "and", ",", ";", "±"):
        return TWO_ANSWERS
    if found.lower() in _NOT_FINITE:
        return f"{quoted(found)} is not a finite number. Type a value such as 0.25 or 1/4."
    if found == ".":
        return "A point is out of place. Type a decimal with no spaces, such as 0.25."
    if not _WORD.fullmatch(found):
        return f"The symbol {quoted(found)} cannot be read here. Use digits and + - * / ^ ( )."
    if found.startswith("\\"):
        return f"The command {quoted(found)} cannot be read. Use \\frac, \\sqrt or + - * / ^."
    if names.names:
        return f"{quoted(found)} is not a name in this question. Use {names.listed()}."
    return f"{quoted(found)} is not a number. Type only the value, such as 0.25, 1/4 or sqrt(2)."
