"""`ravine generate`: items with their solutions."""

import json
import secrets

import click

from grader.commands.plain_text import plain
from problems import catalogue
from problems.describe import describe_item, describe_part
from problems.drawing import draw
from problems.item import Item, Params, Part
from problems.options import DrawOptions
from problems.precision import precision_sentence
from problems.tolerance import DEFAULT, Tolerance, ToleranceError


def _pins(context: click.Context, option: click.Parameter, settings: tuple[str, ...]) -> Params:
    pinned: Params = {}
    for setting in settings:
        name, equals, value = (piece.strip() for piece in setting.partition("="))
        if not name or not equals:
            raise click.BadParameter(f"write NAME=VALUE, such as a=3,27, not {setting[:40]!r}.")
        if name in pinned:
            raise click.BadParameter(f"{name} is set twice.")
        pinned[name] = value
    return pinned


def _tolerance(context: click.Context, option: click.Parameter, text: str | None) -> Tolerance:
    mode, _, amount = (text or "").partition("=")
    try:
        return Tolerance.of(mode, amount) if text else DEFAULT
    except ToleranceError as error:
        raise click.BadParameter(str(error)) from None


tolerance_option = click.option(
    "--tolerance",
    metavar="MODE=AMOUNT",
    callback=_tolerance,
    help="Such as relative=1%, absolute=0.01, significant=3, decimals=2 or exact.",
)


@click.command("generate")
@click.argument("family_id", metavar="FAMILY")
@click.option("--seed", type=int, help="The first item's; the next has one more. Default: random.")
@click.option("--count", type=click.IntRange(min=1), default=1, help="How many items.")
@click.option(
    "--set",
    "pinned",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_pins,
    help="Pin a parameter. A vector is set as a=3,27.",
)
@tolerance_option
@click.option(
    "--multiple-choice",
    metavar="PART",
    multiple=True,
    help="Pose a part, or a pair such as v_new+theta_new, as a choice.",
)
@click.option("--steps/--final-only", default=None, help="Ask every step, or only the last.")
@click.option("--json", "as_json", is_flag=True, help="Print one item a line, as JSON.")
def command(
    family_id: str,
    seed: int | None,
    count: int,
    pinned: Params,
    tolerance: Tolerance,
    multiple_choice: tuple[str, ...],
    steps: bool | None,
    as_json: bool,
) -> None:
    """Draw items of a family, with their solutions."""
    family = catalogue.family(family_id)
    options = DrawOptions(pinned, tolerance, multiple_choice, steps)
    first = secrets.randbelow(10**9) if seed is None else seed
    hidden: dict[str, None] = {}
    for each in range(first, first + count):
        item = draw(family, each, options)
        hidden |= dict.fromkeys(item.hidden_mistakes)
        described = describe_item(item) | {"seed": each}
        click.echo(json.dumps(described) if as_json else _readable(item, each))
    if hidden:
        click.echo(f"Note: these numbers hide the mistakes {', '.join(hidden)}.", err=True)


def _readable(item: Item, seed: int) -> str:
    heading = click.style(f"{item.title} ({item.family}, seed {seed})", bold=True)
    figures = [f"[Figure: {figure.alt}]" for figure in item.figures]
    parts = [_readable_part(part, item) for part in item.parts]
    solution = "\n".join(["Solution", *(f"  {plain(line)}" for line in item.solution)])
    return "\n\n".join([heading, plain(item.prompt), *figures, *parts, solution]) + "\n"


def _readable_part(part: Part, item: Item) -> str:
    question = f"{plain(part.question)} {precision_sentence(part, item.tolerance)}"
    lines = [f"{part.id}: {question.strip()}"]
    lines += [f"  [{choice.id}] {plain(choice.text)}" for choice in part.choices]
    lines.append(f"  Key: {part.key}")
    for mistake in describe_part(part, item.tolerance, key=True)["mistakes"]:
        lines.append(f"  Mistake: {_short(mistake['value'])} ({mistake['summary']})")
    return "\n".join(lines)


def _short(value: float | list[float] | str) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_short, value))})"
    return value if isinstance(value, str) else f"{value:.6g}"
