"""The keys that Ravine signs with.

The next key is published before it is used and the last one after, so a platform that caches the
set never meets a signature that it cannot check.
"""

from typing import Any

from sqlalchemy import Row, delete, select

from grader.classroom.access import Actor
from grader.classroom.lms.platforms import require_administrator
from grader.classroom.school import School
from grader.storage.database import upsert
from grader.storage.tables.lms import keys

Jwk = dict[str, Any]
Rows = list[Row[*tuple[Any, ...]]]
IN_USE = 2  # the current key and the next
KEPT = IN_USE + 1


def signing_key(school: School) -> Jwk:
    return dict(_newest_first(school)[1].private)


def published(school: School) -> list[Jwk]:
    upcoming, current, *retired = _newest_first(school)
    return [key.public for key in (current, upcoming, *retired)]


def rotate(school: School, actor: Actor) -> None:
    require_administrator(actor)
    rows = _stored(school)
    newest = rows[0].generation if rows else 0
    _add(school, range(newest + 1, max(newest, IN_USE) + 2))


def _newest_first(school: School) -> Rows:
    rows = _stored(school)
    if len(rows) >= IN_USE:
        return rows
    _add(school, range(len(rows) + 1, IN_USE + 1))
    return _stored(school)


def _stored(school: School) -> Rows:
    with school.database.read() as connection:
        return list(connection.execute(select(keys).order_by(keys.c.generation.desc())))


def _add(school: School, generations: range) -> None:
    rows = [{"generation": generation, **_generated()} for generation in generations]
    with school.database.write() as connection:
        connection.execute(upsert(connection.dialect.name, keys).on_conflict_do_nothing(), rows)
        connection.execute(delete(keys).where(keys.c.generation <= generations[-1] - KEPT))


def _generated() -> dict[str, Jwk]:
    from joserfc.jwk import RSAKey  # slow to import, and most servers never need it

    key = RSAKey.generate_key(2048, {"alg": "RS256", "use": "sig"}, auto_kid=True)
    return {"private": key.as_dict(private=True), "public": key.as_dict(private=False)}
