"""What every command starts and ends with."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from pydantic import ValidationError

from config import Settings
from grader.classroom.errors import ClassroomError
from problems.errors import ProblemError


def load_settings() -> Settings:
    try:
        settings = Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ")
        raise click.ClickException(f"RAVINE_{str(fault['loc'][0]).upper()}: {reason}") from None
    if settings.families_dir:
        from problems import catalogue  # brings SymPy, which few commands need

        catalogue.load_folder(settings.families_dir)
    return settings


@contextmanager
def errors_in_one_line() -> Iterator[None]:
    try:
        yield
    except (click.exceptions.NoArgsIsHelpError, BrokenPipeError):
        raise
    except click.UsageError as error:
        raise click.ClickException(" ".join(error.format_message().split())) from None
    except (ClassroomError, ProblemError, OSError) as error:
        raise click.ClickException(" ".join(str(error).split())) from None
