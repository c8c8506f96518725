"""Bringing a database up to this release's tables."""

from importlib.resources import files

from alembic import command
from alembic.config import Config
from sqlalchemy import func, select

from grader.storage.database import Database

MIGRATION_LOCK = 0x5241_5649


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


def migrate(database: Database) -> None:
    """Apply what is missing, in one transaction; servers that start together take turns."""
    config = alembic_config()
    with database.write() as connection:
        if not database.is_sqlite:
            connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
