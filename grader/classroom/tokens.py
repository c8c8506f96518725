"""API tokens. Only their digests are stored."""

import secrets
import time
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from sqlalchemy import bindparam, delete, insert, select

from grader.classroom.access import Actor, Need, require_course
from grader.classroom.errors import Forbidden, NotFound, Unauthenticated
from grader.classroom.fields import Input, Line
from grader.classroom.links import digest
from grader.classroom.school import School
from grader.storage.database import Database
from grader.storage.tables.server import tokens

REMEMBERED_S = 0.1  # an LMS sends a whole class's answers under one token


class NewToken(Input):
    name: Line
    read_only: bool = False


@dataclass(frozen=True)
class Token:
    id: int
    name: str
    read_only: bool
    created_at: datetime


def create_server_wide(school: School, token: NewToken) -> str:
    return _store(school, token, teacher_id=None, course_id=None)[1]


def create(school: School, actor: Actor, course_id: int | None, token: NewToken) -> tuple[int, str]:
    """A token's id and secret. A course's can do no more than its maker can at each call."""
    require_keeper(school, actor, course_id)
    if course_id is None:
        return _store(school, token, teacher_id=None, course_id=None)
    if actor.course_id is not None:
        raise Forbidden("A course's token cannot make more tokens, which would outlive it.")
    return _store(school, token, teacher_id=actor.teacher_id, course_id=course_id)


def in_course(school: School, actor: Actor, course_id: int | None) -> list[Token]:
    """A course's tokens, or with no course the server-wide ones."""
    listed = select(tokens.c.id, tokens.c.name, tokens.c.read_only, tokens.c.created_at)
    require_keeper(school, actor, course_id)
    with school.database.read() as connection:
        rows = connection.execute(listed.where(tokens.c.course_id == course_id).order_by("id"))
        return [Token(*row) for row in rows]


def revoke(school: School, actor: Actor, course_id: int | None, token_id: int) -> None:
    require_keeper(school, actor, course_id)
    revoked = delete(tokens).where(tokens.c.id == token_id, tokens.c.course_id == course_id)
    with school.database.write() as connection:
        if not connection.execute(revoked).rowcount:
            raise NotFound("token")
    outlast_memory()


def outlast_memory() -> None:
    """After tokens are deleted: once this returns, no worker still takes one of them."""
    time.sleep(REMEMBERED_S)


_BY_DIGEST = select(
    tokens.c.id, tokens.c.name, tokens.c.teacher_id, tokens.c.course_id, tokens.c.read_only
).where(tokens.c.digest == bindparam("digest"))


def authenticate(school: School, secret: str) -> tuple[Actor, int]:
    """Who the token acts as, and its id. What that actor may do is checked at every call."""
    return _identified(school.database, secret, time.monotonic() // REMEMBERED_S)


@lru_cache(maxsize=16)
def _identified(database: Database, secret: str, _period: float) -> tuple[Actor, int]:
    with database.read() as connection:
        row = connection.execute(_BY_DIGEST, {"digest": digest(secret)}).first()
    if row is None:
        raise Unauthenticated("This token is unknown or has been revoked.")
    token_id, name, teacher_id, course_id, read_only = row
    actor = Actor(
        name=f"token “{name}”",
        teacher_id=teacher_id,
        is_server=teacher_id is None,
        course_id=course_id,
        read_only=read_only,
    )
    return actor, token_id


def require_keeper(school: School, actor: Actor, course_id: int | None) -> None:
    if course_id is not None:
        with school.database.read() as connection:
            require_course(connection, actor, course_id, Need.EDIT)
    elif not actor.runs_server:
        raise Forbidden("Only the server's administrator manages server-wide tokens.")


def _store(school: School, token: NewToken, **owner: int | None) -> tuple[int, str]:
    secret = f"rvn_{secrets.token_urlsafe(32)}"
    added = insert(tokens).values(
        digest=digest(secret), created_at=school.now(), **token.model_dump(), **owner
    )
    with school.database.write() as connection:
        return connection.execute(added.returning(tokens.c.id)).scalar_one(), secret
