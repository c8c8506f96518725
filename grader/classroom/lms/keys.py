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
KEPT = 3


def signing_key(school: School) -> Jwk:
    return dict(_newest_first(school)[1].private)


def published(school: School) -> list[Jwk]:
    upcoming, current, *retired = _newest_first(school)
    return [key.public for key in (current, upcoming, *retired)]


def rotate(school: School, actor: Actor) -> None:
    require_administrator(actor)
    _add(school, _newest_first(school)[0].generation + 1)


def _newest_first(school: School) -> list[Row[*tuple[Any, ...]]]:
    with school.database.read() as connection:
        rows = list(connection.execute(select(keys).order_by(keys.c.generation.desc())))
    if len(rows) >= 2:
        return rows
    _add(school, len(rows) + 1)
    return _newest_first(school)


def _add(school: School, generation: int) -> None:
    from joserfc.jwk import RSAKey  # slow to import, and most servers never need it

    key = RSAKey.generate_key(2048, {"alg": "RS256", "use": "sig"}, auto_kid=True)
    row = {
        "generation": generation,
        "private": key.as_dict(private=True),
        "public": key.as_dict(private=False),
    }
    with school.database.write() as connection:
        connection.execute(upsert(connection.dialect.name, keys).on_conflict_do_nothing(), row)
        connection.execute(delete(keys).where(keys.c.generation <= generation - KEPT))
