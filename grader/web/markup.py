"""Markdown with ``$…$`` maths as HTML, safe whoever wrote it."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from flask import Flask
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from grader.classroom import wording
from grader.exchange.markdown import item_markdown
from grader.web.mathml import spell_out, typeset

Render = Callable[[str], str]

SHAPES_KEPT = 2048
LONGEST_KEPT = 2000
# Not a digit whose value matters to the layout: in a bare script or an entity.
NUMBER = re.compile(r"(?<![\w^#.])([0-9]++(?:\.[0-9]++)?+)(?!\.[0-9])")
STAND_IN = re.compile(r"8191\.([0-9]{3})73")
PUNCTUATION = tuple(".,:;?")
NUMBERED_LIST = re.compile(r"^[ \t>*+-]*+[0-9]+[.)](?!\S)", re.MULTILINE)


def by_shape(render: Render) -> Render:
    """Cache ``render`` on a text with its numbers taken out, since each student's are new."""

    def cached(text: str) -> str:
        if len(text) > LONGEST_KEPT or NUMBERED_LIST.search(text):
            return render(text)
        pieces = NUMBER.split(text)
        template = shape_template(render, tuple(pieces[::2]))
        return render(text) if template is None else template.format(*pieces[1::2])

    return cached


@lru_cache(maxsize=SHAPES_KEPT)
def shape_template(render: Render, shape: tuple[str, ...]) -> str | None:
    """Renders the text between the numbers around stand-ins, which then become format fields."""
    numbered = "".join(f"{text}8191.{place:03}73" for place, text in enumerate(shape[:-1]))
    rendered = render(numbered + shape[-1]).replace("{", "{{").replace("}", "}}")
    places = sorted(map(int, STAND_IN.findall(rendered)))
    if places != list(range(len(shape) - 1)):
        return None  # a number was not passed through whole, as in \frac 12
    return STAND_IN.sub(r"{\1}", rendered)


_inline_math = by_shape(typeset)
_display_math = by_shape(partial(typeset, display=True))


def _inline_with_punctuation(_: object, tokens: list[Token], at: int, *__: object) -> str:
    """A comma or stop after a formula moves inside it, or it could start the next line."""
    html = _inline_math(tokens[at].content.strip())
    following = tokens[at + 1] if at + 1 < len(tokens) else None
    if following and following.type == "text" and following.content.startswith(PUNCTUATION):
        before, end, after = html.rpartition("</math>")
        if end:
            mark, following.content = following.content[0], following.content[1:]
            return f'{before}<mtext class="punctuation">{mark}</mtext>{end}{after}'
    return html


def _parser() -> MarkdownIt:
    parser = item_markdown()

    def rule(name: str, render: Render, wrapper: str = "{}") -> None:
        parser.add_render_rule(
            name, lambda _, tokens, at, *__: wrapper.format(render(tokens[at].content.strip()))
        )

    parser.add_render_rule("math_inline", _inline_with_punctuation)
    rule("math_inline_double", _display_math, '<span class="math-block">{}</span>')
    rule("math_block", _display_math, '<div class="math-block">{}</div>\n')
    # A column's alignment would be a style attribute, which the content security policy forbids.
    rule("th_open", str, "<th>")
    rule("td_open", str, "<td>")
    return parser


_markdown = _parser()
_blocks = by_shape(_markdown.render)
_line = by_shape(_markdown.renderInline)


@by_shape
def spoken(text: str) -> str:
    """One line as plain text, for an ``aria-label``."""
    tokens = _markdown.parseInline(text)[0].children or []
    return "".join(
        spell_out(token.content) if token.type.startswith("math") else token.content
        for token in tokens
    )


def markdown(text: str) -> Markup:
    """Paragraphs, lists and tables."""
    return Markup(_blocks(text))


def markdown_line(text: str) -> Markup:
    """One line, with no paragraph around it."""
    return Markup(_line(text))


def latex(text: str) -> Markup:
    """A formula that has no dollar signs around it."""
    return Markup(_inline_math(text))


def init_app(app: Flask) -> None:
    app.jinja_env.filters.update(
        markdown=markdown, markdown_line=markdown_line, latex=latex, spoken=spoken
    )
    # For a macro that every item's page calls many times, with a few different arguments.
    app.jinja_env.globals["memoized"] = lru_cache(maxsize=512)
    for phrase in (
        wording.points,
        wording.worth,
        wording.percent,
        wording.plural,
        wording.duration,
    ):
        app.add_template_filter(phrase)
