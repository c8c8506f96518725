"""`ravine export`: a question bank for Moodle."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import click

from grader.classroom.wording import plural
from grader.commands.generate import tolerance_option
from grader.exchange.banks import sources
from grader.exchange.banks.bank import MAX_VARIANTS
from problems.options import DrawOptions
from problems.tolerance import Tolerance


@click.command("export")
@click.argument("family_ids", metavar="FAMILY...", nargs=-1, required=True)
@click.option(
    "--format", type=click.Choice(["moodle-xml"]), default="moodle-xml", expose_value=False
)
@click.option(
    "--count",
    type=click.IntRange(1, MAX_VARIANTS),
    default=20,
    show_default=True,
    help=f"Different variants of each family, up to {sources.MAX_FROM_FAMILIES:,} in all.",
)
@click.option(
    "--output",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    required=True,
    help="It is replaced only once the bank is whole.",
)
@click.option("--seed", type=int, help="The same seed gives the same bank. Default: random.")
@tolerance_option
@click.option("--steps/--final-only", default=None, help="Ask every step, or only the last.")
def command(
    family_ids: tuple[str, ...],
    count: int,
    output: Path,
    seed: int | None,
    tolerance: Tolerance,
    steps: bool | None,
) -> None:
    """Write a question bank for Moodle, with a category of variants for each family."""
    options = DrawOptions(tolerance=tolerance, steps=steps)
    seed = secrets.randbits(63) if seed is None else seed
    bank = sources.of_families("Ravine", family_ids, options, count, seed)
    with _replacing(output) as file:
        categories = bank.write(file)
        if short := next((each for each in categories if each.variants < count), None):
            raise click.ClickException(
                f"{short.name} cannot give {plural(count, 'variant')}. {' '.join(short.notes)}"
            )
    for category in categories:
        for note in category.notes:
            click.echo(f"{category.name}: {note}", err=True)
    click.echo(f"Wrote {plural(count * len(categories), 'question')} to {output}.")


@contextmanager
def _replacing(output: Path) -> Iterator[IO[bytes]]:
    if output.exists() and not output.is_file():
        raise click.ClickException(f"{output} is not an ordinary file.")
    target = output.resolve()
    if not target.parent.is_dir():
        raise click.ClickException(f"There is no folder {output.parent}.")
    with TemporaryDirectory(dir=target.parent, prefix=".ravine-") as folder:
        partial = Path(folder, "bank")
        with partial.open("wb") as file:
            yield file
        partial.replace(target)
