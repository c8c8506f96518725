"""The Markdown that items are written in, for whatever turns it into HTML."""

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin


def item_markdown() -> MarkdownIt:
    """A new parser, with tables and ``$…$`` maths but no raw HTML or images."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    return parser.use(dollarmath_plugin, allow_labels=False, allow_space=False, double_inline=True)
