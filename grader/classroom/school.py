"""What every classroom function works with."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from sqlalchemy import select

from grader.storage.database import Database, upsert
from grader.storage.tables.server import server_secrets

Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


@dataclass
class School:
    database: Database
    now: Clock = system_clock

    def __post_init__(self) -> None:
        self.opened_at = self.now()

    @cached_property
    def secret(self) -> str:
        """Signs sessions and derives students' codes. It is stored, so all servers share it."""
        stored = select(server_secrets.c.value).where(server_secrets.c.name == "signing")
        with self.database.read() as connection:
            if value := connection.scalar(stored):
                return str(value)
        with self.database.write() as connection:
            fresh = {"name": "signing", "value": secrets.token_urlsafe(32)}
            connection.execute(
                upsert(connection.dialect.name, server_secrets).on_conflict_do_nothing(), fresh
            )
            return str(connection.scalar(stored))
