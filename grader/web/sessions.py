"""Who the browser is signed in as, and the guards that views start with."""

import time
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter
from typing import Any

from flask import Flask, Request, Response, g, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature

from grader.classroom import closures, codes, teachers
from grader.classroom.access import Actor
from grader.classroom.errors import Forbidden, Unauthenticated
from grader.serving.site import school, site

MAX_LAUNCHED = 20  # attempts that one session holds open


class FrameableSessions(SecureCookieSessionInterface):
    """In an LMS's frame the cookie is partitioned, which blocking third-party cookies allows."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        """With an LMS on Ravine's own site, both kinds of cookie may come. The newer wins."""
        if "HTTP_COOKIE" not in request.environ:
            return self.session_class()
        oldest = time.time() - app.permanent_session_lifetime.total_seconds()
        signed = []
        for cookie in request.cookies.getlist(self.get_cookie_name(app)):
            with suppress(BadSignature):
                signed.append(_verified(app, cookie))
        newest, signed_at = max(reversed(signed), key=itemgetter(1), default=({}, 0))
        return self.session_class(deepcopy(newest) if signed_at >= oldest else {})

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        """Nothing that reads the session is cached, so no reply needs `Vary: Cookie`."""
        if session.modified:
            super().save_session(app, session, response)

    def get_cookie_partitioned(self, app: Flask) -> bool:
        return bool(session.get("framed"))

    def get_cookie_secure(self, app: Flask) -> bool:
        return self.get_cookie_partitioned(app) or site().is_https

    def get_cookie_samesite(self, app: Flask) -> str:
        return "None" if self.get_cookie_partitioned(app) else "Lax"


@lru_cache(maxsize=1024)  # a browser sends the same cookie all through an exam
def _verified(app: Flask, cookie: str) -> tuple[dict[str, Any], float]:
    """What a cookie holds, and when it was signed."""
    serializer = SecureCookieSessionInterface().get_signing_serializer(app)
    assert serializer
    held, signed_at = serializer.loads(cookie, return_timestamp=True)
    return held, signed_at.timestamp()


class SignInNeeded(Unauthenticated):
    def __init__(self, endpoint: str) -> None:
        super().__init__("You are not signed in, or your sign-in has lapsed. Sign in again.")
        self.endpoint = endpoint


def begin_as_teacher(
    teacher_id: int, *, framed: bool = False, course_id: int | None = None
) -> None:
    """With `course_id`, the session reaches that course alone."""
    _begin("teacher", teacher_id, framed=framed, course=course_id)


def begin_as_student(student_id: int, *, framed: bool = False) -> None:
    _begin("student", student_id, framed=framed)


def open_attempt(student_id: int, attempt_id: int, *, framed: bool) -> None:
    """Add one attempt to what the session reaches, leaving the student's other tabs working."""
    current = viewer()
    opened = current.attempt_ids if current and current.student_id == student_id else ()
    if opened is not None:
        _begin("student", student_id, framed=framed, attempts=[attempt_id, *opened][:MAX_LAUNCHED])


def end() -> None:
    framed = session.get("framed", False)
    session.clear()
    session["framed"] = framed  # or the cookie would be written outside the frame's partition
    g.pop("viewer", None)


def viewer() -> Actor | None:
    if "viewer" not in g:
        g.viewer = None  # what the error page shows if the database is down
        g.viewer = _from_session()
    actor: Actor | None = g.viewer
    return actor


def teacher() -> Actor:
    actor = viewer()
    if actor is None:
        raise SignInNeeded("sign_in.teacher")
    if not actor.is_teacher:
        raise Forbidden("This page is for teachers.")
    return actor


def student() -> Actor:
    actor = viewer()
    if actor is None:
        raise SignInNeeded("sign_in.student")
    if not actor.is_student:
        raise Forbidden("This page is for students. Open their attempts from your course.")
    return actor


def require_public_pages() -> None:
    """Guard a page that needs no account. Teachers always pass."""
    actor = viewer()
    if actor and actor.is_teacher:
        return
    if actor is None and not site().public_pages:
        raise SignInNeeded("sign_in.student")
    if closures.closed_until(school()):
        raise Forbidden("This page is closed while an exam is on.")


def _identify(role: str, person_id: int) -> tuple[Actor, str] | None:
    identify = teachers.identify if role == "teacher" else codes.identify
    return identify(school(), person_id)


def _begin(role: str, person_id: int, **extras: object) -> None:
    known = _identify(role, person_id)
    if known is None:
        raise Forbidden("You are no longer in this course. Ask your teacher.")
    # The same person's other tabs keep their forms; anyone else's are voided.
    is_same = (session.get("role"), session.get("id")) == (role, person_id)
    kept = {"csrf_token": session["csrf_token"]} if is_same and "csrf_token" in session else {}
    end()
    session.update(role=role, id=person_id, nonce=known[1], **kept, **extras)


def _from_session() -> Actor | None:
    if "role" not in session:
        return None
    known = _identify(session["role"], session["id"])
    if known is None or known[1] != session["nonce"]:
        return None
    actor = known[0]
    if "attempts" in session:
        return replace(actor, attempt_ids=tuple(session["attempts"]))
    return replace(actor, course_id=session["course"]) if session.get("course") else actor
