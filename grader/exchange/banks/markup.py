"""An item's text as HTML for Moodle, whose MathJax filter typesets the maths."""

import html
import re

from markdown_it import MarkdownIt

from grader.exchange.markdown import item_markdown

_BETWEEN_TAGS = re.compile(r"[^<>]+")
_LIKE_A_FIELD = re.compile(r"\{(?=[0-9]*+:|#)")
_BRACE = "&#123;"


def blocks(markdown: str) -> str:
    return _inert(_parser.render(markdown).strip())


def line(markdown: str) -> str:
    return _inert(_parser.renderInline(markdown))


def plain(text: str) -> str:
    return _inert(html.escape(text, quote=False))


def maths(latex: str) -> str:
    return plain(rf"\({latex}\)")


def _inert(markup: str) -> str:
    """No brace may open a field, nor stay open across a tag, which the filter would then escape."""

    def run(text: re.Match[str]) -> str:
        closed, brace, rest = text[0].rpartition("}")
        return _LIKE_A_FIELD.sub(_BRACE, closed) + brace + rest.replace("{", _BRACE)

    return _BETWEEN_TAGS.sub(run, markup)


def _with_delimiters() -> MarkdownIt:
    parser = item_markdown()

    def rule(name: str, wrapper: str) -> None:
        parser.add_render_rule(
            name,
            lambda _, tokens, at, *__: wrapper.format(
                html.escape(tokens[at].content.strip(), quote=False)
            ),
        )

    rule("math_inline", r"\({}\)")
    rule("math_inline_double", r"\[{}\]")
    rule("math_block", "<p>\\[{}\\]</p>\n")
    return parser


_parser = _with_delimiters()
