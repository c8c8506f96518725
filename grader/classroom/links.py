"""Links that work once. Only their digests are stored."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, and_, delete, insert, select

from grader.classroom.errors import ClassroomError
from grader.classroom.school import School
from grader.storage.tables.server import links


class LinkGone(ClassroomError):
    status = 410

    def __init__(self) -> None:
        super().__init__("This link has been used or has expired. Ask for a new one.")


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue(school: School, purpose: str, lifetime: timedelta, **detail: Any) -> str:
    token = secrets.token_urlsafe(24)
    row = {
        "digest": digest(token),
        "purpose": purpose,
        "detail": detail,
        "expires_at": school.now() + lifetime,
    }
    with school.database.write() as connection:
        connection.execute(insert(links), row)
    return token


def peek(school: School, purpose: str, token: str) -> dict[str, Any]:
    """The link's detail, leaving it unused, as a GET must."""
    with school.database.read() as connection:
        return _found(
            connection.scalar(select(links.c.detail).where(_live(school, purpose, token)))
        )


def redeem(school: School, purpose: str, token: str) -> dict[str, Any]:
    """Use the link up. Inside a wider transaction, a failure there gives it back."""
    used = delete(links).where(_live(school, purpose, token)).returning(links.c.detail)
    with school.database.write() as connection:
        return _found(connection.scalar(used))


def forget_expired(school: School) -> None:
    with school.database.write() as connection:
        connection.execute(delete(links).where(links.c.expires_at <= school.now()))


def _live(school: School, purpose: str, token: str) -> ColumnElement[bool]:
    return and_(
        links.c.digest == digest(token),
        links.c.purpose == purpose,
        links.c.expires_at > school.now(),
    )


def _found(detail: dict[str, Any] | None) -> dict[str, Any]:
    if detail is None:
        raise LinkGone
    return detail
