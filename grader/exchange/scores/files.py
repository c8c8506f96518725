"""Choosing a score file's rows, layout and format."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from grader.classroom.access import Actor
from grader.classroom.errors import Invalid, Refused
from grader.classroom.fields import Input, Line
from grader.classroom.people.directory import Search
from grader.classroom.reports import gradebook
from grader.classroom.reports.gradebook import Gradebook
from grader.classroom.school import School
from grader.exchange.scores import recipients, tables
from grader.exchange.scores.imports import IMPORTS, Import
from grader.exchange.spreadsheet import csv_chunks
from grader.exchange.xlsx import XLSX, xlsx_chunks

Format = Literal["csv", "xlsx"]
Layout = Literal["list", "gradebook", "parts", "canvas", "moodle", "blackboard", "brightspace"]


class Selection(Input):
    quiz: Annotated[int, Field(ge=1, lt=2**63)] | None = Field(None, description="Only this quiz.")
    section: Line | None = Field(None, description="Only the students of this section.")
    withdrawn: bool = Field(False, description="In a file: the withdrawn students, not the others.")

    def open(self, school: School, actor: Actor, course_id: int, text: str = "") -> Gradebook:
        search = Search(text=text, section=self.section or "", withdrawn=self.withdrawn)
        return gradebook.load(school, actor, course_id, search, self.quiz)


class FileChoice(Selection):
    layout: Layout = Field("list", description="Of a file. One for an LMS comes only as CSV.")


@dataclass(frozen=True)
class ScoreFile:
    chunks: Iterator[bytes]  # read from the database as they are sent
    title: str
    suffix: Format
    mimetype: str


def score_file(
    school: School,
    actor: Actor,
    course_id: int,
    choice: FileChoice,
    suffix: Format,
    since: datetime | None = None,
) -> ScoreFile:
    book, layout = choice.open(school, actor, course_id), choice.layout
    if since and layout != "list":
        raise Invalid("updated_since goes only with the layout “list”.")
    if layout in IMPORTS:
        prepared = _importable(book, layout, suffix)
        chunks = csv_chunks(prepared.rows(), quote_all=prepared.quotes_all)
        return ScoreFile(chunks, _title(book, choice, f"for {prepared.lms}"), "csv", "text/csv")
    rows, name = {
        "list": (tables.score_list(book, since), "scores"),
        "gradebook": (tables.gradebook(book), "gradebook"),
        "parts": (tables.parts(book), "parts"),
    }[layout]
    title = _title(book, choice, name)
    if suffix == "xlsx":
        return ScoreFile(xlsx_chunks(name.capitalize(), rows), title, suffix, XLSX)
    return ScoreFile(csv_chunks(rows), title, suffix, "text/csv")


def imports(book: Gradebook) -> dict[str, Import]:
    """By layout."""
    everyone = recipients.of(book)
    return {layout: kind(book, everyone) for layout, kind in IMPORTS.items()}


def _importable(book: Gradebook, layout: str, suffix: Format) -> Import:
    prepared = imports(book)[layout]
    if suffix != "csv":
        raise Invalid(f"The file for {prepared.lms} comes only as CSV.")
    if prepared.unmatched and not prepared.included:
        raise Refused(
            f"{prepared.lms} finds students by their {prepared.key_names}, which none of these "
            f"has. Upload the gradebook that {prepared.lms} exports as a roster, and try again."
        )
    return prepared


def _title(book: Gradebook, choice: FileChoice, name: str) -> str:
    subject = book.columns[0].title if choice.quiz else book.course.title
    words = (subject[:50], choice.section, "withdrawn" if choice.withdrawn else None, name)
    return " ".join(filter(None, words))
