"""The elements of a Moodle XML file."""

import html
import re
from base64 import b64encode
from collections.abc import Sequence

from grader.exchange.banks import cloze, markup
from problems.figures.rendering import render
from problems.item import Figure, Item

OPENING = '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
CLOSING = "</quiz>\n"

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def category(path: Sequence[str], notes: Sequence[str]) -> str:
    """The questions that follow go into it. Its description holds the notes."""
    # A slash in a name is doubled, and kept apart from those between names.
    names = (re.sub("^(?=/)|(?<=/)$", " ", name).replace("/", "//") for name in path)
    joined = "/".join(["$course$", "top", *names])
    description = "".join(f"<p>{markup.plain(note)}</p>" for note in notes)
    return _question(
        "category", f"<category>{_text(joined)}</category>", _rich("info", description)
    )


def question(name: str, item: Item) -> str:
    """Of an item that `posing` has prepared."""
    named = f"<name>{_text(name)}</name>"
    prompt = markup.blocks(item.prompt) + _images(item.figures)
    if item.parts[0].kind == "written":
        model_answer = markup.blocks("\n\n".join(item.solution))
        return _question(
            "essay",
            named,
            _rich("questiontext", prompt),
            _rich("generalfeedback", model_answer),
            _rich("graderinfo", model_answer),
        )
    lines = "".join(f"<li>{markup.line(line)}</li>" for line in item.solution)
    solution = f"<ol>{lines}</ol>{cloze.unticked_feedback(item)}{_images(item.solution_figures)}"
    return _question(
        "cloze",
        named,
        _rich("questiontext", f"{prompt}\n{cloze.parts(item)}", item.figures),
        _rich("generalfeedback", solution, item.solution_figures),
    )


def _question(kind: str, *elements: str) -> str:
    return "\n".join([f'<question type="{kind}">', *elements, "</question>\n"])


def _rich(tag: str, content: str, figures: Sequence[Figure] = ()) -> str:
    files = "".join(
        f'<file name="figure-{number}.svg" path="/" encoding="base64">'
        f"{b64encode(render(figure).encode()).decode()}</file>"
        for number, figure in enumerate(figures, start=1)
    )
    return f'<{tag} format="html">{_text(content)}{files}</{tag}>'


def _images(figures: Sequence[Figure]) -> str:
    return "".join(
        f'<p><img src="@@PLUGINFILE@@/figure-{number}.svg" class="img-fluid" '
        f'alt="{html.escape(figure.alt).replace("{", "&#123;")}"></p>'
        for number, figure in enumerate(figures, start=1)
    )


def _text(content: str) -> str:
    content = _NOT_IN_XML.sub("\ufffd", content).replace("]]>", "]]]]><![CDATA[>")
    return f"<text><![CDATA[{content}]]></text>"
