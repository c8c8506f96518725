"""Hashing passwords, one at a time: each takes 32 MB, and a thread from the class."""

import secrets
import threading
from functools import cache

from werkzeug.security import check_password_hash, generate_password_hash

from grader.classroom.errors import Throttled

_hashing = threading.Lock()


def hashed(password: str) -> str:
    with _hashing:
        return generate_password_hash(password)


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
