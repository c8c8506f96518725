"""When two spellings are the same."""

import re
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
    """An id less its case, the zeros that a spreadsheet drops and the commas that it adds."""
    if re.fullmatch(r"\d{1,3}([,. ']\d{3})+", external_id):
        external_id = re.sub(r"\D", "", external_id)
    return external_id.casefold().lstrip("0") or external_id
