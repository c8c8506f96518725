"""Checking that a platform signed a token, with keys that it may change at any time."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from grader.classroom.lms.logins import LaunchRefused
from grader.classroom.lms.platforms import Platform
from grader.classroom.school import School
from grader.classroom.throttle import Throttle
from grader.lti import calls
from grader.lti.claims import Document

FRESH_FOR = timedelta(minutes=10)
USABLE_FOR = timedelta(days=1)  # while the platform's key set cannot be fetched

# Anyone can send a forgery, and each would otherwise make Ravine call the platform.
FRUITLESS_FETCHES = Throttle("platform-keys", failures=30, window=timedelta(minutes=1))


class KeySet(Document):
    keys: list[dict[str, Any]]


@dataclass
class Fetched:
    keys: list[dict[str, Any]]
    at: datetime
    tried_at: datetime


_fetched: dict[str, Fetched] = {}


def signed_payload(school: School, platform: Platform, token: str) -> bytes:
    now = school.now()
    known = _fetched.get(platform.jwks_url)
    is_usable = known is not None and now - known.at < USABLE_FOR
    payload = _verified(token, known.keys if known and is_usable else [])
    if known and is_usable and now - known.tried_at < FRESH_FOR:
        if payload is not None:
            return payload
        FRUITLESS_FETCHES.check(school, platform.jwks_url)
    try:
        keys = calls.persistently(lambda: _fetch(platform))
    except calls.CallFailed as error:
        if known is None or payload is None:
            raise calls.CallFailed(f"The LMS's keys cannot be fetched. {error}") from None
        known.tried_at = now  # which spares the next launches the same wait
        return payload
    _fetched[platform.jwks_url] = Fetched(keys, at=now, tried_at=now)
    payload = _verified(token, keys)
    if payload is None:
        FRUITLESS_FETCHES.count_failure(school, platform.jwks_url)
        raise LaunchRefused("The launch's signature is invalid: no key of this LMS made it.")
    return payload


def _fetch(platform: Platform) -> list[dict[str, Any]]:
    reply = calls.call(platform.origins, "GET", platform.jwks_url, {"Accept": "application/json"})
    return reply.read(KeySet).keys


def _verified(token: str, keys: list[dict[str, Any]]) -> bytes | None:
    from joserfc import jwk, jws  # slow to import, and most servers never need it
    from joserfc.errors import JoseError

    registry = jws.JWSRegistry(algorithms=["RS256"], strict_check_header=False)
    try:
        signed = jws.extract_compact(token.encode(), registry=registry)
        header = dict(signed.headers())
    except (JoseError, ValueError, TypeError):
        raise LaunchRefused("The launch's id_token is missing or malformed.") from None
    if header.get("alg") != "RS256":
        raise LaunchRefused("The launch's signature is invalid: its algorithm is not RS256.")
    for key in keys:
        if key.get("kty") != "RSA" or header.get("kid") not in (None, key.get("kid")):
            continue
        try:
            if jws.validate_compact(signed, jwk.RSAKey.import_key(key), registry=registry):
                return signed.payload
        except (JoseError, ValueError, TypeError, KeyError):
            continue
    return None
