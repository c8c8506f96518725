"""What a teacher writes. Only its shape is checked here, so a draft can have blanks."""

import re
from collections.abc import Sequence
from itertools import count
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, Field, StringConstraints

from grader.classroom.errors import Invalid
from grader.classroom.fields import Input, storable
from grader.classroom.people.spelling import folded
from grader.marking.syntax.greek import NAMES
from grader.marking.syntax.limits import MAX_LENGTH

MOST = {"variables": 12, "conditions": 8, "parts": 8, "mistakes": 6, "options": 8}
MAX_BYTES = 20_000
CHOSE = "chose “"  # starts the summary of a wrong option, which quotes it

RowT = TypeVar("RowT", bound=Input)

_SPELT_OUT = str.maketrans(NAMES | dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True)))


def _on_one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())


Short = Annotated[str, StringConstraints(max_length=200), AfterValidator(_on_one_line)]
Text = Annotated[str, StringConstraints(max_length=MAX_LENGTH), AfterValidator(_on_one_line)]
Paragraphs = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=4000),
    AfterValidator(lambda text: storable(text).replace("\r\n", "\n")),
]
Name = Annotated[Short, AfterValidator(lambda name: name.translate(_SPELT_OUT).removeprefix("\\"))]
Latex = Annotated[
    str,
    StringConstraints(max_length=60),
    AfterValidator(lambda latex: _on_one_line(latex.replace("$", ""))),
]
MistakeId = Annotated[str, StringConstraints(pattern=r"^[a-z0-9-]{0,60}$")]

_SYMBOL = "LaTeX for it, if the name will not do."
_ID = "Given on saving. Keep it when editing, since reports and follow-ups count by it."


class QuestionVariable(Input):
    name: Name = ""
    values: Text = Field("", description="Such as `1 to 9`, `0.1 to 0.5 by 0.05` or `0.9, 0.99`.")
    symbol: Latex = Field("", description=_SYMBOL)


class QuestionMistake(Input):
    id: MistakeId = Field("", description=_ID)
    formula: Text = ""
    summary: Short = Field("", description="Completes “You would get this if you …”.")
    advice: Text = ""


class QuestionOption(Input):
    id: MistakeId = Field("", description=_ID)
    text: Text = ""
    right: bool = False
    when: Text = Field("", description="A condition. The option is right only when it holds.")
    feedback: Text = ""


class QuestionPart(Input):
    kind: Literal["number", "step", "choice", "select"] = Field(
        "number", description="A `step` is a number that is asked only with intermediate steps."
    )
    name: Name = Field("", description="The part's id, by which later formulas use its value.")
    question: Text = ""
    formula: Text = ""
    symbol: Latex = Field("", description=_SYMBOL)
    mistakes: list[QuestionMistake] = Field([], max_length=MOST["mistakes"])
    options: list[QuestionOption] = Field([], max_length=MOST["options"])
    keep_order: bool = Field(False, description="Do not shuffle the options.")

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "step")


class OwnQuestion(Input):
    title: Short
    prompt: Paragraphs = Field(description="Markdown and LaTeX. `{{eta}}` shows a drawn value.")
    variables: list[QuestionVariable] = Field([], max_length=MOST["variables"])
    conditions: list[Text] = Field(
        [], max_length=MOST["conditions"], description="That every draw meets, such as `a < b`."
    )
    parts: list[QuestionPart] = Field(max_length=MOST["parts"])
    explanation: Text = Field("", description="Ends the worked solution.")

    @property
    def stored(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


class Faulty(Invalid):
    """Each fault is under its field's path, such as `parts.0.formula`, or under "" for none."""

    def __init__(self, faults: dict[str, str]) -> None:
        named = [f"{path}: {fault}" if path else fault for path, fault in faults.items()]
        super().__init__(" ".join(named[:3]))
        self.faults = faults


def is_blank(row: Input) -> bool:
    """A row of the editor that was added and never filled in."""
    values = (value for field, value in row if field not in ("id", "kind"))
    return all(all(map(is_blank, each)) if isinstance(each, list) else not each for each in values)


def filled_rows(path: str, rows: Sequence[RowT]) -> list[tuple[str, RowT]]:
    """Each with its own path."""
    return [(f"{path}.{index}", row) for index, row in enumerate(rows) if not is_blank(row)]


def tidied(question: OwnQuestion) -> OwnQuestion:
    """Without its blank rows, and with an id for each choice, option and mistake."""
    taken = {mistake.id for part in question.parts for mistake in part.mistakes}
    taken |= {option.id for part in question.parts for option in part.options}
    names = {each.name.replace("_", "") for each in question.parts}
    names |= {each.name.replace("_", "") for each in question.variables}
    spare_names = (name for number in count(1) if (name := f"choice{number}") not in names)

    def with_id(row: QuestionMistake | QuestionOption, words: str) -> Input:
        stem = "-".join(re.findall("[a-z0-9]+", folded(words)))[:50].strip("-") or "mistake"
        ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        row_id = row.id or next(each for each in ids if each not in taken)
        taken.add(row_id)
        return row.model_copy(update={"id": row_id})

    def tidy(part: QuestionPart) -> QuestionPart:
        mistakes = [with_id(each, each.summary) for each in part.mistakes if not is_blank(each)]
        options = [with_id(each, each.text) for each in part.options if not is_blank(each)]
        name = part.name or next(spare_names)
        return part.model_copy(update={"name": name, "mistakes": mistakes, "options": options})

    return question.model_copy(
        update={
            "variables": [each for each in question.variables if not is_blank(each)],
            "conditions": list(filter(None, question.conditions)),
            "parts": [tidy(part) for part in question.parts if not is_blank(part)],
        }
    )
