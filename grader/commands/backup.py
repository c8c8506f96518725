"""`ravine backup`"""

from pathlib import Path

import click

from config import Settings
from grader.commands.database import open_database
from grader.storage.backups import back_up


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.pass_obj
def command(settings: Settings, file: Path) -> None:
    """Copy everything to FILE. The server can keep running."""
    with open_database(settings) as database:
        back_up(database, file)
    click.echo(f"Backed up to {file} ({file.stat().st_size / 1e6:.1f} MB).")
