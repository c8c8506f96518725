"""How much typed text is read."""

from grader.marking.errors import Unreadable

MAX_LENGTH = 500
MAX_DEPTH = 32
TOO_DEEP = f"This is nested more than {MAX_DEPTH} levels deep. Type a simpler form of it."


def check_length(typed: str) -> None:
    if len(typed) > MAX_LENGTH:
        raise Unreadable(f"This is over {MAX_LENGTH} characters long. Type only the final answer.")
