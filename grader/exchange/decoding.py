"""Text from a file, in whichever encoding it was saved."""

from charset_normalizer import from_bytes

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decoded(content: bytes) -> str | None:
    """Less its byte-order mark and any padding. None if it is not text."""
    best = from_bytes(content, cp_isolation=ENCODINGS).best()
    return None if best is None else str(best).lstrip("\ufeff").rstrip("\x00\x1a")
