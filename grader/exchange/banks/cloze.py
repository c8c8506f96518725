"""An item's parts as the embedded answer fields of a Moodle cloze question."""

from collections.abc import Iterable
from math import lcm

from grader.exchange.banks import markup, windows
from problems.item import Item, Part
from problems.precision import EXACT_FORMS, precision_sentence
from problems.tolerance import Tolerance

HOW_TO_TYPE = "Type each number as a decimal, such as 0.25 or 2.5e-3, and not as a fraction."


def parts(item: Item) -> str:
    """Parts are worth the same. A weight is a whole number, which a vector's entries share."""
    weight = lcm(*map(_boxes, item.parts))
    paragraphs = [f"<p>{HOW_TO_TYPE}</p>"] if any(not p.choices for p in item.parts) else []
    return "\n".join([*paragraphs, *(_part(part, item.tolerance, weight) for part in item.parts)])


def unticked_feedback(item: Item) -> str:
    """Moodle has feedback only for what was ticked, so the rest goes with the solution."""
    return "".join(
        f"<p>If you did not tick “{markup.line(choice.text)}”: {markup.plain(mistake.message)}</p>"
        for part in item.parts
        for choice in part.choices
        for mistake in part.mistakes
        if part.kind == "select" and choice.id in part.value and choice.id in mistake.value
    )


def _boxes(part: Part) -> int:
    return 1 if part.choices else len(part.value)


def _part(part: Part, tolerance: Tolerance, weight: int) -> str:
    question = markup.line(", ".join(part.cell) + "." if part.cell else part.question)
    if part.choices:
        return f"<p>{question}</p>\n<div>{_choices(part, weight)}</div>"
    precision = precision_sentence(part, tolerance).removesuffix(EXACT_FORMS)
    boxes = ", ".join(_numbers(part, tolerance, weight // _boxes(part)))
    label = f"{markup.maths(f'{part.label} =')} " if part.label else ""
    answer = f"( {boxes} )" if part.kind == "vector" else boxes
    unit = " %" if part.form == "percent" else ""
    return f"<p>{question} <small>{precision}</small></p>\n<p>{label}{answer}{unit}</p>"


def _numbers(part: Part, tolerance: Tolerance, weight: int) -> Iterable[str]:
    """The key comes first, so no mistake's window can take a right answer."""
    for entry, right in enumerate(windows.accepted(part, tolerance)):
        wrong = [
            f"%0%{window}{_feedback(messages)}"
            for window, messages in windows.mistaken(part, tolerance, entry)
        ]
        yield _field(weight, "NUMERICAL", [f"={right}", *wrong])


def _choices(part: Part, weight: int) -> str:
    """As a list, since a drop-down menu cannot show maths. A wrong tick cancels every right one."""
    kind, wrong = ("MULTIRESPONSE", "%-100%") if part.kind == "select" else ("MULTICHOICE_V", "%0%")
    answers = []
    for choice in part.choices:
        text = _escaped(markup.line(choice.text))
        messages = [mistake.message for mistake in part.mistakes if choice.id in mistake.value]
        answers.append(
            f"={text}" if choice.id in part.value else wrong + text + _feedback(messages)
        )
    return _field(weight, kind, answers)


def _field(weight: int, kind: str, answers: list[str]) -> str:
    return f"{{{weight}:{kind}:{'~'.join(answers)}}}"


def _feedback(messages: list[str]) -> str:
    text = "<br>Or: ".join(map(markup.plain, dict.fromkeys(messages)))
    return text and f"#{_escaped(text)}"


def _escaped(html: str) -> str:
    """Inside a field Moodle decodes entities once, and then drops the backslash before } and #."""
    html = html.replace("~", "&#126;")
    if html.endswith("\\"):  # which would escape the delimiter after it
        html = f"{html[:-1]}&#92;"
    return html.replace("&", "&amp;").replace("#", r"\#").replace("}", r"\}")
