"""A course's own questions."""

from dataclasses import dataclass
from typing import Any

from flask import Response
from pydantic import Field
from werkzeug.datastructures import FileStorage

from grader.api.calls import Calls
from grader.api.paging import Page, Paging, page
from grader.classroom import courses, items
from grader.classroom.access import Actor, Need
from grader.classroom.fields import Input
from grader.classroom.questions import editing, library
from grader.classroom.questions.definition import OwnQuestion
from grader.classroom.questions.library import Saved
from grader.exchange import question_files
from grader.exchange.question_files import QuestionFile
from grader.serving.downloads import download
from grader.serving.site import school
from problems.describe import describe_item
from problems.survey import Rejection

blueprint = Calls("Own questions", __name__)

ALL = "/courses/<int:course_id>/questions"
ONE = f"{ALL}/<int:question_id>"


@dataclass(frozen=True)
class SavedQuestion:
    id: int
    family: str
    in_practice: bool
    question: OwnQuestion


@dataclass(frozen=True)
class TriedQuestion:
    refusal: str | None
    warnings: list[str]
    draws: int
    fair_draws: int
    rejections: list[Rejection]
    item: dict[str, Any] | None


@dataclass(frozen=True)
class ImportedQuestions:
    questions: list[SavedQuestion]


class PracticeChoice(Input):
    in_practice: bool


class ExportQuery(Input):
    question: int | None = Field(None, ge=1, lt=2**63, description="The id of the only one wanted.")


def described(saved: Saved) -> SavedQuestion:
    return SavedQuestion(saved.id, saved.family.id, saved.in_practice, saved.question)


@blueprint.call("POST", ALL, 201, repeatable=True)
def create_question(actor: Actor, course_id: int, body: OwnQuestion) -> SavedQuestion:
    """Write a question

    Give its `family` in a quiz's item. If the course has the very same question, that is returned.
    """
    return described(editing.create(school(), actor, course_id, body))


@blueprint.call("GET", ALL)
def list_questions(actor: Actor, course_id: int, query: Paging) -> Page[SavedQuestion]:
    """List a course's questions"""
    return page(library.in_course(school(), actor, course_id), query, lambda q: q.id, described)


@blueprint.call("POST", f"{ALL}/preview", repeatable=True)
def preview_question(actor: Actor, course_id: int, body: OwnQuestion) -> TriedQuestion:
    """Try a question out, without saving it

    `rejections` say why random draws are unfair. With a `refusal`, it cannot be saved.
    """
    trial = editing.preview(school(), actor, course_id, body, items.new_seed())
    return TriedQuestion(
        refusal=trial.refusal or None,
        warnings=trial.warnings,
        draws=trial.survey.draws,
        fair_draws=trial.survey.fair,
        rejections=trial.survey.rejections,
        item=describe_item(trial.item) if trial.item else None,
    )


@blueprint.call("GET", ONE)
def get_question(actor: Actor, course_id: int, question_id: int) -> SavedQuestion:
    """Read a question"""
    return described(library.get(school(), actor, course_id, question_id))


@blueprint.call("PUT", ONE)
def change_question(
    actor: Actor, course_id: int, question_id: int, body: OwnQuestion
) -> SavedQuestion:
    """Replace a question

    Attempts already drawn stay as they are. A change that would break a quiz is refused.
    """
    return described(editing.change(school(), actor, course_id, question_id, body))


@blueprint.call("PUT", f"{ONE}/practice")
def open_question_to_practice(
    actor: Actor, course_id: int, question_id: int, body: PracticeChoice
) -> SavedQuestion:
    """Let students practise a question, or stop them"""
    return described(
        editing.set_practice(school(), actor, course_id, question_id, body.in_practice)
    )


@blueprint.call("DELETE", ONE)
def delete_question(actor: Actor, course_id: int, question_id: int) -> None:
    """Delete a question that no quiz uses"""
    editing.remove(school(), actor, course_id, question_id)


@blueprint.call("GET", f"{ALL}/export")
def export_questions(actor: Actor, course_id: int, query: ExportQuery) -> QuestionFile | Response:
    """Download questions as a file"""
    content, title = question_files.export(school(), actor, course_id, query.question)
    return download(content, title, "json", question_files.MEDIA_TYPE)


@blueprint.call(
    "POST", f"{ALL}/import", max_bytes=2 * question_files.MAX_FILE_BYTES, repeatable=True
)
def import_questions(actor: Actor, course_id: int, file: FileStorage) -> ImportedQuestions:
    """Add the questions in an exported file

    If any is at fault, none is added. One that the course has already is not added again.
    """
    courses.get(school(), actor, course_id, Need.EDIT)
    saved = editing.create_all(school(), actor, course_id, question_files.read(file.read()))
    return ImportedQuestions(list(map(described, saved)))
