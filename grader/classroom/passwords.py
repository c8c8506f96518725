"""Hashing passwords, one at a time: each takes 8 MB, and a core from the class."""

import secrets
import threading
from functools import cache

from werkzeug.security import check_password_hash, generate_password_hash

from grader.classroom.errors import Throttled

# As costly to guess against as N = 2¹⁷ with p = 1, in a sixteenth of the memory.
METHOD = "scrypt:8192:8:10"

_hashing = threading.Lock()


def hashed(password: str) -> str:
    with _hashing:
        return generate_password_hash(password, METHOD)


def matches(stored: str | None, password: str, *, may_wait: bool) -> bool:
    """With no account it takes as long as a wrong password does."""
    against = stored or _decoy()
    if not _hashing.acquire(blocking=may_wait):
        raise Throttled("Too many tries at once. Try again in a moment.", 1)
    try:
        return check_password_hash(against, password)
    finally:
        _hashing.release()


@cache
def _decoy() -> str:
    return hashed(secrets.token_hex(16))
