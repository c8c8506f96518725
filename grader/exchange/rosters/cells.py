"""The text of one cell: cleaning it, and what it looks like."""

import re
import unicodedata

BLANKS = {"-", "--", "–", "—", "?", "n/a", "N/A", "#N/A", "NULL"}
SUFFIXES = {"jr", "sr", "ii", "iii", "iv", "phd", "md"}
MAX_WORDS_IN_NAME = 8

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202c\u2060\u00ad"))
_KEPT_AS_TEXT = re.compile(r'="(.*)"|\'(.*)\'|\'([\d=+\-@].*)')
_EMAIL = re.compile(r"[^@\s<>,;]+@[^@\s<>,;]+")
_NAME_AND_EMAIL = re.compile(rf'"?([^<>@"]*)"? ?<({_EMAIL.pattern})>[,;]?')
_ID = re.compile(r"#?(?=\S*\d)[\w./-]+")
_SCORE_OR_DATE = re.compile(r"\d{1,3}\.\d{1,2}|\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4}")
_REMARK = re.compile(
    r"(grand |sub)?(totale?s?|sum|summe|gesamt|totaal|average|mean|count)( students)?:?[ \d]*"
    r"( students)?"
    r"|points possible|\(?\d+ (students|rows|records)\b.*|(generated|exported|printed) .*"
    r"|(# |//|source:|notes?:).*",
    re.IGNORECASE,
)


def clean(cell: str) -> str:
    """Less stray spaces, and the marks with which a spreadsheet is told that a cell is text."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(_INVISIBLE))
    text = " ".join(cell.replace("\x00", "").split())
    if wrapped := _KEPT_AS_TEXT.fullmatch(text):
        text = wrapped[wrapped.lastindex or 0].strip()
    return "" if text in BLANKS else text


def name_and_email(text: str) -> tuple[str, str]:
    """Splits what a mail program copies: Ada Lovelace <ada@example.edu>."""
    both = _NAME_AND_EMAIL.fullmatch(text) if "<" in text else None
    return (both[1].strip(), both[2]) if both else ("", text.removeprefix("mailto:").rstrip(",;"))


def is_email(text: str) -> bool:
    return "@" in text and bool(_EMAIL.fullmatch(name_and_email(text)[1]))


def is_id(text: str) -> bool:
    return len(text) < 100 and bool(_ID.fullmatch(text))


def is_long_number(text: str) -> bool:
    return is_id(text) and sum(map(str.isdigit, text)) > 3


def is_score_or_date(text: str) -> bool:
    return bool(_SCORE_OR_DATE.fullmatch(text))


def is_remark(text: str) -> bool:
    """A total, or a note under a list."""
    return bool(_REMARK.fullmatch(text[:200]))


def is_name(text: str) -> bool:
    words = text.split()
    is_lettered = all(
        unicodedata.category(c)[0] in "LM" or c in " .,'’-()·\u200c\u200d" for c in text
    )
    return is_lettered and 0 < len(words) <= MAX_WORDS_IN_NAME and text.lstrip("'’")[:1].isalpha()


def is_proper_name(text: str) -> bool:
    """As opposed to other words: it ends on a capital, if its script has them."""
    return is_name(text) and not text.split()[-1].islower()


def in_reading_order(name: str) -> tuple[str, str, str]:
    """A full name, and its first and last names if it is written as “Last, First”."""
    pieces = [piece.strip() for piece in name.split(",") if piece.strip()]
    suffixes = [piece for piece in pieces[1:] if piece.replace(".", "").casefold() in SUFFIXES]
    proper = [piece for piece in pieces if piece not in suffixes]
    if len(proper) != 2:
        return name.strip(", "), "", ""
    last, first = proper
    return " ".join([first, last, *suffixes]), first, last
