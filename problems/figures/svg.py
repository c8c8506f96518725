"""SVG elements, and the sheet that holds a figure's plots above its legend."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from typing import NamedTuple

WIDTH = 420
MARGIN = 10
LETTER_WIDTH = 6.9  # generous, since the reader's font is unknown
LINE_HEIGHT = 20
SAMPLE_WIDTH = 36

# A line's style is a colour and a dash in figure.css, and one of these at each step.
_STEP_SHAPES = (
    "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "M-2.7-2.7h5.4v5.4h-5.4z",
    "M0-4L3.7 2.7H-3.7z",
    "M0-4L4 0L0 4L-4 0z",
)
STYLES = len(_STEP_SHAPES)
_SYMBOLS = {
    "start": "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0",
    "minimum": "M-6 0H6M0-6V6",
    "right": "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
    "answer": "M-5-5L5 5M-5 5L5-5",
    "pointer": "M0 0L-13-6.5L-10 0L-13 6.5z",
    "head": "M0 0L-10-4.5V4.5z",
}
_STYLESHEET = re.sub(
    r"/\*.*?\*/|\n\s*", "", (files(__package__) / "figure.css").read_text("utf-8"), flags=re.S
)

Pixel = tuple[float, float]


class Entry(NamedTuple):
    """A legend's sample, drawn around the origin, and its meaning."""

    sample: str
    meaning: str


def element(name: str, style: str = "", content: str = "", **attributes: float | str) -> str:
    """``content`` is markup, and ``style`` the classes in figure.css."""
    pairs = {"class": style, **attributes}.items()
    written = "".join(f' {key}="{_attribute(value)}"' for key, value in pairs if value != "")
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def text(at: Pixel, words: str, style: str = "") -> str:
    return element("text", style, escape(words, quote=False), x=at[0], y=at[1])


def line(pixels: Iterable[Pixel], style: str) -> str:
    points = " ".join(f"{_attribute(x)},{_attribute(y)}" for x, y in pixels)
    return element("polyline", style, points=points)


def symbol(name: str, at: Pixel = (0, 0), degrees: float = 0, style: str = "") -> str:
    turn = f"rotate({degrees:.0f})" if degrees else ""
    place = f"translate({_attribute(at[0])} {_attribute(at[1])}){turn}"
    return element("path", f"{name} {style}".strip(), d=_SYMBOLS[name], transform=place)


def line_entry(style: int, meaning: str) -> Entry:
    return Entry(line([(-14, 0), (0, 0), (14, 0)], f"line s{style} dotted sample"), meaning)


def sheet(plots: Sequence[str], bottom: float, legend: Sequence[Entry] = ()) -> str:
    """A whole image, with the legend starting at ``bottom``."""
    entries, height = _legend(legend, bottom)
    markers = (
        element(
            "marker",
            f"s{style}",
            element("path", d=shape),
            id=f"step{style}",
            markerUnits="userSpaceOnUse",
        )
        for style, shape in enumerate(_STEP_SHAPES)
    )
    paper = element("rect", "paper", width=WIDTH, height=height, rx=8)
    content = "".join([element("style", "", _STYLESHEET), *markers, paper, *plots, *entries])
    return element(
        "svg",
        "",
        content,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {WIDTH} {height:.0f}",
        width=WIDTH,
        height=height,
    )


def _legend(legend: Sequence[Entry], top: float) -> tuple[list[str], int]:
    """The entries, flowing like words, and the height of the sheet with them."""
    drawn = []
    x, y = float(MARGIN), top + LINE_HEIGHT / 2
    room = int((WIDTH - MARGIN - SAMPLE_WIDTH) / LETTER_WIDTH)
    for sample, meaning in legend:
        width = SAMPLE_WIDTH + LETTER_WIDTH * len(meaning) + MARGIN
        if x > MARGIN and x + width > WIDTH:
            x, y = MARGIN, y + LINE_HEIGHT
        drawn.append(element("g", "", sample, transform=f"translate({x + 16:.0f} {y:.0f})"))
        for index, words in enumerate(textwrap.wrap(meaning, room)):
            y += LINE_HEIGHT if index else 0
            drawn.append(text((x + SAMPLE_WIDTH, y), words))
        x += width
    return drawn, round(y + LINE_HEIGHT / 2 + MARGIN / 2 if legend else top)


def _attribute(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:.1f}".removesuffix(".0")
