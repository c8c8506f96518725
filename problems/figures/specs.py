"""What families call to put a figure on an item. Each takes plain floats and draws nothing.

A spec is frozen with its item, so a field may be added here but never renamed.
"""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase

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


class Race(Struct, frozen=True, omit_defaults=True):
    """Optimizers that set off from one point on one loss."""

    loss: Loss
    start: Point = ()
    optimizers: tuple[Optimizer, ...] = ()
    steps: int = 0
    names: tuple[str, ...] = ()  # in place of the optimizers' own
    letters: bool = False
    right: Point = ()  # the right answer, if it is not where the first path ends

    def paths(self) -> list[list[Point]]:
        return [run(self.loss, self.start, each, self.steps) for each in self.optimizers]

    def labels(self) -> tuple[str, ...]:
        return self.names or tuple(map(wording.optimizer, self.optimizers))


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
    picture = "The graph" if len(loss.a) == 1 else "Contours"
    alt = f"{picture} of {wording.loss(loss)}{wording.race(start, optimizers, steps)}."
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
    shapes = map(wording.shape, race.paths())
    alt = (
        f"Contours of {wording.loss(loss)}, with {len(names)} paths of {steps} steps from "
        f"{wording.point(start)}. "
    ) + " ".join(f"{name}. {shape}" for name, shape in zip(names, shapes, strict=True))
    return Figure(kind="contours", spec=to_builtins(race), alt=alt)


def axes_by_step(
    loss: Loss, start: Sequence[float], optimizers: Sequence[Optimizer], steps: int
) -> Figure:
    """Each weight's value after each step: a panel for a weight, and a line for an optimizer."""
    race = Race(loss, tuple(start), tuple(optimizers), steps)
    alt = f"Each weight by step on {wording.loss(loss)}{wording.race(start, optimizers, steps)}."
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
    for figure in item.solution_figures:
        if figure.spec.get("optimizers"):
            return race_query(convert(figure.spec, Race))
    return None


def race_query(race: Race) -> dict[str, str]:
    """The lab's address for ``race``. Numbers keep every digit, so the lab repeats it exactly."""
    loss = race.loss
    fields: dict[str, float | str] = {"weights": len(loss.a), "steps": race.steps}
    for name, values in (("a", loss.a), ("b", loss.linear), ("w", race.start)):
        fields |= {f"{name}{index}": value for index, value in enumerate(values, 1)}
    extras = {"cross": loss.cross, "constant": loss.constant}
    fields |= {name: value for name, value in extras.items() if value}
    for letter, optimizer in zip(ascii_uppercase, race.optimizers, strict=False):
        for name in ("rule", "eta", *RULES[optimizer.rule].settings):
            fields[f"{letter}-{name}"] = getattr(optimizer, name)
    return {name: str(value).removesuffix(".0") for name, value in fields.items()}
