"""Limits on guessing, counted in the database so that they hold across workers and servers."""

import math
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import case, delete, select

from grader.classroom.errors import Throttled
from grader.classroom.links import digest
from grader.classroom.school import School
from grader.storage.database import upsert
from grader.storage.tables.server import throttles


@dataclass(frozen=True)
class Throttle:
    """Only failures are counted, so a class that signs in from one address is never stopped."""

    name: str
    failures: int
    window: timedelta

    def check(self, school: School, key: str) -> None:
        now = school.now()
        tripped = select(throttles.c.expires_at).where(
            throttles.c.digest == self._digest(key),
            throttles.c.uses >= self.failures,
            throttles.c.expires_at > now,
        )
        with school.database.read() as connection:
            until = connection.scalar(tripped)
        if until:
            wait_s = math.ceil((until - now).total_seconds())
            message = f"Too many failed tries. Try again in {math.ceil(wait_s / 60)} min."
            raise Throttled(message, wait_s)

    def count_failure(self, school: School, key: str) -> None:
        now = school.now()
        lapsed = throttles.c.expires_at <= now
        with school.database.write() as connection:
            first = upsert(connection.dialect.name, throttles).values(
                digest=self._digest(key), uses=1, expires_at=now + self.window
            )
            again = {
                "uses": case((lapsed, 1), else_=throttles.c.uses + 1),
                "expires_at": case(
                    (lapsed, first.excluded.expires_at), else_=throttles.c.expires_at
                ),
            }
            connection.execute(first.on_conflict_do_update(index_elements=["digest"], set_=again))

    def _digest(self, key: str) -> str:
        return digest(f"{self.name}:{key}")


def forget_expired(school: School) -> None:
    with school.database.write() as connection:
        connection.execute(delete(throttles).where(throttles.c.expires_at <= school.now()))
