"""Signing what Ravine says to a platform."""

import json
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from grader.classroom.lms import keys
from grader.classroom.school import School

if TYPE_CHECKING:
    from joserfc.jwk import RSAKey

LIFETIME_S = 300
BACKDATING_S = 5  # some platforms refuse a token from what they take to be the future


def sign(school: School, claims: dict[str, Any]) -> str:
    from joserfc import jwt  # slow to import, and most servers never need it

    key = _imported(json.dumps(keys.signing_key(school)))
    issued = int(school.now().timestamp()) - BACKDATING_S
    timed = {**claims, "iat": issued, "exp": issued + LIFETIME_S}
    return jwt.encode({"alg": "RS256", "kid": key.kid}, timed, key)


@lru_cache(maxsize=keys.KEPT)
def _imported(jwk: str) -> "RSAKey":
    """Checking a private key costs far more than signing with it."""
    from joserfc.jwk import RSAKey

    return RSAKey.import_key(json.loads(jwk))
