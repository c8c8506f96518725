"""An item's Markdown and maths as text for a terminal."""

import html
import re
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

_MATHS = re.compile(r"\$\$(.+?)\$\$|\$(.+?)\$", re.DOTALL)
_ONE_THING = re.compile(r"[\w.′\u0302]+|√?\([^()]*\)")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789t−()", "⁰¹²³⁴⁵⁶⁷⁸⁹ᵗ⁻⁽⁾")
_SPACED = set("=≈<>≤≥+−·×→")


def plain(markdown: str) -> str:
    def maths(match: re.Match[str]) -> str:
        text = " ".join(_text(convert_to_element(match[1] or match[2])).split())
        return f"    {text}" if match[1] else text

    return _MATHS.sub(maths, markdown).replace("**", "")


def _text(element: Element) -> str:
    children = [_text(child) for child in element]
    match element.tag:
        case "mfrac":
            return f"{_grouped(children[0])}/{_grouped(children[1])}"
        case "msqrt":
            return f"√{_grouped(''.join(children))}"
        case "mover":
            return f"{children[0]}\u0302"
        case "msub":
            return children[0] + _lowered(children[1])
        case "msup":
            return children[0] + _raised(children[1])
        case "msubsup":
            return children[0] + _lowered(children[1]) + _raised(children[2])
        case "mtable":
            return ", ".join(children)
        case "mspace":
            return " "
    return _row(children) if children else html.unescape(element.text or "")


def _row(pieces: list[str]) -> str:
    text = ""
    for piece in pieces:
        sign = piece == "−" and text.rstrip()[-1:] in {"", "(", ",", *_SPACED}
        text += f" {piece} " if piece in _SPACED and not sign else piece
    return text


def _grouped(text: str) -> str:
    return text if _ONE_THING.fullmatch(text) else f"({text})"


def _lowered(text: str) -> str:
    return text.translate(_SUBSCRIPTS) if text.isdigit() else f"_{text}"


def _raised(text: str) -> str:
    if all(ord(character) in _SUPERSCRIPTS or character == "′" for character in text):
        return text.translate(_SUPERSCRIPTS)
    return f"^{_grouped(text)}"
