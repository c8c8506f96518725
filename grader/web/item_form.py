"""An item as a form: what its template needs, and the answers that come back."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from types import SimpleNamespace
from typing import Any, Protocol

from flask import Flask, url_for
from werkzeug.datastructures import MultiDict

from grader.marking import Unreadable, join_entries, read, split_entries
from grader.marking.display import as_decimal
from grader.marking.marked import CORRECT, INCORRECT
from grader.web.readings import reading_html, shape_of
from problems import catalogue
from problems.figures.rendering import render
from problems.figures.specs import lab_query
from problems.figures.svg import data_uri
from problems.item import Figure, Item, Mistake, Part
from problems.notation import number_latex, vector_latex
from problems.precision import precision_sentence
from problems.tolerance import exact


class Feedback(Protocol):
    """A verdict on an answer, from the marker or from the classroom."""

    @property
    def verdict(self) -> str: ...
    @property
    def message(self) -> str: ...
    @property
    def mistake(self) -> str | None: ...
    @property
    def follow_through(self) -> bool: ...


@dataclass(frozen=True)
class PartState:
    """Where a student stands on one part."""

    typed: str = ""
    feedback: Feedback | None = None
    tries_left: int | None = None  # None if they are not counted
    locked: bool = False
    note: str = ""  # plain text, shown under the answer
    override: str = ""  # the mark that a teacher gave, with their reason


States = Mapping[str, PartState]
UNTOUCHED = PartState()


def answers_from(form: MultiDict[str, str]) -> dict[str, str]:
    """The text typed for each part that the form has open, blank ones included.

    A field is named for its control and its part, so reading a form does not need its item.
    """
    answers = {}
    for name, values in form.lists():
        control, _, part_id = name.partition(".")
        if control == "answer":
            answers[part_id] = values[0].replace("\r\n", "\n")
        elif control == "entry":
            answers[part_id] = join_entries(values)
        elif control == "choice":
            answers[part_id] = ",".join(filter(None, values))
    return answers


def filled(answers: Mapping[str, str]) -> dict[str, str]:
    """What to submit: a part that is left blank is not yet answered, rather than unreadable."""
    return {part_id: typed for part_id, typed in answers.items() if typed.strip()}


@dataclass(frozen=True)
class StepTable:
    """Parts to fill in as a table: each row's heading, and its part in each column."""

    columns: list[str]
    rows: dict[str, dict[str, Part]]


def sections(item: Item) -> list[Part | StepTable]:
    """The parts in order, with each run of table cells gathered into its table."""
    found: list[Part | StepTable] = []
    for tabular, run in groupby(item.parts, key=lambda part: part.cell is not None):
        parts = list(run)
        found.extend([_table(parts)] if tabular else parts)
    return found


def _table(parts: list[Part]) -> StepTable:
    table = StepTable([], {})
    for part in parts:
        row, column = part.cell or ("", "")
        table.rows.setdefault(row, {})[column] = part
        if column not in table.columns:
            table.columns.append(column)
    return table


def precision(item: Item) -> tuple[str, dict[str, str]]:
    """The sentence that most parts share, to be said once, and each other part's own."""
    sentences = {part.id: precision_sentence(part, item.tolerance) for part in item.parts}
    said = [sentence for sentence in sentences.values() if sentence]
    shared = max(said, key=said.count, default="")
    if said.count(shared) < 2:
        shared = ""
    return shared, {id: text for id, text in sentences.items() if text != shared}


def without_key(part: Part) -> Part:
    """All that a part's controls may depend on. It is the same for most students."""
    return Part(
        id=part.id,
        kind=part.kind,
        form=part.form,
        question=part.question,
        label=part.label,
        value=("1",) * len(part.value) if part.kind in ("number", "vector") else (),
        choices=part.choices,
        variables=part.variables,
        cell=part.cell,
    )


def boxes(part: Part, typed: str) -> list[str]:
    return split_entries(typed, len(part.value)) if part.kind == "vector" else [typed]


def figure_source(figure: Figure, item: Item, states: States) -> str:
    """The drawing itself, so that no address need carry its spec or guard its release."""
    return data_uri(render(figure, _plotted(item.part(figure.answer_part or ""), states)))


def _plotted(part: Part | None, states: States) -> tuple[float, ...] | None:
    if part is None or part.id not in states or part.kind not in ("number", "vector"):
        return None
    try:
        return read(part, states[part.id].typed).floats
    except Unreadable:
        return None


def explanation(feedback: Feedback) -> str:
    """What a verdict's message adds to the verdict itself."""
    if feedback.verdict == "saved":
        return ""
    return feedback.message.removeprefix(CORRECT).removeprefix(INCORRECT).strip()


def mistaken_answer(part: Part, mistake: Mistake) -> str:
    """The answer that a mistake leads to, in Markdown."""
    if part.choices:
        return " ".join(choice.text for choice in part.choices if choice.id in mistake.value)
    if part.kind == "expression":
        return f"${read(part, mistake.typed).latex}$"
    entries = [number_latex(as_decimal(exact(entry))[0]) for entry in mistake.value]
    return f"${vector_latex(entries)}$"


def lesson_url(item: Item) -> str | None:
    """A teacher's own question has no lesson."""
    family = catalogue.families().get(item.family)
    if family is None or family.topic not in catalogue.TOPICS:
        return None
    return url_for("lessons.show", topic=family.topic)


def lab_url(item: Item) -> str | None:
    query: dict[str, Any] | None = lab_query(item)
    return url_for("lab.show", **query) if query else None


def init_app(app: Flask) -> None:
    helpers = (
        *(
            sections,
            precision,
            without_key,
            boxes,
            shape_of,
            reading_html,
            explanation,
            mistaken_answer,
        ),
        *(figure_source, lesson_url, lab_url),
    )
    app.jinja_env.globals["item_form"] = SimpleNamespace(
        UNTOUCHED=UNTOUCHED, **{helper.__name__: helper for helper in helpers}
    )
