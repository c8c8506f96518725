"""`ravine restore`"""

from pathlib import Path

import click

from config import Settings
from grader.commands.database import open_database
from grader.storage.backups import restore


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.pass_obj
def command(settings: Settings, file: Path) -> None:
    """Fill an empty database, SQLite or PostgreSQL, from the backup in FILE."""
    with open_database(settings) as database:
        restore(database, file)
    click.echo(f"Restored {file}. Start the server, or restart it if it is running.")
