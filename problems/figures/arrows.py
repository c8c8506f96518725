"""One momentum step as arrows: the history's part, the gradient's part, and their sum."""

import math

from problems import optimizers as rules
from problems.figures import svg, wording
from problems.figures.plot import FOOTING, Axis, Plot, linear_axis, padded
from problems.figures.specs import Arrows
from problems.figures.svg import Entry
from problems.paths import Point

_NAMES = ("From the history", "From the gradient", "Whole step")
_STYLES = ("s1", "s2", "s0")
_PLANE_HEIGHT = 250
_LINE_HEIGHT = 176
# An answer is kept in view up to this many times the arrows' length from the right one.
_FOLLOWED = 2


def draw(spec: Arrows, answer: Point = ()) -> str:
    # Every convention is linear in v and g, so each one's part is the step without the other.
    history = tuple(-_step(spec, v, 0) for v in spec.v)
    gradient = tuple(-_step(spec, 0, g) for g in spec.g)
    whole = tuple(-_step(spec, v, g) for v, g in zip(spec.v, spec.g, strict=True))
    moves = (history, gradient, whole)
    if len(answer) != len(spec.theta):
        answer = ()
    if len(spec.theta) == 2:
        return _plane(spec.theta, moves, answer).sheet()
    panels: list[Plot] = []
    for index, name in enumerate(wording.subscripted("θ", len(spec.theta))):
        entry = slice(index, index + 1)
        top = panels[-1].bottom + FOOTING - 20 if panels else -16
        own = tuple(move[entry] for move in moves)
        panels.append(_number_line(name, spec.theta[entry], own, answer[entry], top))
    legend = [entry for panel in panels for entry in panel.symbol_legend]
    return svg.sheet([panel.drawing() for panel in panels], panels[-1].bottom + FOOTING, legend)


def _step(spec: Arrows, v: float, g: float) -> float:
    if spec.convention == "pytorch":
        v_new = rules.velocity("unscaled", v, g, spec.beta, spec.eta)
        return float(rules.nesterov_step(g, v_new, spec.beta, spec.eta))
    v_new = rules.velocity(spec.convention, v, g, spec.beta, spec.eta)
    return float(rules.momentum_step(spec.convention, v_new, spec.eta))


def _corners(theta: Point, moves: tuple[Point, ...], answer: Point) -> list[Point]:
    """θ, where the history alone leads, θ′, and the answer if it is near enough to show."""
    history, gradient, whole = moves
    middle, end = (tuple(map(sum, zip(theta, move, strict=True))) for move in (history, whole))
    reach = _FOLLOWED * (math.hypot(*history) + math.hypot(*gradient))
    near = [answer] if answer and math.dist(answer, end) <= reach else []
    return [theta, middle, end, *near]


def _plane(theta: Point, moves: tuple[Point, ...], answer: Point) -> Plot:
    corners = _corners(theta, moves, answer)
    middle, end = corners[1:3]
    plot = Plot.around(corners, wording.subscripted("θ", 2), _PLANE_HEIGHT)
    ends = [(theta, middle), (middle, end), (theta, end)]
    for name, style, move, (tail, tip) in zip(_NAMES, _STYLES, moves, ends, strict=True):
        plot.arrow(tail, tip, style)
        shaft = svg.line([(-14, 0), (6, 0)], f"line thick {style}")
        sample = shaft + svg.symbol("head", (14, 0), 0, style)
        plot.line_legend.append(Entry(sample, f"{name}: {wording.point(move, 5)}"))
    plot.symbol("start", theta, f"θ = {wording.point(theta)}")
    if answer:
        plot.compare(end, answer)
    else:
        plot.symbol("right", end, f"θ′ = {wording.point(end, 5)}")
    return plot


def _number_line(
    name: str, theta: Point, moves: tuple[Point, ...], answer: Point, top: float
) -> Plot:
    """The arrows on rows of their own, above the points that they join."""
    corners = _corners(theta, moves, answer)
    start, middle, end = (corner[0] for corner in corners[:3])
    across = linear_axis(name, *padded((corner[0] for corner in corners), 0.15), most=6)
    plot = Plot(across, Axis("", -0.4, 3.8, ()), _LINE_HEIGHT, top)
    for at, highest, lowest in ((start, 3, 0), (middle, 3, 2), (end, 2, 0)):
        plot.line([(at, highest), (at, lowest)], "guide")
    rows = [(3, start, middle), (2, middle, end), (1, start, end)]
    for words, style, move, (row, tail, tip) in zip(_NAMES, _STYLES, moves, rows, strict=True):
        plot.arrow((tail, row), (tip, row), style)
        share = min(max(across.share((tail + tip) / 2), 0.28), 0.72)
        size = f"{'+' if move[0] > 0 else ''}{wording.number(move[0], 5)}"
        at = across.low + share * (across.high - across.low)
        plot.label((at, row), f"{words}: {size}", f"middle {style}", (0, -15))
    plot.symbol("start", (start, 0), f"{name} = {wording.number(start)}")
    if answer:
        plot.compare((end,), answer, lambda point: (point[0], 0))
    else:
        plot.symbol("right", (end, 0), f"{name}′ = {wording.number(end, 5)}")
    return plot
