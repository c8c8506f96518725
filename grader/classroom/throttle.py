"""Limits on guessing, counted in the database so that they hold across workers and servers."""

import math
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import bindparam, case, delete, select

from grader.classroom.errors import Throttled
from grader.classroom.links import digest
from grader.classroom.school import School
from grader.storage.database import upsert
from grader.storage.tables.server import throttles

_COUNTED = select(throttles.c.uses, throttles.c.expires_at).where(
    throttles.c.digest == bindparam("digest"), throttles.c.expires_at > bindparam("now")
)


@dataclass(frozen=True)
class Throttle:
    """Only failures are counted, so a class that signs in from one address is never stopped."""

    name: str
    failures: int
    window: timedelta

    def check(self, school: School, key: str) -> int:
        """The failures so far, unless they are too many."""
        now = school.now()
        with school.database.read() as connection:
            counted = connection.execute(_COUNTED, {"digest": self._digest(key), "now": now})
            failures, until = counted.first() or (0, now)
        if failures >= self.failures:
            wait_s = math.ceil((until - now).total_seconds())
            message = f"Too many failed tries. Try again in {math.ceil(wait_s / 60)} min."
            raise Throttled(message, wait_s)
        return int(failures)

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
