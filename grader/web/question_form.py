"""A question as the editor's form. Until it is saved, the form is the only copy."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from pydantic import ValidationError
from werkzeug.datastructures import MultiDict

from grader.classroom.questions.definition import (
    MOST,
    OwnQuestion,
    QuestionMistake,
    QuestionOption,
    QuestionPart,
    QuestionVariable,
)
from grader.web.typed_form import TypedForm

Draft = dict[str, Any]  # a question or one of its rows, with the text as it was typed

ROWS = {
    "variables": QuestionVariable,
    "parts": QuestionPart,
    "mistakes": QuestionMistake,
    "options": QuestionOption,
}
NEW_PARTS: dict[str, Draft] = {
    "number": {"kind": "number"},
    "choice": {"kind": "choice", "options": [{}, {}, {}]},
}
BLANK: Draft = {"variables": [{}, {}], "parts": [NEW_PARTS["number"]]}


class QuestionForm(TypedForm):
    """A field is named by its path, such as `parts.0.mistakes.1.formula`."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(MultiDict(_flattened(draft)))
        self.focus = ""  # the field that the last button leads to

    @classmethod
    def posted(cls, values: MultiDict[str, str]) -> "QuestionForm":
        return cls(_nested(values, OwnQuestion, ""))

    @property
    def draft(self) -> Draft:
        return _nested(self.values, OwnQuestion, "")

    def rows(self, path: str) -> list[str]:
        return _rows(self.values, path)

    def has_room(self, path: str) -> bool:
        return len(self.rows(path)) < MOST[path.rpartition(".")[2]]

    def act(self, action: str, path: str) -> None:
        """Add a row to the list at `path`, or delete or raise the row there."""
        draft = self.draft
        lists = dict(_lists(draft, ""))
        parent, _, index = path.rpartition(".")
        if action == "add" and path in NEW_PARTS and self.has_room("parts"):
            lists["parts"].append(NEW_PARTS[path])
            self.focus = f"parts.{len(lists['parts']) - 1}"
        elif action == "add" and path in lists and self.has_room(path):
            lists[path].append({})
            self.focus = f"{path}.{len(lists[path]) - 1}"
        elif action in ("delete", "raise") and parent in lists and path in self.rows(parent):
            row = lists[parent].pop(int(index))
            self.focus = parent
            if action == "raise":
                lists[parent].insert(place := max(int(index) - 1, 0), row)
                self.focus = f"{parent}.{place}"
        self.values = MultiDict(_flattened(draft))

    def question(self) -> OwnQuestion | None:
        """None if a field is too long or of the wrong shape, which `errors` then names."""
        draft = self.draft
        try:
            return OwnQuestion.model_validate(
                draft | {"conditions": self["conditions"].splitlines()}
            )
        except ValidationError as error:
            for fault in error.errors():
                limit = fault.get("ctx", {}).get("max_length")
                unit = "lines" if fault["type"] == "too_long" else "characters"
                message = f"Keep this to {limit:,} {unit}." if limit else f"{fault['msg']}."
                self.blame(".".join(map(str, fault["loc"])), message)
            return None

    def blame(self, path: str, message: str) -> None:
        """The conditions share one field, a line each."""
        field, _, line = path.partition(".")
        if field == "conditions" and line:
            path, message = field, f"Line {int(line) + 1}: {message}"
        self.errors.setdefault(path, message)


def draft_of(question: OwnQuestion) -> Draft:
    return question.model_dump() | {"conditions": "\n".join(question.conditions)}


def _flattened(draft: Draft, at: str = "") -> Iterator[tuple[str, str]]:
    for name, value in draft.items():
        if name in ROWS:
            for index, row in enumerate(value):
                yield f"{at}{name}.{index}", "row"
                yield from _flattened(row, f"{at}{name}.{index}.")
        elif value:
            yield at + name, "on" if value is True else value


def _nested(values: MultiDict[str, str], model: Any, at: str) -> Draft:
    draft: Draft = {}
    for name, field in model.model_fields.items():
        if name in ROWS:
            rows = _rows(values, at + name)
            draft[name] = [_nested(values, ROWS[name], f"{row}.") for row in rows]
        elif (text := values.get(at + name, "")) or field.is_required():
            draft[name] = text
    return draft


def _rows(values: MultiDict[str, str], path: str) -> list[str]:
    """A row is marked by a hidden field of its own name, so that a blank one is kept."""
    possible = (f"{path}.{index}" for index in range(MOST[path.rpartition(".")[2]]))
    return list(takewhile(values.__contains__, possible))


def _lists(draft: Draft, at: str) -> Iterator[tuple[str, list[Draft]]]:
    for name in ROWS.keys() & draft.keys():
        yield at + name, draft[name]
        for index, row in enumerate(draft[name]):
            yield from _lists(row, f"{at}{name}.{index}.")
