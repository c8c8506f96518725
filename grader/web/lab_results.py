"""What the lab shows of an experiment: its plots, its verdicts and its table."""

import math
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from grader.web.lab_form import LETTERS, Experiment
from problems.figures import by_step, contours, svg, wording
from problems.figures.plot import FOOTING, Plot, round_up
from problems.figures.specs import Track
from problems.optimizers import multiplier
from problems.paths import RULES, Loss, Optimizer, run, stability_bound

# The start is dragged no nearer the plot's edge than this share of its side.
_EDGE = 0.06
_NOTCHES = 150
_TABLE_DIGITS = 7


class Stability(NamedTuple):
    tone: str
    verdict: str
    reason: str


class Path(NamedTuple):
    letter: str
    name: str
    stability: Stability
    ending: str


@dataclass(frozen=True)
class Drag:
    """How one direction on the plot moves the start. Shares are of the image's side."""

    field: str
    origin: float  # the share at which the weight is 0
    scale: float  # the share that it gains with each unit
    least: float
    most: float
    notch: float


class Results:
    def __init__(self, experiment: Experiment) -> None:
        loss, start, steps = experiment.loss, experiment.start, experiment.steps
        self.formula = wording.loss(loss)
        self.curvatures = loss.curvatures()
        self.descent_bound = stability_bound(loss, Optimizer("gd", 0))
        self.columns = [*wording.subscripted("w", len(start)), "Loss"]
        tracks = [
            Track(LETTERS.index(letter), letter, run(loss, start, optimizer, steps))
            for letter, optimizer in experiment.optimizers.items()
        ]
        self.paths = [
            Path(letter, RULES[each.rule].name, _stability(loss, each), _ending(experiment, track))
            for (letter, each), track in zip(experiment.optimizers.items(), tracks, strict=True)
        ]
        self.rows = list(zip_longest(*(_cells(loss, track) for track in tracks)))

        self.reach, plot = _view(experiment)
        contours.add_paths(plot, loss, start, tracks)
        self.drags = _drags(loss, plot)
        self.handle = _shares(plot, plot.pixel(contours.project(loss, start)))
        self.contours = svg.data_uri(plot.sheet(legend=False))
        optimizers = list(experiment.optimizers.values())
        self.contours_alt = wording.scene(loss, start, optimizers, steps)
        self.losses = svg.data_uri(by_step.losses(loss, start, tracks, steps).sheet(legend=False))


def _stability(loss: Loss, optimizer: Optimizer) -> Stability:
    bound = stability_bound(loss, optimizer)
    if bound is None:
        reason = "It divides by the gradients’ size, so the curvature sets no bound on η."
        return Stability("", "Adaptive", reason)
    if not optimizer.eta:
        return Stability("", "Still", "With η = 0 nothing moves.")
    if math.isclose(optimizer.eta, bound, rel_tol=1e-12):
        reason = "η is exactly at the bound, so a swing on the steep axis never dies out."
        return Stability("warning", "At the bound", reason)
    stable = optimizer.eta < bound
    reason = f"η is {'below' if stable else 'above'} the bound, {wording.number(bound)}."
    if optimizer.rule == "gd":
        steep = wording.number(multiplier(optimizer.eta, loss.curvatures()[-1]))
        reason += f" Each step multiplies the steep axis by {steep}."
    return Stability(*(("success", "Stable") if stable else ("error", "Unstable")), reason)


def _ending(experiment: Experiment, track: Track) -> str:
    taken = len(track.points) - 1
    if taken < experiment.steps:
        return f"Too large to follow after step {taken}."
    return f"The loss ends at {wording.number(experiment.loss.value(track.points[-1]), 4)}."


def _cells(loss: Loss, track: Track) -> list[list[str]]:
    return [
        [wording.number(value, _TABLE_DIGITS) for value in (*point, loss.value(point))]
        for point in track.points
    ]


def _view(experiment: Experiment) -> tuple[float, Plot]:
    """The plot of the reach asked for or, if the start is beyond it, of one that takes it in."""
    loss, start = experiment.loss, experiment.start
    if experiment.reach:
        plot = contours.centred_view(loss, experiment.reach)
        sides = zip(_drags(loss, plot), contours.project(loss, start), strict=False)
        if all(drag.least <= weight <= drag.most for drag, weight in sides):
            return experiment.reach, plot
    offsets = [abs(start[index] - loss.minimum()[index]) for index in contours.plane(loss)]
    # A parabola needs room above the start, and contours have room to spare across.
    offsets[0] *= 1.4 if len(offsets) == 1 else 0.8
    reach = float(f"{max(*offsets, 1e-6) if any(offsets) else 4:.3g}")
    return reach, contours.centred_view(loss, reach)


def _drags(loss: Loss, plot: Plot) -> list[Drag]:
    drags = []
    lows, highs = (
        _shares(plot, plot.pixel(corner))
        for corner in ((plot.x.low, plot.y.low), (plot.x.high, plot.y.high))
    )
    for index, axis, low, high in zip(
        contours.plane(loss), (plot.x, plot.y), lows, highs, strict=False
    ):
        span = axis.high - axis.low
        scale, notch = (high - low) / span, round_up(span / _NOTCHES)
        least, most = axis.low + _EDGE * span, axis.high - _EDGE * span
        drags.append(Drag(f"w{index + 1}", low - scale * axis.low, scale, least, most, notch))
    return drags


def _shares(plot: Plot, pixel: svg.Pixel) -> tuple[float, float]:
    return pixel[0] / svg.WIDTH, pixel[1] / (plot.bottom + FOOTING + svg.MARGIN)
