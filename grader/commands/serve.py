"""`ravine serve`"""

import os
from functools import partial

import click
from flask import Flask
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from config import Settings
from grader import background
from grader.app import create_app
from grader.classroom import teachers
from grader.classroom.school import School
from grader.commands.common import load_families
from grader.commands.database import open_school
from grader.storage.database import Database

THREADS = 4


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets a class in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--workers", default=min(os.cpu_count() or 1, 4), type=click.IntRange(1))
@click.pass_obj
def command(settings: Settings, host: str, port: int, workers: int) -> None:
    """Create or migrate the database, and serve."""
    with open_school(settings) as school:
        setup_token = teachers.setup_token(school)
    origin = browser_origin(settings, host, port)
    click.echo(f"Ravine is at {origin}")
    if setup_token:
        click.echo(
            f"Create the first teacher with this one-time link: {origin}/setup/{setup_token}"
        )
    run_server(settings, host, port, workers)


def browser_origin(settings: Settings, host: str, port: int) -> str:
    name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return settings.public_url or f"http://{name}:{port}"


def run_server(settings: Settings, host: str, port: int, workers: int) -> None:
    server = Granian(
        "ravine",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=THREADS,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
    )
    # Granian's own loader would put the working folder, and any config.py there, on the path.
    server.serve(target_loader=partial(_start_worker, settings), wrap_loader=False)


def _start_worker(settings: Settings) -> Flask:
    load_families(settings)
    school = School(Database(settings.database))
    background.start(school)
    return create_app(settings, school)
