"""Connections and transactions, on SQLite or PostgreSQL.

Neither driver may start a transaction of its own: a read needs none, and `write` begins its own.
"""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError

LOCK_WAIT_S = 15
POOL_SIZE = 8
MAX_CONNECTIONS = 18
CACHE_KB = 512  # for each SQLite connection; the system caches the file for them all


class StorageError(Exception):
    """The database cannot be used as it is configured."""


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = _supported_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.file = Path(str(self.url.database)) if self.is_sqlite else None
        self.engine = _sqlite_engine(self.file) if self.file else _postgresql_engine(self.url)
        # SQLite's own wait polls with ever longer sleeps; this lock hands over at once.
        self._writer: AbstractContextManager[Any] = (
            threading.Lock() if self.is_sqlite else nullcontext()
        )
        self._writing: ContextVar[Connection | None] = ContextVar("writing", default=None)
        self._put_off: ContextVar[Callable[[], Connection] | None] = ContextVar(
            "put_off", default=None
        )

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A connection that never waits for writers. Inside `write`, it is that transaction."""
        if outer := self._writing.get():
            yield outer
            return
        with self.engine.connect() as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that is durable once the block ends. A nested one joins the outer."""
        if outer := self._writing.get():
            yield outer
            return
        if begin := self._put_off.get():
            yield begin()
            return
        with self._writer, self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN")
            token = self._writing.set(connection)
            try:
                yield connection
            finally:
                self._writing.reset(token)

    @contextmanager
    def write_when_needed(self, first_step: Callable[[Connection], None]) -> Iterator[None]:
        """One transaction from the block's first `write` to its end. Until then it has no lock."""
        with ExitStack() as stack:

            def begin() -> Connection:
                self._put_off.set(None)
                connection = stack.enter_context(self.write())
                first_step(connection)
                return connection

            stack.callback(self._put_off.reset, self._put_off.set(begin))
            yield

    def snapshot(self, file: Path) -> None:
        """Copy what is committed in a SQLite database, without stopping its writers."""
        file.unlink(missing_ok=True)
        file.touch(mode=0o600)
        with self.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(file),))

    def close(self) -> None:
        self.engine.dispose()


def upsert(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that takes ON CONFLICT clauses, which each dialect builds for itself."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


def sqlite_url(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


def _supported_url(text: str | URL) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise StorageError("The database URL cannot be read.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise StorageError("The database URL must be sqlite:///FILE or postgresql://….")


def _postgresql_engine(url: URL) -> Engine:
    return create_engine(
        url,
        hide_parameters=True,
        # A connection past the pool's size is opened anew each time, just when the load is highest.
        pool_size=MAX_CONNECTIONS,
        max_overflow=0,
        pool_use_lifo=True,
        connect_args={"connect_timeout": 5, "client_encoding": "utf8", "autocommit": True},
    )


def _sqlite_engine(file: Path) -> Engine:
    if not file.exists():
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
    engine = create_engine(
        sqlite_url(file),
        hide_parameters=True,
        pool_size=POOL_SIZE,
        pool_use_lifo=True,  # a write empties every other connection's cache of pages
        connect_args={"isolation_level": None, "timeout": LOCK_WAIT_S},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON;"
            f"PRAGMA cache_size=-{CACHE_KB};"
        )

    return engine
