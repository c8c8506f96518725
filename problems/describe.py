"""Items as the JSON that outside scripts read."""

from typing import Any

from problems.item import Item, Mistake, Part, Value
from problems.precision import precision_sentence
from problems.tolerance import Tolerance, exact


def describe_item(item: Item) -> dict[str, Any]:
    """Everything about an item, keys included."""
    return {
        "family": item.family,
        "title": item.title,
        "params": item.params,
        "prompt": item.prompt,
        "parts": [describe_part(part, item.tolerance, key=True) for part in item.parts],
        "solution": list(item.solution),
        "hints": list(item.hints),
        "hidden_mistakes": list(item.hidden_mistakes),
    }


def describe_part(part: Part, tolerance: Tolerance, *, key: bool) -> dict[str, Any]:
    """A part as its student may see it, or, with ``key``, with its answer and mistakes too."""
    described: dict[str, Any] = {
        "id": part.id,
        "kind": part.kind,
        "question": part.question,
        "label": part.label,
        "precision": precision_sentence(part, tolerance),
    }
    if part.kind == "vector":
        described["size"] = len(part.value)
    if part.form != "plain":
        described["form"] = part.form
    if part.choices:
        described["choices"] = [{"id": choice.id, "text": choice.text} for choice in part.choices]
    if part.variables:
        described["variables"] = {each.name: [each.low, each.high] for each in part.variables}
    return described | _answer(part, tolerance) if key else described


def _answer(part: Part, tolerance: Tolerance) -> dict[str, Any]:
    answer: dict[str, Any] = {
        "key": part.key,
        "value": _shaped(part, part.value) if part.value else part.key,
        "margin": None,
        "mistakes": [_mistake(part, mistake) for mistake in part.mistakes],
    }
    if part.kind in ("number", "vector"):
        margins = part.margins(tolerance, tuple(map(exact, part.value)))
        answer["margin"] = list(map(float, margins)) if part.kind == "vector" else float(margins[0])
    if part.bounds:
        answer["margin"] *= 1 if all(part.closed) else 1 - 1e-9  # an open end is not accepted
        answer["bounds"] = [float(exact(bound)) for bound in part.bounds]
    return answer


def _mistake(part: Part, mistake: Mistake) -> dict[str, Any]:
    return {
        "id": mistake.id,
        "value": mistake.typed or _shaped(part, mistake.value),
        "summary": mistake.summary,
        "message": mistake.message,
    }


def _shaped(part: Part, value: Value) -> float | list[float] | str:
    if part.kind == "number":
        return float(exact(value[0]))
    if part.kind == "vector":
        return [float(exact(entry)) for entry in value]
    return ",".join(value)
