"""Replies kept so that a repeated request can be given its first answer."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import delete, select, update

from grader.classroom.errors import Invalid
from grader.classroom.school import School
from grader.storage.database import upsert
from grader.storage.tables.server import replies

KEPT_FOR = timedelta(days=2)


@dataclass(frozen=True)
class Keyed:
    """One request: a token's idempotency key, and a digest of what was asked under it."""

    token_id: int
    key: str
    asked: str


def find(school: School, keyed: Keyed) -> str | None:
    wanted = select(replies).filter_by(token_id=keyed.token_id, key=keyed.key)
    with school.database.read() as connection:
        row = connection.execute(wanted).first()
    if row and row.asked != keyed.asked:
        raise Invalid("This Idempotency-Key was already used for a different request.")
    return str(row.reply) if row else None


def claim(school: School, keyed: Keyed) -> bool:
    """Whether this request is the first. A twin waits here for the first one to commit."""
    row = {**vars(keyed), "reply": "", "expires_at": school.now() + KEPT_FOR}
    with school.database.write() as connection:
        added = upsert(connection.dialect.name, replies).on_conflict_do_nothing()
        return connection.scalar(added.returning(replies.c.key), row) is not None


def keep(school: School, keyed: Keyed, reply: str) -> None:
    claimed = update(replies).filter_by(token_id=keyed.token_id, key=keyed.key)
    with school.database.write() as connection:
        connection.execute(claimed.values(reply=reply))


def forget_expired(school: School) -> None:
    with school.database.write() as connection:
        connection.execute(delete(replies).where(replies.c.expires_at <= school.now()))
