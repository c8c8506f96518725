"""Backups. A backup is a SQLite database, whichever kind it was taken from."""

import os
from contextlib import closing
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Function,
    MetaData,
    Table,
    Text,
    cast,
    delete,
    func,
    insert,
    literal,
    select,
)
from sqlalchemy.dialects.postgresql import REGCLASS
from sqlalchemy.exc import DatabaseError

from grader.storage.database import Database, StorageError, sqlite_url
from grader.storage.schema import migrate, revision_of

ROWS_AT_A_TIME = 1000
# What merely starting a server writes.
START_UP_TABLES = ("server_secrets", "links", "throttles")

_SEQUENCES = Table("sqlite_sequence", MetaData(), Column("name", Text), Column("seq", BigInteger))


def back_up(database: Database, file: Path) -> None:
    """One moment's data. `file` is replaced only once the new backup is whole."""
    if database.file and file.exists() and file.samefile(database.file):
        raise StorageError(f"{file} is the database itself. Name another file.")
    with database.read() as connection:
        if revision_of(connection) is None:
            place = database.file or "that URL"
            raise StorageError(f"There is no Ravine database at {place} to back up.")
    if not file.parent.is_dir():
        raise StorageError(f"There is no folder {file.parent}.")
    with TemporaryDirectory(dir=file.parent, prefix=".ravine-") as folder:
        partial = Path(folder, "backup")
        if database.is_sqlite:
            database.snapshot(partial)
        else:
            _copy_out(database, partial)
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(file)


def restore(database: Database, file: Path) -> None:
    """All or nothing. An older release's backup is migrated on the way."""
    with TemporaryDirectory(prefix="ravine-") as folder:
        working = Path(folder, "backup")
        working.touch(mode=0o600)
        copyfile(file, working)
        with closing(Database(sqlite_url(working))) as backup:
            _require_whole(backup, file)
            migrate(backup)
            # Closing its connections detaches the backup from them.
            with closing(database), backup.read() as source, database.write() as target:
                migrate(database)
                _make_room(target)
                _copy_rows(source, target)


def _copy_out(database: Database, file: Path) -> None:
    with database.read() as source, closing(Database(sqlite_url(file))) as backup:
        source.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ")
        migrate(backup, revision_of(source) or "head")
        with backup.write() as target:
            _copy_rows(source, target)


def _require_whole(backup: Database, file: Path) -> None:
    try:
        with backup.read() as connection:
            is_sound = connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
            if is_sound and revision_of(connection):
                return
    except DatabaseError:
        pass
    raise StorageError(f"{file} is not a Ravine backup, or is damaged.")


def _make_room(target: Connection) -> None:
    for table in _tables(target):
        if table.name in START_UP_TABLES:
            target.execute(delete(table))
        elif target.scalar(select(literal(1)).select_from(table).limit(1)):
            raise StorageError(
                f"The database already has data ({table.name}). Restore into an empty one."
            )


def _copy_rows(source: Connection, target: Connection) -> None:
    copies = {table.name: table for table in _tables(target)}
    is_direct = source.dialect.name == target.dialect.name == "sqlite"
    if is_direct:
        target.exec_driver_sql("ATTACH ? AS backup", (source.engine.url.database,))
    for table in _tables(source):
        if (copy := copies.get(table.name)) is None:
            continue  # another program's, in a shared PostgreSQL database
        if is_direct:
            attached = table.to_metadata(MetaData(), schema="backup")
            target.execute(insert(copy).from_select(attached.c.keys(), select(attached)))
        else:
            rows = source.execute(select(table).execution_options(yield_per=ROWS_AT_A_TIME))
            for batch in rows.partitions():
                target.execute(insert(copy), [row._asdict() for row in batch])
        if "id" in copy.c and (last_id := _last_id(source, table)):
            _number_after(target, copy, last_id)


def _last_id(connection: Connection, table: Table) -> int | None:
    """The highest ever given. An old link to a deleted row must not reach a new one."""
    if connection.dialect.name == "sqlite":
        given = select(_SEQUENCES.c.seq).filter_by(name=table.name)
    else:
        given = select(func.pg_sequence_last_value(cast(_sequence_of(table), REGCLASS)))
    last_id: int | None = connection.scalar(given)
    return last_id or connection.scalar(select(func.max(table.c.id)))


def _number_after(connection: Connection, table: Table, last_id: int) -> None:
    if connection.dialect.name == "sqlite":
        connection.execute(delete(_SEQUENCES).filter_by(name=table.name))
        connection.execute(insert(_SEQUENCES).values(name=table.name, seq=last_id))
    else:
        connection.execute(select(func.setval(_sequence_of(table), last_id)))


def _sequence_of(table: Table) -> Function[str]:
    return func.pg_get_serial_sequence(table.name, "id")


def _tables(connection: Connection) -> list[Table]:
    """Parents first. They are read from the database, which may be of an older release."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name != "alembic_version")
    return found.sorted_tables
