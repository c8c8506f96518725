"""What families call to put a figure on an item. Each takes plain floats and draws nothing.

A spec is frozen with its item, so a field may be added here but never renamed.
"""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from msgspec import Struct, convert, to_builtins

from problems.figures import wording
from problems.item import Figure, Item
from problems.paths import RULES, Loss, Optimizer, Point, run

__all__ = [
    "Loss",
    "Optimizer",
    "axes_by_step",
    "contours",
    "lab_query",
    "lettered_paths",
    "momentum_arrows",
    "series",
    "warm_up",
]

MOST_LAB_STEPS = 200


class Track(NamedTuple):
    """A path as it is drawn."""

    style: int
    label: str
    points: list[Point]


class Race(Struct, frozen=True, omit_defaults=True):
    """Optimizers that set off from one point on one loss."""

    loss: Loss
    start: Point = ()
    optimizers: tuple[Optimizer, ...] = ()
    steps: int = 0
    names: tuple[str, ...] = ()  # in place of the optimizers' own
    letters: bool = False
    right: Point = ()  # the right answer, if it is not where the first path ends

    def tracks(self) -> list[Track]:
        labels = self.names or map(wording.optimizer, self.optimizers)
        return [
            Track(style, label, run(self.loss, self.start, optimizer, self.steps))
            for style, (label, optimizer) in enumerate(zip(labels, self.optimizers, strict=True))
        ]


class Arrows(Struct, frozen=True):
    convention: str
    theta: Point
    v: Point
    g: Point
    beta: float
    eta: float


class WarmUp(Struct, frozen=True):
    beta1: float
    beta2: float
    t: int


class Series(Struct, frozen=True, omit_defaults=True):
    lines: tuple[tuple[str, Point], ...]
    y_label: str
    first_step: int = 0
    levels: tuple[tuple[str, float], ...] = ()
    marked_step: int | None = None


def contours(
    loss: Loss,
    start: Sequence[float] = (),
    optimizers: Sequence[Optimizer] = (),
    steps: int = 0,
    *,
    answer_part: str | None = None,
    right: Sequence[float] = (),
) -> Figure:
    """The loss's contours and minimum, with a starting point and paths if they are given.

    The student's answer to ``answer_part`` is plotted beside the end of the first path, or beside
    ``right``. A loss of one weight is drawn as its parabola.
    """
    race = Race(loss, tuple(start), tuple(optimizers), steps, right=tuple(right))
    alt = wording.scene(loss, start, optimizers, steps)
    return Figure(kind="contours", spec=to_builtins(race), alt=alt, answer_part=answer_part)


def lettered_paths(
    loss: Loss,
    start: Sequence[float],
    optimizers: Sequence[Optimizer],
    steps: int,
    *,
    reveal: bool = False,
) -> Figure:
    """Paths A, B, C… in the order given, so shuffle them. ``reveal`` names them, for a solution."""
    letters = ascii_uppercase[: len(optimizers)]
    names = tuple(
        f"{letter}: {wording.optimizer(optimizer)}" if reveal else f"Path {letter}"
        for letter, optimizer in zip(letters, optimizers, strict=True)
    )
    race = Race(loss, tuple(start), tuple(optimizers), steps, names, letters=True)
    shapes = (f"{track.label}. {wording.shape(track.points)}" for track in race.tracks())
    alt = (
        f"Contours of {wording.loss(loss)}, with {len(names)} paths of {steps} steps from "
        f"{wording.point(start)}. {' '.join(shapes)}"
    )
    return Figure(kind="contours", spec=to_builtins(race), alt=alt)


def axes_by_step(
    loss: Loss, start: Sequence[float], optimizers: Sequence[Optimizer], steps: int
) -> Figure:
    """Each weight's value after each step: a panel for a weight, and a line for an optimizer."""
    race = Race(loss, tuple(start), tuple(optimizers), steps)
    alt = f"Each weight by step on {wording.race(loss, start, optimizers, steps)}."
    return Figure(kind="axes", spec=to_builtins(race), alt=alt)


def momentum_arrows(
    convention: str,
    theta: Sequence[float],
    v: Sequence[float],
    g: Sequence[float],
    beta: float,
    eta: float,
    *,
    answer_part: str | None = None,
) -> Figure:
    """One momentum step as the history's arrow, then the gradient's, and their sum."""
    arrows = Arrows(convention, tuple(theta), tuple(v), tuple(g), beta, eta)
    alt = (
        f"The step from θ = {wording.point(theta)} as arrows: the part that comes from the stored "
        f"velocity v = {wording.point(v)}, then the part from the gradient g = {wording.point(g)}. "
        "Their sum is the whole step, which ends at θ′."
    )
    return Figure(kind="arrows", spec=to_builtins(arrows), alt=alt, answer_part=answer_part)


def warm_up(beta1: float, beta2: float, t: int) -> Figure:
    """Adam's two bias corrections rising towards 1, with step ``t`` marked."""
    alt = (
        f"The corrections 1 − β₁ᵗ (β₁ = {wording.number(beta1)}) and 1 − β₂ᵗ "
        f"(β₂ = {wording.number(beta2)}) by step t, with t = {t} marked. Both rise towards 1: "
        "the nearer a β is to 1, the longer its correction takes."
    )
    return Figure(kind="warm-up", spec=to_builtins(WarmUp(beta1, beta2, t)), alt=alt)


def series(
    lines: Mapping[str, Sequence[float]],
    y_label: str,
    alt: str,
    *,
    first_step: int = 0,
    levels: Mapping[str, float] | None = None,
    marked_step: int | None = None,
) -> Figure:
    """Named values by step, with ``levels`` as labelled horizontal lines. Labels are plain text."""
    named = tuple((name, tuple(values)) for name, values in lines.items())
    spec = Series(named, y_label, first_step, tuple((levels or {}).items()), marked_step)
    return Figure(kind="series", spec=to_builtins(spec), alt=alt)


def lab_query(item: Item) -> dict[str, str] | None:
    """The lab's address for the first of the solution's figures that has a path."""
    return next(filter(None, map(figure_query, item.solution_figures)), None)


def figure_query(figure: Figure) -> dict[str, str] | None:
    """The lab's address for a figure's paths. Numbers keep every digit, so it repeats them."""
    if not figure.spec.get("optimizers"):
        return None
    race = convert(figure.spec, Race)
    loss, steps = race.loss, min(race.steps, MOST_LAB_STEPS)
    fields: dict[str, float | str] = {"weights": len(loss.a), "steps": steps}
    for name, values in (("a", loss.a), ("b", loss.linear), ("w", race.start)):
        fields |= {f"{name}{index}": value for index, value in enumerate(values, 1)}
    extras = {"cross": loss.cross, "constant": loss.constant}
    fields |= {name: value for name, value in extras.items() if value}
    for letter, optimizer in zip(ascii_uppercase, race.optimizers, strict=False):
        for name in ("rule", *RULES[optimizer.rule].settings):
            fields[f"{letter}-{name}"] = getattr(optimizer, name)
    return {name: str(value).removesuffix(".0") for name, value in fields.items()}
