"""A login that is under way, between the platform's first call and its launch.

The state is signed, so beginning a login stores nothing. Only a launch that checks out is
recorded, which is what makes its nonce single-use.
"""

import hmac
import re
import secrets
from dataclasses import dataclass
from datetime import timedelta

from grader.classroom.errors import Unauthenticated
from grader.classroom.links import digest
from grader.classroom.lms import platforms
from grader.classroom.lms.platforms import Platform
from grader.classroom.school import School
from grader.storage.database import upsert
from grader.storage.tables.server import links

LIFETIME = timedelta(minutes=10)

_STATE = re.compile(r"(?P<body>(?P<platform>\d+)-(?P<ends>\d+)-\w+)-(?P<seal>\w+)", re.ASCII)


class LaunchRefused(Unauthenticated):
    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason} Open the link in your LMS again.")


@dataclass(frozen=True)
class Login:
    platform: Platform
    state: str
    nonce: str
    proof: str  # kept in the browser that began the login, and in no address

    def is_proved_by(self, shown: str) -> bool:
        return hmac.compare_digest(digest(shown), digest(self.proof))


def begin(school: School, platform: Platform) -> Login:
    body = f"{platform.id}-{(school.now() + LIFETIME).timestamp():.0f}-{secrets.token_hex(12)}"
    return _login(school, platform, f"{body}-{_sealed(school, 'state', body)}")


def resume(school: School, state: str) -> Login:
    parts = _STATE.fullmatch(state)
    if not parts or not hmac.compare_digest(parts["seal"], _sealed(school, "state", parts["body"])):
        raise LaunchRefused("The launch's state is not one that Ravine gave out.")
    if int(parts["ends"]) < school.now().timestamp():
        raise LaunchRefused("The launch took too long, and its state has expired.")
    with school.database.read() as connection:
        return _login(school, platforms.load(connection, int(parts["platform"])), state)


def spend(school: School, login: Login) -> None:
    used = {
        "digest": digest(login.nonce),
        "purpose": "lti-nonce",
        "detail": {},
        "expires_at": school.now() + 2 * LIFETIME,
    }
    with school.database.write() as connection:
        first_use = upsert(connection.dialect.name, links).on_conflict_do_nothing()
        if connection.scalar(first_use.returning(links.c.digest), used) is None:
            raise LaunchRefused("This launch is a replay: its nonce has already been used.")


def _login(school: School, platform: Platform, state: str) -> Login:
    return Login(platform, state, _sealed(school, "nonce", state), _sealed(school, "proof", state))


def _sealed(school: School, purpose: str, text: str) -> str:
    return hmac.digest(school.secret.encode(), f"lti-{purpose}:{text}".encode(), "sha256")[
        :16
    ].hex()
