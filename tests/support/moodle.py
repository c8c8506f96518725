"""Reads a question bank and marks answers to it by Moodle's rules, sharing no code with the export.

The rules are those of its XML import and its multianswer and numerical question types.
"""

import html
import re
from base64 import b64decode
from dataclasses import dataclass
from xml.etree import ElementTree

OPENING = re.compile(r"\{(\d*):([A-Z_]+):")
WEIGHTED = re.compile(r"(?:(=)|%(-?\d+)%)?(.+)", re.DOTALL)
NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


@dataclass
class Answer:
    fraction: float
    text: str
    feedback: str

    def holds(self, value):
        centre, radius = map(float, re.fullmatch(f"({NUMBER}):({NUMBER})", self.text).groups())
        radius += 1e-14 * max(radius, abs(centre), 1e-14)
        return centre - radius <= value <= centre + radius


@dataclass
class Field:
    weight: int
    kind: str
    answers: list[Answer]

    def typed(self, value):
        """The first answer that matches a number."""
        return next((each for each in self.answers if each.holds(value)), Answer(0, "", ""))

    def ticked(self, indexes):
        right = sum(answer.fraction for answer in self.answers if answer.fraction > 0)
        fractions = (self.answers[index].fraction for index in indexes)
        return round(max(0, sum(each / right if each > 0 else each for each in fractions)), 9)


@dataclass
class Question:
    kind: str
    name: str
    text: str  # with each field replaced by {#n}
    fields: list[Field]
    solution: str
    files: dict[str, dict[str, bytes]]  # by element, then by name


@dataclass
class Category:
    path: list[str]
    description: str
    questions: list[Question]


def read_bank(xml):
    assert xml.startswith(b'<?xml version="1.0" encoding="UTF-8"?>')
    root, categories = ElementTree.fromstring(xml), []
    assert root.tag == "quiz"
    for element in root:
        if element.get("type") == "category":
            names = re.split(r"(?<!/)/(?!/)", element.findtext("category/text"))
            path = [name.replace("//", "/").strip() for name in names]
            categories.append(Category(path, element.findtext("info/text"), []))
        else:
            categories[-1].questions.append(_question(element))
    return categories


def _question(element):
    kind, text, fields = element.get("type"), element.findtext("questiontext/text"), []
    while kind == "cloze" and (opening := OPENING.search(text)):
        inside, after = _split("}", text[opening.end() :], 1)
        answers = list(map(_answer, _split("~", inside)))
        assert any(answer.fraction == 1 for answer in answers)
        assert opening[2] == "NUMERICAL" or len(answers) > 1
        fields.append(Field(int(opening[1] or 1), opening[2], answers))
        text = f"{text[: opening.start()]}{{#{len(fields)}}}{after}"
    assert re.findall(r"\{#(\d+)\}", text) == [str(n + 1) for n in range(len(fields))]
    assert fields or kind != "cloze"
    files = {
        child.tag: {file.get("name"): b64decode(file.text) for file in child.iter("file")}
        for child in element
    }
    solution = element.findtext("generalfeedback/text")
    return Question(kind, element.findtext("name/text"), text, fields, solution, files)


def _answer(written):
    is_right, percent, rest = WEIGHTED.fullmatch(written).groups()
    text, *feedback = map(_decoded, _split("#", rest, 1))
    return Answer(1 if is_right else int(percent or 0) / 100, text, "".join(feedback))


def _split(delimiter, text, most=0):
    return re.split(rf"(?<!\\){re.escape(delimiter)}", text, maxsplit=most)


def _decoded(text):
    return html.unescape(text).replace(r"\}", "}").replace(r"\#", "#")
