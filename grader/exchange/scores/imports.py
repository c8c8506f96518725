"""The files that Canvas, Moodle, Blackboard and Brightspace import as they are."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar

from grader.classroom.people.spelling import name_key
from grader.classroom.reports.gradebook import Cell, Gradebook
from grader.classroom.students import Student
from grader.classroom.wording import points
from grader.exchange.scores.recipients import Handle, Recipient
from grader.exchange.scores.tables import EXCUSED, rounded
from grader.exchange.xlsx import Row
from problems.text import joined


class Import(ABC):
    lms: ClassVar[str]
    quotes_all: ClassVar[bool] = False
    leaves_out: ClassVar[bool] = True  # those whom the LMS could not recognise

    def __init__(self, book: Gradebook, recipients: list[Recipient]) -> None:
        self.book, self.recipients = book, recipients

    @property
    @abstractmethod
    def keys(self) -> dict[Handle, str]:
        """What the LMS finds a student by, with its own name for each. Any one is enough."""

    @abstractmethod
    def headings(self) -> Iterator[Row]: ...

    @abstractmethod
    def row(self, recipient: Recipient, cells: list[Cell]) -> Row: ...

    def title(self, title: str) -> str:
        """Less whatever the LMS would read as something else."""
        return title

    @property
    def key_names(self) -> str:
        return joined(list(self.keys.values()), "or")

    @cached_property
    def unmatched(self) -> list[Student]:
        keys = self.keys.keys()
        return [each.student for each in self.recipients if keys.isdisjoint(each.handles)]

    @cached_property
    def included(self) -> dict[int, Recipient]:
        omitted = {student.id for student in self.unmatched if self.leaves_out}
        return {each.student.id: each for each in self.recipients if each.student.id not in omitted}

    def rows(self) -> Iterator[Row]:
        yield from self.headings()
        for line in self.book.every_line():
            if recipient := self.included.get(line.student.id):
                yield self.row(recipient, line.cells)

    def titles(self) -> list[str]:
        """An LMS tells columns apart by title, so a quiz has its own, the same in every file."""
        taken = {"student", "id", "sis user id", "sis login id", "root account", "section"}
        by_quiz = {}
        for quiz in self.book.quizzes:
            title = " ".join(self.title(quiz.plan.title).split()) or "Quiz"
            while title.casefold() in taken:
                title += f" no. {quiz.id}"
            taken.add(title.casefold())
            by_quiz[quiz.id] = title
        return [by_quiz[column.quiz.id] for column in self.book.columns]


class Canvas(Import):
    """Canvas asks the teacher about anyone whom it cannot find, so nobody is left out."""

    lms = "Canvas"
    leaves_out = False
    _TOTALS = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")

    @property
    def keys(self) -> dict[Handle, str]:
        return {"canvas_id": "ID", "number": "SIS User ID", "username": "SIS Login ID"}

    def title(self, title: str) -> str:
        """“(2)” at the end would be an assignment's id, and a “Final Score” would be skipped."""
        return self._TOTALS.sub(lambda m: m[0].capitalize(), re.sub(r"\((\d+)\)$", r"[\1]", title))

    def headings(self) -> Iterator[Row]:
        leading = ["Student", *self.keys.values(), *["Root Account"] * self._has_roots, "Section"]
        yield *leading, *self.titles()
        maxima = (rounded(column.max_score) for column in self.book.columns)
        yield "    Points Possible", *[None] * (len(leading) - 1), *maxima

    def row(self, recipient: Recipient, cells: list[Cell]) -> Row:
        handles = map(recipient.handles.get, self.keys)
        root = [recipient.roster_fields.get("root_account")] * self._has_roots
        marks = (EXCUSED if cell.excused else rounded(cell.points) for cell in cells)
        return self._name(recipient), *handles, *root, recipient.student.section, *marks

    def _name(self, recipient: Recipient) -> str:
        """Failing an id, Canvas takes the first student of that name. Namesakes must not match."""
        student = recipient.student
        name = student.name.replace("Points Possible", "points possible")
        if "canvas_id" not in recipient.handles and self._names[name_key(student.name)] > 1:
            return f"{name} ({student.external_id})"
        first, last = map(recipient.roster_fields.get, ("first_name", "last_name"))
        return f"{last}, {first}" if name == f"{first} {last}" else name

    @cached_property
    def _names(self) -> Counter[str]:
        return Counter(name_key(person.name or "") for person, _ in self.book.enrolment().values())

    @cached_property
    def _has_roots(self) -> bool:
        return any("root_account" in each.roster_fields for each in self.recipients)


class Moodle(Import):
    """Moodle gives a row with a blank key to the student above, so no key column has a blank."""

    lms = "Moodle"
    _KEYS: ClassVar[dict[Handle, str]] = {
        "email": "Email address",
        "number": "ID number",
        "username": "Username",
    }

    @cached_property
    def keys(self) -> dict[Handle, str]:
        """The one that the most students have."""
        held = Counter(kind for each in self.recipients for kind in each.handles)
        best = max(self._KEYS, key=lambda kind: held[kind])
        return {best: self._KEYS[best]}

    @cached_property
    def _columns(self) -> list[Handle]:
        """The key, and any other that the teacher could as safely choose."""
        included = self.included.values()
        complete = (kind for kind in self._KEYS if all(kind in each.handles for each in included))
        return list(dict.fromkeys([*self.keys, *complete]))

    def headings(self) -> Iterator[Row]:
        yield *map(self._KEYS.get, self._columns), "Full name", *self.titles()

    def row(self, recipient: Recipient, cells: list[Cell]) -> Row:
        marks = ("-" if cell.points is None else rounded(cell.points) for cell in cells)
        return *map(recipient.handles.get, self._columns), recipient.student.name, *marks


class Blackboard(Import):
    lms = "Blackboard"
    quotes_all = True

    @property
    def keys(self) -> dict[Handle, str]:
        return {"username": "Username"}

    def title(self, title: str) -> str:
        return title.replace("|", " ")  # what follows one is a column's id

    def headings(self) -> Iterator[Row]:
        titles = (
            f"{title} [Total Pts: {points(column.max_score)} Score]"
            for title, column in zip(self.titles(), self.book.columns, strict=True)
        )
        yield "Last Name", "First Name", "Username", "Student ID", *titles

    def row(self, recipient: Recipient, cells: list[Cell]) -> Row:
        fields, handles = recipient.roster_fields, recipient.handles
        names = fields.get("last_name", recipient.student.name), fields.get("first_name")
        marks = (rounded(cell.points) for cell in cells)
        return *names, handles["username"], handles.get("number"), *marks


class Brightspace(Import):
    lms = "Brightspace"

    @property
    def keys(self) -> dict[Handle, str]:
        return {"number": "OrgDefinedId", "username": "Username"}

    @cached_property
    def _columns(self) -> list[Handle]:
        return [kind for kind in self.keys if any(kind in each.handles for each in self.recipients)]

    def title(self, title: str) -> str:
        return re.sub(r'[/"*<>+=|,%]', " ", title)  # not allowed in a grade item's name

    def headings(self) -> Iterator[Row]:
        titles = (f"{title} Points Grade" for title in self.titles())
        yield *map(self.keys.get, self._columns), *titles, "End-of-Line Indicator"

    def row(self, recipient: Recipient, cells: list[Cell]) -> Row:
        marks = (rounded(cell.points) for cell in cells)
        return *map(recipient.handles.get, self._columns), *marks, "#"


IMPORTS: dict[str, type[Import]] = {
    "canvas": Canvas,
    "moodle": Moodle,
    "blackboard": Blackboard,
    "brightspace": Brightspace,
}
