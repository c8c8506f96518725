"""An item's Markdown and maths as text for a terminal."""

import html
import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

_MATHS = re.compile(r"\$\$(.+?)\$\$|\$(.+?)\$", re.DOTALL)
_WORD = r"[\w.′\u0302∞]+"
_BRACKETED = r"(?:√|[a-z]{2,})?\([^()]*\)"
_ONE_THING = re.compile(f"{_WORD}|{_BRACKETED}")
# Under a line or a root, 2a needs brackets where 2 or λ_max does not.
_ONE_FACTOR = re.compile(rf"√?(?:[0-9.]+|[^\W\d](?:_[a-z]+|[₀-₉′\u0302])*)|{_BRACKETED}")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789t−()", "⁰¹²³⁴⁵⁶⁷⁸⁹ᵗ⁻⁽⁾")
_SPACED = set("=≈<>≤≥+−±·×÷→")


def plain(markdown: str) -> str:
    def maths(match: re.Match[str]) -> str:
        text = " ".join(_text(convert_to_element(match[1] or match[2])).split())
        return f"    {text}" if match[1] else text

    return _MATHS.sub(maths, markdown).replace("**", "")


def _text(element: Element) -> str:
    children = [_text(child) for child in element]
    match element.tag:
        case "mfrac":
            return f"{_grouped(children[0])}/{_grouped(children[1], _ONE_FACTOR)}"
        case "msqrt":
            return f"√{_grouped(''.join(children), _ONE_FACTOR)}"
        case "mover":
            return f"{children[0]}\u0302"
        case "msub":
            return children[0] + _lowered(children[1])
        case "msup":
            return children[0] + _raised(children[1])
        case "msubsup":
            return children[0] + _lowered(children[1]) + _raised(children[2])
        case "mtable":
            return ("; " if len(element[0]) > 1 else ", ").join(children)
        case "mtr":
            return ", ".join(children)
        case "mspace":
            return " "
    return _row(_kept_apart(element, children)) if children else html.unescape(element.text or "")


def _kept_apart(row: Element, pieces: list[str]) -> list[str]:
    """On one line, a fraction or a subscript would run into the factor beside it."""
    for index, (child, following) in enumerate(pairwise(row)):
        before_a_factor = following.tag in ("mi", "mn", "msub")
        if pieces[index] == "÷" and following.tag == "mfrac":
            pieces[index + 1] = f"({pieces[index + 1]})"
        elif before_a_factor and child.tag == "mfrac":
            pieces[index] = f"({pieces[index]})"
        elif before_a_factor and child.tag == "msub" and "_" in pieces[index]:
            pieces[index] += " "
    return pieces


def _row(pieces: list[str]) -> str:
    text = ""
    for piece in pieces:
        sign = piece == "−" and text.rstrip()[-1:] in {"", "(", ",", *_SPACED}
        sign |= piece == "−" and text.endswith("|") and text.count("|") % 2 == 1
        text += f" {piece} " if piece in _SPACED and not sign else piece
    return text


def _grouped(text: str, whole: re.Pattern[str] = _ONE_THING) -> str:
    return text if whole.fullmatch(text) else f"({text})"


def _lowered(text: str) -> str:
    return text.translate(_SUBSCRIPTS) if text.isdigit() else f"_{_grouped(text)}"


def _raised(text: str) -> str:
    if all(ord(character) in _SUPERSCRIPTS or character in "′*" for character in text):
        return text.translate(_SUPERSCRIPTS)
    return f"^{_grouped(text)}"
