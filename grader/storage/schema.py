"""Bringing a database up to this release's tables."""

from importlib.resources import files
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from grader.storage.database import Database, StorageError

MIGRATION_LOCK = 0x5241_5649
MIGRATIONS = Path(str(files("migrations")))


def revision_of(connection: Connection) -> str | None:
    """None for a database that Ravine has never used."""
    return MigrationContext.configure(connection).get_current_revision()


def migrate(database: Database, target: str = "head") -> None:
    """Apply what is missing, in one transaction; servers that start together take turns."""
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    with database.write() as connection:
        if not database.is_sqlite:
            connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        current = revision_of(connection)
        if current == known[0]:
            return
        if not {current, target} <= {None, "head", *known}:
            raise StorageError("This data was written by a newer Ravine. Upgrade Ravine first.")
        if current and database.file:
            database.snapshot(database.file.with_name(f"{database.file.name}.was-{current}"))
        config.attributes["connection"] = connection
        command.upgrade(config, target)
