"""A student's error and an author's error are different types."""


class Unreadable(ValueError):
    """Typed text that has no reading, or more than one. Its text is the student's message."""


class AuthorError(ValueError):
    """A key, kind, variable or tolerance that nothing can be marked against."""


def quoted(text: str) -> str:
    """A piece of typed text, cut short to stand in a message."""
    text = text.strip()
    return f"“{text}”" if len(text) <= 30 else f"“{text[:29]}…”"
