"""LaTeX to MathML that is safe to put in a page, and that wraps on a narrow screen."""

import html
import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

MAX_LENGTH = 4000
MAX_DEPTH = 100
# Macros can expand to any size.
DEFINITION = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|let|DeclareMathOperator)\b")

TOKENS = {"mi", "mn", "mo", "mtext"}
SCRIPTED = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
LAYOUTS = {
    *("mrow", "mfrac", "msqrt", "mroot", "mstyle", "mspace", "mphantom", "mtable", "mtr", "mtd"),
    *SCRIPTED,
}
KEYWORD_ATTRIBUTES = {
    *("accent", "accentunder", "columnalign", "displaystyle", "fence", "form", "largeop"),
    *("mathvariant", "movablelimits", "separator", "stretchy"),
}
LENGTH_ATTRIBUTES = {"width", "lspace", "rspace", "linethickness", "minsize", "maxsize"}
SMALL_LENGTH = re.compile(r"0|[0-3](?:\.\d+)?em")

RELATIONS = set("=≈<>≤≥≠⇒⟹→")
SIGNS = set("+−±")
BEFORE_A_SIGN = RELATIONS | SIGNS | set("([{⟨,;·⋅×/")
PRIMES = set("′″‴")
ACCENTS = {"^": "ˆ", "~": "˜"}
SPOKEN = {"ˆ": "hat", "˜": "tilde", "′": "prime"}
SPOKEN_BETWEEN = {"mfrac": " over ", "msup": " to the power "}
# A shorter stretch is not worth a line of its own.
TOKENS_A_PIECE = 6


def typeset(latex: str, display: bool = False) -> str:
    """HTML for a formula. One that cannot be typeset is shown as it was written.

    Browsers never break a formula, so it is cut into clauses, and those into terms. A line breaks
    between clauses, and within one only if it is too long for a line by itself.
    """
    row = _convert(latex, display)
    if row is None:
        return f"<code>{html.escape(latex)}</code>"
    opening = '<math displaystyle="true">' if display else "<math>"
    clauses = []
    for clause in _cut(list(row), _starts_clause):
        terms = ["".join(map(_serialize, term)) for term in _cut(clause, _starts_term)]
        joined = "<wbr>".join(f"{opening}{term}</math>" for term in terms)
        clauses.append(f'<span class="clause">{joined}</span>' if terms[1:] else joined)
    return "<wbr>".join(clauses)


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
    for parent in list(row.iter()):
        previous = None
        for element in parent:
            if element.tag in ("mi", "mo"):
                _space_operator(element, previous)
            if element.tag != "mspace":
                previous = element
        _seat_marks(parent)
    for scripted in row.iter():
        for script in scripted[1:] if scripted.tag in SCRIPTED else ():
            for operator in script.iter("mo"):
                operator.attrib.update(lspace="0", rspace="0")


def _space_operator(element: Element, previous: Element | None) -> None:
    text = element.text or ""
    after_operand = previous is not None and _is_operand(previous)
    if text in SIGNS:
        element.tag = "mo"
        element.set("form", "infix" if after_operand else "prefix")
    elif text in RELATIONS:
        element.tag = "mo"
        if previous is None or not (previous.text or len(previous)):
            element.set("lspace", "0")  # the space between words is already before it
    elif text == "|" and not after_operand:
        element.attrib.update(form="prefix", lspace="0", rspace="0")
    elif text in ("/", "|", "%", "."):
        element.attrib.update(lspace="0", rspace="0")
    elif text.isalpha() and (element.tag == "mo" or len(text) > 1):
        element.tag = "mo"
        element.attrib.update(lspace="0.17em" if after_operand else "0", rspace="0.11em")


def _is_operand(element: Element) -> bool:
    return element.text not in BEFORE_A_SIGN and element.get("form") != "prefix"


def _seat_marks(scripted: Element) -> None:
    """The font's primes are already raised, and its hats are not the keyboard's."""
    if scripted.tag == "mover" and scripted[1].text in ACCENTS:
        scripted.set("accent", "true")
        scripted[1].text = ACCENTS[scripted[1].text]
        scripted[1].attrib = {"stretchy": "false"}
    elif scripted.tag == "msup" and scripted[1].text in PRIMES:
        scripted.tag = "mrow"
    elif scripted.tag == "msubsup" and scripted[2].text in PRIMES:
        primed = Element("mrow")
        primed.extend([scripted[0], scripted[2]])
        scripted.tag, scripted[:] = "msub", [primed, scripted[1]]


def _cut(
    elements: list[Element], starts: Callable[[Element, Element, int], bool]
) -> list[list[Element]]:
    pieces: list[list[Element]] = []
    tokens = 0
    for element in elements:
        if not pieces or starts(pieces[-1][-1], element, tokens):
            pieces.append([])
            tokens = 0
        pieces[-1].append(element)
        tokens += sum(inner.tag in TOKENS for inner in element.iter())
    return pieces


def _starts_clause(before: Element, element: Element, tokens: int) -> bool:
    after_wide_space = before.tag == "mspace" and before.get("width") in ("1em", "2em")
    return after_wide_space or (element.text in RELATIONS and tokens >= TOKENS_A_PIECE)


def _starts_term(before: Element, element: Element, tokens: int) -> bool:
    after_gap = element.tag != "mspace" and (before.text == "," or before.tag == "mspace")
    return tokens >= TOKENS_A_PIECE and (after_gap or element.get("form") == "infix")


def _serialize(element: Element) -> str:
    """Write only known tags and attributes: the converter passes on whatever it is given."""
    tag = element.tag if element.tag in TOKENS or element.tag in LAYOUTS else "mrow"
    attributes = "".join(
        f' {name}="{value}"'
        for name, value in element.items()
        if (name in KEYWORD_ATTRIBUTES and value.isalpha())
        or (name in LENGTH_ATTRIBUTES and SMALL_LENGTH.fullmatch(value))
    )
    inside = html.escape(element.text or "") + "".join(map(_serialize, element))
    return f"<{tag}{attributes}>{inside}</{tag}>"


def _words(element: Element) -> str:
    if element.tag in TOKENS:
        return SPOKEN.get(element.text or "", element.text or "")
    inside = [_words(child) for child in element]
    if element.tag == "msqrt":
        return f"√({' '.join(inside)})"
    is_step_number = element.tag == "msup" and inside[-1].startswith("(")  # as in w^{(2)}
    if element.tag in SPOKEN_BETWEEN and not is_step_number:
        grouped = (f"({words})" if " " in words else words for words in inside)
        return SPOKEN_BETWEEN[element.tag].join(grouped)
    return " ".join(inside)
