"""A frozen figure as an SVG image."""

from collections.abc import Sequence
from functools import lru_cache

import msgspec

from problems.figures import arrows, by_step, contours, specs
from problems.item import Figure
from problems.paths import Point


def render(figure: Figure, answer: Sequence[float] | None = None) -> str:
    """A standalone image. ``answer`` is the student's value for the figure's `answer_part`."""
    return _render(figure.kind, msgspec.json.encode(figure.spec), tuple(answer or ()))


@lru_cache(maxsize=32)
def _render(kind: str, spec: bytes, answer: Point) -> str:
    decode = msgspec.json.decode
    match kind:
        case "contours":
            return contours.draw(decode(spec, type=specs.Race), answer)
        case "arrows":
            return arrows.draw(decode(spec, type=specs.Arrows), answer)
        case "axes":
            return by_step.draw_axes(decode(spec, type=specs.Race))
        case "warm-up":
            return by_step.draw_warm_up(decode(spec, type=specs.WarmUp))
        case "series":
            return by_step.draw_series(decode(spec, type=specs.Series))
    raise ValueError(f"There is no figure of kind {kind!r}.")
