"""Questions as a file, to share with another course or server."""

from collections.abc import Iterable

from pydantic import BaseModel, Field, ValidationError

from grader.classroom import courses
from grader.classroom.access import Actor
from grader.classroom.errors import Invalid
from grader.classroom.fields import explain
from grader.classroom.questions import library
from grader.classroom.questions.definition import OwnQuestion
from grader.classroom.questions.editing import MOST_QUESTIONS
from grader.classroom.school import School
from grader.exchange.decoding import decoded

FORMAT, VERSION = "ravine-questions", 1
MEDIA_TYPE = "application/json"
MAX_FILE_MB = 8
MAX_FILE_BYTES = MAX_FILE_MB * 1024 * 1024

_NOT_OURS = "This is not a file of Ravine questions. Choose one that was exported from a course."


class _Heading(BaseModel):
    """Read first, since a later version may have other contents."""

    format: str
    version: int = Field(ge=1)


class QuestionFile(_Heading):
    """Questions, as they are exported."""

    questions: list[OwnQuestion] = Field(max_length=MOST_QUESTIONS, fail_fast=True)


def export(
    school: School, actor: Actor, course_id: int, question_id: int | None
) -> tuple[bytes, str]:
    """The file of one question or of them all, and a title for it."""
    if question_id is not None:
        question = library.get(school, actor, course_id, question_id).question
        return write([question]), question.title
    everything = (saved.question for saved in library.in_course(school, actor, course_id))
    return write(everything), f"{courses.get(school, actor, course_id).title} questions"


def write(questions: Iterable[OwnQuestion]) -> bytes:
    file = QuestionFile(format=FORMAT, version=VERSION, questions=list(questions))
    return f"{file.model_dump_json(indent=2, exclude_defaults=True)}\n".encode()


def read(content: bytes) -> list[OwnQuestion]:
    if len(content) > MAX_FILE_BYTES:
        raise Invalid(f"The file is over {MAX_FILE_MB} MB.")
    text = decoded(content) or ""
    _check_heading(text)
    try:
        questions = QuestionFile.model_validate_json(text).questions
    except ValidationError as error:
        raise Invalid(explain(error)) from None
    if not questions:
        raise Invalid("The file has no questions in it.")
    return questions


def _check_heading(text: str) -> None:
    try:
        heading = _Heading.model_validate_json(text)
    except ValidationError as error:
        raise Invalid(explain(error) if FORMAT in text else _NOT_OURS) from None
    if heading.format != FORMAT:
        raise Invalid(_NOT_OURS)
    if heading.version > VERSION:
        raise Invalid("The file was written by a newer Ravine. Upgrade this one to import it.")
