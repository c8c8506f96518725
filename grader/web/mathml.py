"""LaTeX to MathML that is safe to put in a page, and that wraps on a narrow screen."""

import html
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

MAX_LENGTH = 4000
MAX_DEPTH = 100
# Macros can expand to any size.
DEFINITION = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|let|DeclareMathOperator)\b")

TOKENS = {"mi", "mn", "mo", "mtext"}
LAYOUTS = {
    *("mrow", "mfrac", "msqrt", "mroot", "mstyle", "mspace", "mphantom", "mtable", "mtr", "mtd"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover"),
}
KEYWORD_ATTRIBUTES = {
    *("accent", "accentunder", "columnalign", "displaystyle", "fence", "form", "largeop"),
    *("mathvariant", "movablelimits", "separator", "stretchy"),
}
LENGTH_ATTRIBUTES = {"width", "lspace", "rspace", "linethickness", "minsize", "maxsize"}
SMALL_LENGTH = re.compile(r"0|[0-3](?:\.\d+)?em")

RELATIONS = set("=≈<>≤≥≠⇒⟹→")
SIGNS = set("+−±")
OPENING, CLOSING = set("([{⟨"), set(")]}⟩")
BEFORE_A_SIGN = RELATIONS | SIGNS | OPENING | set(",;·⋅×/")
PRIMES = set("′″‴")
ACCENTS = {"^": "\u0302", "~": "\u0303"}
SPOKEN = {"\u0302": "hat", "\u0303": "tilde", "′": "prime"}
SPOKEN_BETWEEN = {"mfrac": " over ", "msup": " to the power "}
# A shorter stretch is not worth breaking, except after a wide space.
TOKENS_A_PIECE = 7


def typeset(latex: str, display: bool = False) -> str:
    """HTML for a formula. One that cannot be typeset is shown as it was written."""
    row = _convert(latex, display)
    if row is None:
        return f"<code>{html.escape(latex)}</code>"
    opening = '<math displaystyle="true">' if display else "<math>"
    pieces = ("".join(map(_serialize, piece)) for piece in _pieces(row))
    return "<wbr>".join(f"{opening}{piece}</math>" for piece in pieces)


def spell_out(latex: str) -> str:
    """A formula as plain text, for a control's name: browsers leave MathML out of those."""
    row = _convert(latex, display=False)
    return latex if row is None else " ".join(_words(row).split())


def _convert(latex: str, display: bool) -> Element | None:
    if len(latex) > MAX_LENGTH or DEFINITION.search(latex):
        return None
    try:
        row = convert_to_element(latex, display="block" if display else "inline")[0]
        _tidy(row)
    except Exception:  # the converter's errors share no base class
        return None
    return row if _depth(row) <= MAX_DEPTH else None


def _depth(row: Element) -> int:
    level, depth = [row], 0
    while level := [child for element in level for child in element]:
        depth += 1
    return depth


def _tidy(row: Element) -> None:
    """Make up for what TeX knows and a browser does not."""
    for element in row.iter():
        element.text = html.unescape(element.text or "")
        if element.text.startswith("\\") and element.tag != "mtext":
            raise ValueError(f"unknown command {element.text}")
    for parent in row.iter():
        previous = None
        for element in parent:
            _tidy_operator(element, previous)
            if element.tag != "mspace":
                previous = element
        if parent.tag == "mover" and parent[1].text in ACCENTS:
            parent.set("accent", "true")
            parent[1].text = ACCENTS[parent[1].text]
            parent[1].attrib = {"stretchy": "false"}


def _tidy_operator(element: Element, previous: Element | None) -> None:
    if element.text in SIGNS:
        unary = previous is None or previous.text in BEFORE_A_SIGN
        element.tag = "mo"
        element.set("form", "prefix" if unary else "infix")
    elif element.text in RELATIONS and element.tag == "mi":
        element.tag = "mo"
    elif element.text in ("/", "|", "%", ".") and element.tag != "mtext":
        element.attrib.update(lspace="0", rspace="0")
    elif element.tag == "mo" and (element.text or "").isalpha():
        element.attrib.update(lspace="0", rspace="0.1em")


def _pieces(row: Element) -> Iterator[list[Element]]:
    """Browsers never break a formula, so cut it where TeX might: outside brackets, at operators."""
    piece: list[Element] = []
    depth = tokens = 0
    for element in row:
        operator = element.text in RELATIONS or element.get("form") == "infix"
        if operator and depth <= 0 and tokens >= TOKENS_A_PIECE:
            yield piece
            piece, tokens = [], 0
        piece.append(element)
        tokens += sum(inner.tag in TOKENS for inner in element.iter())
        depth += _brackets_opened(element)
        if element.tag == "mspace" and element.get("width") in ("1em", "2em"):
            yield piece
            piece, tokens = [], 0
    if piece:
        yield piece


def _brackets_opened(element: Element) -> int:
    return sum((inner.text in OPENING) - (inner.text in CLOSING) for inner in element.iter())


def _serialize(element: Element) -> str:
    """Write only known tags and attributes: the converter passes on whatever it is given."""
    tag = element.tag if element.tag in TOKENS or element.tag in LAYOUTS else "mrow"
    attributes = "".join(
        f' {name}="{value}"'
        for name, value in element.items()
        if (name in KEYWORD_ATTRIBUTES and value.isalpha())
        or (name in LENGTH_ATTRIBUTES and SMALL_LENGTH.fullmatch(value))
    )
    if element.text in PRIMES:
        attributes += ' class="prime"'
    inside = html.escape(element.text or "") + "".join(map(_serialize, element))
    return f"<{tag}{attributes}>{inside}</{tag}>"


def _words(element: Element) -> str:
    if element.tag in TOKENS:
        return SPOKEN.get(element.text or "", element.text or "")
    inside = [_words(child) for child in element]
    if element.tag == "msqrt":
        return f"√({' '.join(inside)})"
    if element.tag in SPOKEN_BETWEEN and inside[-1:] != ["prime"]:
        grouped = (f"({words})" if " " in words else words for words in inside)
        return SPOKEN_BETWEEN[element.tag].join(grouped)
    return " ".join(inside)
