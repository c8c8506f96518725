"""SVG elements, and the sheet that holds a figure's plots above its legend."""

import re
import textwrap
from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from typing import NamedTuple

WIDTH = 420
MARGIN = 10
LETTER_WIDTH = 7.2  # an estimate, since the reader's font is unknown
LINE_HEIGHT = 21
SAMPLE_WIDTH = 36

# A line's style is a colour and a dash in figure.css, and one of these at each step.
_STEP_SHAPES = (
    "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "M-2.7-2.7h5.4v5.4h-5.4z",
    "M0-4L3.7 2.7H-3.7z",
    "M0-4L4 0L0 4L-4 0z",
)
_SYMBOLS = {
    "start": "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0",
    "minimum": "M-6 0H6M0-6V6",
    "right": "M0-10L2.8-3.9 9.5-3.1 4.6 1.5 5.9 8.1 0 4.8-5.9 8.1-4.6 1.5-9.5-3.1-2.8-3.9z",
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


def sheet(plots: Sequence[str], bottom: float, *legends: Sequence[Entry]) -> str:
    """A whole image, with the legends one after another from ``bottom``."""
    entries = []
    for legend in filter(None, legends):
        drawn, bottom = _legend(legend, bottom)
        entries += drawn
    return _image([*plots, *entries], WIDTH, round(bottom + MARGIN))


def swatch(style: int) -> str:
    """An image of a line's style alone, for a legend that is part of a page."""
    sample = element("g", "", line_entry(style, "").sample, transform="translate(16 8)")
    return _image([sample], 32, 16)


def data_uri(image: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(image.encode()).decode()}"


def _image(parts: Sequence[str], width: int, height: int) -> str:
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
    paper = element("rect", "paper", width=width, height=height, rx=8)
    content = "".join([element("style", "", _STYLESHEET), *markers, paper, *parts])
    return element(
        "svg",
        "",
        content,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
    )


def _legend(legend: Sequence[Entry], top: float) -> tuple[list[str], float]:
    """The entries, flowing like words, and where they end."""
    drawn = []
    x, y = float(MARGIN), top + LINE_HEIGHT / 2
    room = int((WIDTH - MARGIN - SAMPLE_WIDTH) / LETTER_WIDTH)
    for sample, meaning in legend:
        letters = len(meaning) + meaning.lower().count("m")  # an m is twice as wide
        width = SAMPLE_WIDTH + LETTER_WIDTH * letters + 2 * MARGIN
        if x > MARGIN and x + width > WIDTH + MARGIN:
            x, y = MARGIN, y + LINE_HEIGHT
        drawn.append(element("g", "", sample, transform=f"translate({x + 16:.0f} {y:.0f})"))
        for index, words in enumerate(textwrap.wrap(meaning, room)):
            y += LINE_HEIGHT if index else 0
            drawn.append(text((x + SAMPLE_WIDTH, y), words))
        x += width
    return drawn, y + LINE_HEIGHT / 2


def _attribute(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:.1f}".removesuffix(".0")
