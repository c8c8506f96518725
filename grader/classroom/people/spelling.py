"""When two spellings are the same."""

import unicodedata


def folded(text: str) -> str:
    """Text without its case or accents."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(character for character in decomposed if not unicodedata.combining(character))


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def number_key(external_id: str) -> str:
    """An id less the leading zeros that a spreadsheet drops, and less its case."""
    return external_id.casefold().lstrip("0") or external_id
