"""Opening the database for a command."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click
from sqlalchemy.exc import DBAPIError

from config import Settings
from grader.classroom.school import School
from grader.storage.database import Database, StorageError
from grader.storage.schema import migrate


def _connect(settings: Settings) -> Database:
    try:
        return Database(settings.database)
    except OSError as error:
        reason = "It is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StorageError(f"The data cannot be kept in {error.filename}. {reason}.") from None


@contextmanager
def open_database(settings: Settings) -> Iterator[Database]:
    try:
        with closing(_connect(settings)) as database:
            yield database
    except StorageError as error:
        raise click.ClickException(str(error)) from None
    except DBAPIError as error:
        reason = str(error.orig).splitlines()[0]
        raise click.ClickException(f"The database cannot be used: {reason}") from None


@contextmanager
def open_school(settings: Settings) -> Iterator[School]:
    """Creates or migrates the database first."""
    with open_database(settings) as database:
        migrate(database)
        yield School(database)
