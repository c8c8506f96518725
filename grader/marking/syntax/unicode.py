"""Reduces Unicode to the few characters that the grammar knows.

NFKC on the whole text would change values: it makes 10² into 102 and 3½ into 31⁄2.
"""

import re
import unicodedata
from functools import lru_cache

from grader.marking.errors import Unreadable

_LOOKALIKES = {
    "-": "−–—‐‑‒―﹣˗➖ー",
    "+": "➕",
    "*": "∗⁎\u2062",
    "×": "✕✖⨯",
    "·": "⋅∙•・･",
    "/": "÷∕⁄➗",
    "^": "ˆ",
    ".": "٫。｡",
    ",": "،、\u2063",
    ";": "؛\u037e",
    "%": "٪",
    "'": "′’‘ʹʼ´",
    "''": "″",
    "|": "∣│",
    "≈": "≃≅≒≐",
    "~": "∼〜",
    "=": "≔≡",
    "≤": "⩽≦",
    "≥": "⩾≧",
    "→": "⇒⟹⟶",
    "[": "⟨〈〈【",
    "]": "⟩〉〉】",
    "ceil(": "⌈",
    "floor(": "⌊",
    ")": "⌉⌋",
    "...": "…⋯",
    "e": "ᴇ",
    "η": "ƞŋ",
    "μ": "µ",
    "ε": "ϵɛ",
    "θ": "ϑ",
    "φ": "ϕ",
    "β": "ϐß",
    "κ": "ϰ",
    "Δ": "∆",
    "_hat": "\u0302",
    " ": "\u2064",
}
_PLAIN = {other: plain for plain, others in _LOOKALIKES.items() for other in others}

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵝᵞᵟᶿᵠᵡ"
_RAISED_RUN = re.compile(rf"\^?((?:[{_RAISED}¯]|(?<=[⁰¹²³⁴-⁹])[.˙ᐟ/](?=[⁰¹²³⁴-⁹]))+)")
_RAISED_MARKS = str.maketrans("¯˙ᐟ", "-./")
_LOWERED_RUN = re.compile("_?([₀-₉₊₋ₐₑₒₓₕ-ₜᵢ-ᵥⱼ]+)")
_BUILT_FRACTION = re.compile("([⁰¹²³⁴-⁹]+)/([₀-₉]+)")
_ARABIC_GROUPING = re.compile(r"(?<=\d)٬(?=\d{3}(?!\d))")
_NOT_ASCII = re.compile(r"[^ -~]")


def plain_characters(text: str) -> str:
    """Superscripts become ``^(…)``, subscripts ``_…``, and a fraction such as ½ ``⟦1/2⟧``."""
    text = _NOT_ASCII.sub(lambda match: _plain_character(match[0]), text)
    if text.isascii():
        return text
    text = _ARABIC_GROUPING.sub("", text)
    text = _BUILT_FRACTION.sub(lambda match: f"⟦{_level(match[0])}⟧", text)
    text = _LOWERED_RUN.sub(lambda match: f"_{_level(match[1])}", text)
    return _RAISED_RUN.sub(_power, text)


@lru_cache(maxsize=2048)
def _plain_character(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    if character.isspace():
        return " "
    if character.isdecimal():
        return str(int(character))
    category = unicodedata.category(character)
    if category == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""
    if category in ("Cc", "Cs"):
        raise Unreadable(
            f"This holds a hidden character (U+{ord(character):04X}). Clear it and type it again."
        )
    form = unicodedata.decomposition(character)
    if form.startswith("<fraction>") and not form.endswith("2044"):  # ⅟ has no denominator
        return f"⟦{_level(character)}⟧"
    if form.startswith(("<wide>", "<small>", "<font>")) or form.endswith(" 0302"):
        return _level(character)
    return character


def _level(text: str) -> str:
    """Raised, lowered, wide or styled characters as ordinary ones."""
    return "".join(_PLAIN.get(part, part) for part in unicodedata.normalize("NFKD", text))


def _power(match: re.Match[str]) -> str:
    return f"^({_level(match[1].translate(_RAISED_MARKS))})"
