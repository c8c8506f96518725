"""The loss from above with paths on it or, for a loss of one weight, from the side."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from string import ascii_uppercase

from problems.figures import svg, wording
from problems.figures.plot import LEFT, RIGHT, Plot, linear_axis, padded
from problems.figures.specs import Race, Track
from problems.figures.svg import Pixel
from problems.paths import Loss, Point

HEIGHT = 280
_RINGS = 9
# A path or an answer is kept in view up to this many times the start's distance from the minimum.
_FOLLOWED = 2.5


def draw(race: Race, answer: Point = ()) -> str:
    tracks = race.tracks()
    right = race.right or (tracks[0].points[-1] if tracks else ())
    answered = bool(right) and len(answer) == len(right)
    compared = [right, answer] if answered else []
    plot = _view(race, [*(point for track in tracks for point in track.points), *compared])
    add_paths(plot, race.loss, race.start, tracks)
    if race.letters:
        _add_letters(plot, [[project(race.loss, at) for at in track.points] for track in tracks])
    if answered:
        plot.compare(right, answer, partial(project, race.loss))
    return plot.sheet()


def plane(loss: Loss) -> list[int]:
    """The weights on show. Of three, those that are coupled, or the shallowest and steepest."""
    ranked = sorted(range(len(loss.a)), key=loss.a.__getitem__)
    return [0, 1] if loss.cross else sorted({ranked[0], ranked[-1]})


def project(loss: Loss, point: Point) -> Point:
    if len(point) == 1:
        return (point[0], loss.value(point))
    return tuple(point[index] for index in plane(loss))


def centred_view(loss: Loss, reach: float) -> Plot:
    """A view of all that is within ``reach`` of the minimum, which no path can move."""
    corners = [tuple(w + side * reach for w in loss.minimum()) for side in (-1, 1)]
    return _frame(loss, [*corners, loss.minimum()])


def add_paths(plot: Plot, loss: Loss, start: Point, tracks: Sequence[Track]) -> None:
    (_add_parabola if len(loss.a) == 1 else _add_rings)(plot, loss)
    for style, label, points in tracks:
        path = [project(loss, point) for point in points]
        plot.steps(path, style, label if plot.holds(path[-1]) else f"{label} (leaves the plot)")
    if start:
        plot.symbol("start", project(loss, start), "Start")
    plot.symbol("minimum", project(loss, loss.minimum()), "Minimum")


def _view(race: Race, points: Sequence[Point]) -> Plot:
    minimum = race.loss.minimum()
    start = race.start or minimum
    distance = math.dist(start, minimum)
    if not distance:
        return centred_view(race.loss, 4)
    # Enough of the far side to show that the contours close.
    share = 1 if len(start) == 1 else 0.3
    beyond = tuple(low - share * (w - low) for w, low in zip(start, minimum, strict=True))
    near = [point for point in points if math.dist(point, minimum) <= _FOLLOWED * distance]
    return _frame(race.loss, [start, minimum, beyond, *near])


def _frame(loss: Loss, points: Sequence[Point]) -> Plot:
    seen = [project(loss, point) for point in points]
    if len(loss.a) > 1:
        names = wording.subscripted("w", len(loss.a))
        return Plot.around(seen, [names[index] for index in plane(loss)], HEIGHT)
    ws, losses = zip(*seen, strict=True)
    return Plot(linear_axis("w", *padded(ws)), linear_axis("Loss", *padded(losses)), HEIGHT)


def _add_parabola(plot: Plot, loss: Loss) -> None:
    ws = (plot.x.low + (plot.x.high - plot.x.low) * index / 60 for index in range(61))
    plot.line([project(loss, (w,)) for w in ws], "bowl")


def _add_rings(plot: Plot, loss: Loss) -> None:
    """A quadratic's contours are ellipses about its minimum, longest where it curves least."""
    flat = Loss(tuple(loss.a[index] for index in plane(loss)), loss.cross)
    shallow, steep = flat.curvatures()
    steep_angle = math.atan2(flat.cross, flat.a[0] - flat.a[1]) / 2
    x, y = plot.pixel(project(loss, loss.minimum()))
    highest = max(
        flat.value((across - x, y - down))
        for across in (LEFT, RIGHT)
        for down in (plot.top, plot.bottom)
    )
    # The rings crowd towards the minimum, so that some close even in a long ravine.
    radii = [math.sqrt(2 * highest / steep) * (ring / _RINGS) ** 1.5 for ring in range(1, _RINGS)]
    stretch = min(math.sqrt(steep / shallow), 300)  # past this, they look like straight lines
    rings = "".join(svg.element("ellipse", rx=radius, ry=radius * stretch) for radius in radii)
    place = f"translate({x:.1f} {y:.1f})rotate({-math.degrees(steep_angle):.1f})"
    plot.marks.append(svg.element("g", "", rings, transform=place))


def _add_letters(plot: Plot, paths: Sequence[Sequence[Point]]) -> None:
    """Tag each path where it is farthest from the others, on the side with most room."""
    spots = [_spots(plot, path) for path in paths]
    taken = [spot for own in spots for spot in own]
    for style, own in enumerate(spots):
        others = [spot for rival in spots if rival is not own for spot in rival] or own[:1]
        x, y = anchor = _loneliest(own, others)
        turns = (index * math.pi / 6 for index in range(12))
        around = [(x + 28 * math.cos(turn), y + 28 * math.sin(turn)) for turn in turns]
        badge = _loneliest([spot for spot in around if plot.shows(spot, 11)] or [anchor], taken)
        taken.append(badge)
        marks = [
            svg.line([anchor, badge], "leader"),
            svg.element("circle", "badge", cx=badge[0], cy=badge[1], r=10),
            svg.text(badge, ascii_uppercase[style], "middle bold"),
        ]
        plot.marks.append(svg.element("g", f"s{style}", "".join(marks)))


def _spots(plot: Plot, path: Sequence[Point]) -> list[Pixel]:
    """Visible places along a path, about a letter's width apart."""
    spots = [plot.pixel(path[0])]
    for (x, y), (next_x, next_y) in pairwise(map(plot.pixel, path)):
        for share in (0.25, 0.5, 0.75, 1):
            spot = (x + share * (next_x - x), y + share * (next_y - y))
            if plot.shows(spot) and math.dist(spot, spots[-1]) > 8:
                spots.append(spot)
    return spots


def _loneliest(spots: Sequence[Pixel], others: Sequence[Pixel]) -> Pixel:
    return max(spots, key=lambda spot: min(math.dist(spot, other) for other in others))
