"""`ravine verify`: whether families' draws are fair."""

import os
from concurrent.futures import ProcessPoolExecutor

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from grader.commands.common import load_settings
from grader.commands.generate import tolerance_option
from grader.commands.variety import STANDARD_SEEDS, Tally, failures, tally
from problems import catalogue
from problems.family import Family
from problems.options import DrawOptions
from problems.tolerance import Tolerance

BATCH = 100
MOST_WORKERS = 8
FAILURES_SHOWN = 10


@click.command("verify")
@click.argument("family_ids", metavar="[FAMILY]...", nargs=-1)
@click.option("--seeds", type=click.IntRange(1, 10**6), default=STANDARD_SEEDS, show_default=True)
@tolerance_option
def command(family_ids: tuple[str, ...], seeds: int, tolerance: Tolerance) -> None:
    """Check that draws are fair and varied: those of these families, or of all."""
    chosen = [catalogue.family(each) for each in dict.fromkeys(family_ids or catalogue.families())]
    options = DrawOptions(tolerance=tolerance)
    batches = [range(first, min(first + BATCH, seeds)) for first in range(0, seeds, BATCH)]
    workers = min(os.cpu_count() or 1, MOST_WORKERS, len(batches) * len(chosen))
    pool = ProcessPoolExecutor(workers, initializer=load_settings)  # for a teacher's families
    failed = []
    try:
        jobs = [[pool.submit(_tally, f.id, batch, options) for batch in batches] for f in chosen]
        with _progress_bar() as progress:
            bar = progress.add_task("", total=seeds * len(chosen))
            for family, futures in zip(chosen, jobs, strict=True):
                result = Tally()
                for batch in batches:
                    result.add(futures.pop(0).result())
                    progress.update(bar, description=family.id, advance=len(batch))
                if not _report(family, result, seeds):
                    failed.append(family.id)
    finally:
        pool.shutdown(cancel_futures=True)
    if failed:
        raise click.ClickException(f"Not fair: {', '.join(failed)}.")


def _tally(family_id: str, seeds: range, options: DrawOptions) -> Tally:
    return tally(catalogue.family(family_id), seeds, options)


def _progress_bar() -> Progress:
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=Console().is_terminal,
    )


def _report(family: Family, result: Tally, seeds: int) -> bool:
    found = list(failures(family, result, seeds))
    verdict = "FAILED" if found else "ok"
    # print, which the progress bar can keep above itself; click.echo would write across it.
    print(f"{family.id}: {verdict}, {len(result.items):,} different items from {seeds:,} seeds")
    for case, count in sorted(result.cases.items()):
        print(f"  {count / seeds:6.1%}  {case}")
    for failure in found[:FAILURES_SHOWN]:
        print(f"  ! {failure}")
    if found[FAILURES_SHOWN:]:
        print(f"  ! and {len(found) - FAILURES_SHOWN} more")
    return not found
