"""A pair of axes, and the marks that can be put on them."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from problems.figures import svg, wording
from problems.figures.svg import Entry, Pixel
from problems.paths import Point

LEFT, RIGHT = 50, svg.WIDTH - 14
HEADING = 26  # above a plot, for the name of its vertical axis
FOOTING = 43  # below it, for the ticks and name of its horizontal axis
# Renderers drop or stall on a dashed line that is millions of pixels long.
_FARTHEST = 4000
_MOST_DOTS = 61


class Axis(NamedTuple):
    name: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


def linear_axis(name: str, low: float, high: float, *, finest: float = 0, most: int = 8) -> Axis:
    """An axis with round ticks, no closer than ``finest``."""
    gap = max(round_up((high - low) / most), finest)
    counts = range(math.ceil(low / gap), math.floor(high / gap) + 1)
    digits = math.ceil(math.log10(max(abs(low), abs(high)) / gap + 1)) + 1
    ticks = [(count * gap, wording.number(count * gap, digits)) for count in counts]
    crowded = len(ticks) > 4 and max(len(label) for _, label in ticks) > 6
    return Axis(name, low, high, ticks[::2] if crowded else ticks)


def power_axis(name: str, low: float, high: float) -> Axis:
    """An axis for base-ten logarithms, labelled with the values themselves."""
    powers = linear_axis(name, low, high, finest=1).ticks
    return Axis(name, low, high, [(at, wording.power_of_ten(round(at))) for at, _ in powers])


def round_up(value: float) -> float:
    """The first of 1, 2, 5, 10, 20… (or their fractions) that is at least ``value``."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(size * power for size in (1, 2, 5, 10) if size * power >= value * (1 - 1e-9))


def padded(values: Iterable[float], share: float = 0.08) -> tuple[float, float]:
    """A range that holds ``values`` with room to spare, and is never empty."""
    low, *_, high = sorted([*values] * 2)
    size = max(abs(low), abs(high))
    room = share * (high - low) if high - low > 1e-9 * size + 1e-100 else size / 10 + 0.1
    return low - room, high + room


class Plot:
    def __init__(self, x: Axis, y: Axis, height: float, top: float = 0) -> None:
        self.x, self.y, self.height = x, y, height
        self.top = top + HEADING
        self.bottom = self.top + height
        self.marks: list[str] = []
        self.line_legend: list[Entry] = []
        self.symbol_legend: list[Entry] = []

    @classmethod
    def around(cls, points: Sequence[Point], names: Sequence[str], height: float) -> "Plot":
        """A view of ``points`` on one scale for both axes, so that shapes and angles are true."""
        ranges = [padded(values, 0.12) for values in zip(*points, strict=True)]
        sides = (RIGHT - LEFT, height)
        scale = max((high - low) / side for (low, high), side in zip(ranges, sides, strict=True))
        x, y = (
            linear_axis(name, (low + high - scale * side) / 2, (low + high + scale * side) / 2)
            for name, (low, high), side in zip(names, ranges, sides, strict=True)
        )
        return cls(x, y, height)

    def pixel(self, point: Point) -> Pixel:
        return (
            LEFT + self.x.share(point[0]) * (RIGHT - LEFT),
            self.bottom - self.y.share(point[1]) * self.height,
        )

    def holds(self, point: Point) -> bool:
        return self.x.low <= point[0] <= self.x.high and self.y.low <= point[1] <= self.y.high

    def shows(self, pixel: Pixel, margin: float = 0) -> bool:
        x, y = pixel
        return (
            LEFT + margin <= x <= RIGHT - margin and self.top + margin <= y <= self.bottom - margin
        )

    def line(self, points: Sequence[Point], style: str) -> None:
        """Join ``points``, lifting the pen while they are out of all reach."""
        pixels = list(map(self.pixel, points))
        for near, run in groupby(range(len(pixels)), lambda at: self.shows(pixels[at], -_FARTHEST)):
            if near:
                indices = list(run)
                first, last = indices[0], indices[-1]
                before = [_towards(pixels[first], far) for far in pixels[:first][-1:]]
                after = [_towards(pixels[last], far) for far in pixels[last + 1 : last + 2]]
                self.marks.append(svg.line([*before, *pixels[first : last + 1], *after], style))

    def steps(self, points: Sequence[Point], style: int, meaning: str) -> None:
        """A line with a dot at each step, unless they would run together."""
        # A line that has left for good would go on slashing across the plot.
        last_seen = max((at for at, point in enumerate(points) if self.holds(point)), default=0)
        dots = " dotted" if len(points) <= _MOST_DOTS else ""
        self.line(points[: last_seen + 3], f"line s{style}{dots}")
        self.line_legend.append(svg.line_entry(style, meaning))

    def symbol(self, name: str, point: Point, meaning: str) -> None:
        self.marks.append(svg.symbol(name, self.pixel(point)))
        self.symbol_legend.append(Entry(svg.symbol(name), meaning))

    def arrow(self, tail: Point, tip: Point, style: str) -> None:
        start, end = self.pixel(tail), self.pixel(tip)
        length = math.dist(start, end)
        if length > 1:
            shaft = [start, _towards(start, end, max(length - 8, 0))]
            self.marks.append(svg.line(shaft, f"line thick {style}"))
            self.marks.append(svg.symbol("head", end, _degrees(start, end), style))

    def label(self, point: Point, words: str, style: str, offset: Pixel = (0, 0)) -> None:
        x, y = self.pixel(point)
        self.marks.append(svg.text((x + offset[0], y + offset[1]), words, f"halo {style}"))

    def point_out(self, name: str, point: Point, meaning: str) -> None:
        """A symbol or, if it is off the plot, a pointer to it from the edge."""
        if self.holds(point):
            self.symbol(name, point, meaning)
            return
        x, y = self.pixel(tuple(min(max(value, -1e150), 1e150) for value in point))
        # Far enough in that the pointer's tail is not cut off in a corner.
        edge = (min(max(x, LEFT + 7), RIGHT - 7), min(max(y, self.top + 7), self.bottom - 7))
        degrees = _degrees(edge, (x, y))
        self.marks.append(svg.symbol("pointer", edge, degrees, name))
        self.symbol_legend.append(
            Entry(svg.symbol("pointer", (6, 0), 0, name), f"{meaning}, off the plot")
        )

    def compare(self, right: Point, answer: Point, seen: Callable[[Point], Point] = tuple) -> None:
        """The right point and the student's, each where ``seen`` puts it."""
        self.point_out("right", seen(right), f"Right answer: {wording.point(right, 5)}")
        self.point_out("answer", seen(answer), f"Your answer: {wording.point(answer, 5)}")

    def drawing(self) -> str:
        box = {"x": LEFT, "y": self.top, "width": RIGHT - LEFT, "height": self.height}
        view = " ".join(f"{value:g}" for value in box.values())
        inside = svg.element("svg", "", "".join(self.marks), viewBox=view, **box)
        return "".join([*self._grid(), svg.element("rect", "frame", "", **box), inside])

    def sheet(self, *, legend: bool = True) -> str:
        legends = (self.line_legend, self.symbol_legend) if legend else ()
        return svg.sheet([self.drawing()], self.bottom + FOOTING, *legends)

    def _grid(self) -> Iterable[str]:
        for value, label in self.x.ticks:
            x, _ = self.pixel((value, self.y.low))
            yield svg.line([(x, self.top), (x, self.bottom)], "zero" if label == "0" else "")
            yield svg.text((x, self.bottom + 12), label, "tick middle")
        for value, label in self.y.ticks:
            _, y = self.pixel((self.x.low, value))
            yield svg.line([(LEFT, y), (RIGHT, y)], "zero" if label == "0" else "")
            # A label too long for the margin reaches into the plot.
            fits = len(label) * svg.LETTER_WIDTH < LEFT
            yield svg.text((LEFT - 5 if fits else 2, y), label, "tick end" if fits else "tick halo")
        yield svg.text(((LEFT + RIGHT) / 2, self.bottom + 29), self.x.name, "middle")
        yield svg.text((LEFT, self.top - 12), self.y.name, "")


def _towards(start: Pixel, end: Pixel, distance: float = _FARTHEST) -> Pixel:
    angle = math.radians(_degrees(start, end))
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)


def _degrees(start: Pixel, end: Pixel) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
