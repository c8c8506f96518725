"""Figures with the step along the bottom."""

import math
from collections.abc import Sequence

from problems.figures import svg, wording
from problems.figures.plot import FOOTING, Axis, Plot, linear_axis, padded, power_axis
from problems.figures.specs import Race, Series, Track, WarmUp
from problems.optimizers import correction
from problems.paths import Loss, Point

HEIGHT = 210
_PANEL_HEIGHT = 130
# A diverging line is followed this far, so that it does not flatten the others.
_FOLLOWED_WEIGHT = 5
_WIDEST_SWING = 100
_FOLLOWED_POWERS = (-8, 3)


def draw_series(series: Series) -> str:
    lines = [list(enumerate(values, series.first_step)) for _, values in series.lines]
    heights = [value for line in lines for _, value in line] + [at for _, at in series.levels]
    across = _step_axis(series.first_step, max(line[-1][0] for line in lines))
    plot = Plot(across, linear_axis(series.y_label, *padded([0, *heights], 0.14)), HEIGHT)
    for style, (line, (name, _)) in enumerate(zip(lines, series.lines, strict=True)):
        plot.steps(line, style, name)
    for name, level in series.levels:
        plot.line([(across.low, level), (across.high, level)], "guide")
        plot.label((across.high, level), name, "end", (-6, -10))
    if series.marked_step is not None:
        _mark_step(plot, series.marked_step, series.marked_step)
    return plot.sheet()


def draw_axes(race: Race) -> str:
    tracks = race.tracks()
    panels: list[Plot] = []
    for index, name in enumerate(wording.subscripted("w", len(race.start))):
        lines = [list(enumerate(point[index] for point in track.points)) for track in tracks]
        lowest = race.loss.minimum()[index]
        near = [value for line in lines for value in _followed([at for _, at in line], lowest)]
        up = linear_axis(name, *padded([lowest, *near], 0.12), most=5)
        height = _PANEL_HEIGHT if len(race.start) > 1 else HEIGHT
        top = panels[-1].bottom + FOOTING - 20 if panels else 0
        panel = Plot(_step_axis(0, race.steps), up, height, top)
        for line, track in zip(lines, tracks, strict=True):
            panel.steps(line, track.style, track.label)
        panels.append(panel)
    *upper, last = panels
    for panel in upper:
        panel.x = panel.x._replace(name="")
    return svg.sheet([panel.drawing() for panel in panels], last.bottom + FOOTING, last.line_legend)


def _followed(values: list[float], lowest: float) -> list[float]:
    """All of a run that levels off, as momentum's swing does at its bound, however wide it is."""
    sizes = [abs(value - lowest) for value in values]
    early = max(sizes[: len(sizes) // 2 + 1])
    levels_off = max(sizes) <= min(2 * early, _WIDEST_SWING * sizes[0])
    reach = math.inf if levels_off else _FOLLOWED_WEIGHT * sizes[0] or math.inf
    return [value for value, size in zip(values, sizes, strict=True) if size <= reach]


def losses(loss: Loss, start: Point, tracks: Sequence[Track], steps: int) -> Plot:
    """The loss above its least value, on a scale of powers: steady progress is a straight line."""
    lines = [
        list(enumerate(math.log10(max(loss.excess(point), 1e-300)) for point in track.points))
        for track in tracks
    ]
    began = math.log10(max(loss.excess(start), 0) or 1)
    floor, ceiling = (began + powers for powers in _FOLLOWED_POWERS)
    powers = [began, *(min(max(power, floor), ceiling) for line in lines for _, power in line)]
    name = "Loss above the minimum" if loss.value(loss.minimum()) else "Loss"
    up = power_axis(name, math.floor(min(powers)) - 0.1, math.ceil(max(powers)) + 0.1)
    plot = Plot(_step_axis(0, steps), up, HEIGHT)
    for line, track in zip(lines, tracks, strict=True):
        plot.steps(line, track.style, track.label)
    return plot


def draw_warm_up(spec: WarmUp) -> str:
    """Steps are on a scale of powers, since one β may need ten of them and the other thousands."""
    settled = 4 / (1 - max(spec.beta1, spec.beta2))
    last = math.ceil(math.log10(max(settled, 2 * spec.t, 10))) + 0.1
    plot = Plot(power_axis("Step t", -0.1, last), linear_axis("Correction", -0.05, 1.14), HEIGHT)
    steps = [10 ** (last * index / 70) for index in range(71)]
    _mark_step(plot, math.log10(spec.t), spec.t)
    for style, (name, beta) in enumerate([("β₁", spec.beta1), ("β₂", spec.beta2)]):
        plot.line([(math.log10(t), correction(beta, t)) for t in steps], f"line s{style}")
        now = correction(beta, spec.t)
        plot.line([(math.log10(spec.t), now)] * 2, f"line s{style} dotted")
        meaning = f"1 − {name}ᵗ with {name} = {wording.number(beta)}: {wording.number(now, 4)}"
        plot.line_legend.append(svg.line_entry(style, f"{meaning} at t = {spec.t}"))
    return plot.sheet()


def _step_axis(first: int, last: int) -> Axis:
    return linear_axis("Step", *padded([first, max(last, first + 1)], 0.03), finest=1)


def _mark_step(plot: Plot, at: float, step: int) -> None:
    plot.line([(at, plot.y.low), (at, plot.y.high)], "guide")
    side, offset = ("end", -5) if plot.x.share(at) > 0.5 else ("", 5)
    plot.label((at, plot.y.high), f"t = {step}", side, (offset, 10))
