"""`ravine demo`"""

import signal
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from config import Settings
from grader import worker
from grader.commands import serve
from grader.commands.database import open_school

WELCOME = """\
Ravine's demo is at {origin}. Its students and their answers are made up.

As the teacher: {origin}/sign-in/teacher
  E-mail address: {keys.email}
  Password: {keys.password}

As a student, {keys.student_name}, in a private window: {origin}/s/{keys.student_code}

Press Ctrl+C to stop. Nothing is kept."""


@click.command("demo")
@serve.host_option
@serve.port_option
@click.option(
    "--students",
    type=click.IntRange(30, 300),
    default=40,
    show_default=True,
    help="The size of the class.",
)
@click.pass_obj
def command(settings: Settings, host: str, port: int, students: int) -> None:
    """Serve a throwaway course with a simulated class."""
    from grader.classroom.simulation.term import simulate  # slow, and --help can do without

    address = serve.free_address(host, port)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the folder is still removed
    with TemporaryDirectory(prefix="ravine-demo-") as folder:
        apart = {"data_dir": Path(folder), "database_url": None, "public_url": None}
        settings = settings.model_copy(update=apart)
        click.echo("Simulating a class…")
        with open_school(settings) as school:
            keys = simulate(school, students)
        click.echo(WELCOME.format(origin=serve.browser_origin(settings, host, port), keys=keys))
        serve.server(address, port, workers=1).serve(
            target_loader=partial(worker.start, settings), wrap_loader=False
        )
