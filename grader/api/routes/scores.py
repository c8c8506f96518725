"""Scores, as a feed for a program and as files."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from flask import Response
from pydantic import AfterValidator, AwareDatetime, BeforeValidator, Field

from grader.api.calls import Calls
from grader.api.paging import Page, Paging, next_url, numbered_page
from grader.classroom import feed
from grader.classroom.access import Actor
from grader.classroom.errors import Invalid
from grader.classroom.feed import Score
from grader.classroom.fields import in_utc
from grader.exchange.scores import files
from grader.exchange.scores.files import FileChoice, Format, Selection
from grader.exchange.xlsx import XLSX
from grader.serving.downloads import CSV, download
from grader.serving.site import school

blueprint = Calls("Scores", __name__)


def _with_its_plus(text: str) -> str:
    """An offset's + becomes a space in an address that was not escaped."""
    return re.sub(r"(:[\d.]+) (?=\d\d:?\d\d$)", r"\1+", text)


def _within_the_feed(moment: datetime) -> datetime:
    """A script's first read may be since the epoch, or since its language's earliest time."""
    return max(moment, feed.BEGINNING)


TimeInAddress = Annotated[
    AwareDatetime,
    BeforeValidator(_with_its_plus),
    AfterValidator(_within_the_feed),
    AfterValidator(in_utc),
]


class ScoresQuery(Paging, FileChoice):
    format: Literal["json", "csv", "xlsx"] = "json"
    updated_since: TimeInAddress | None = Field(None, description="The `as_of` of the last read.")
    after_quiz: int = Field(0, ge=0, lt=2**63, description="As `next` gives it.")
    as_of: TimeInAddress | None = Field(None, description="As `next` gives it.")


@dataclass(frozen=True)
class Scores(Page[Score]):
    as_of: datetime


class UnmatchedQuery(Paging, Selection):
    pass


@dataclass(frozen=True)
class Unmatched:
    layout: str
    student: str
    name: str
    lacks: str
    left_out: bool


@blueprint.call("GET", "/courses/<int:course_id>/scores", files=(CSV, XLSX))
def list_scores(actor: Actor, course_id: int, query: ScoresQuery) -> Scores | Response:
    """List scores, or download them as a file

    This is the teacher's view, so it has marks that students cannot see yet. The JSON has the
    students who have started. A file has every enrolled student, and is not paged.

    To follow changes, read every page and pass `as_of` as the next `updated_since`. A score may
    come twice; none is missed. A file of changes has its `as_of` in the header `As-Of`.
    """
    if query.format != "json":
        return _as_file(actor, course_id, query, query.format)
    if query.layout != "list" or query.withdrawn:
        raise Invalid("layout and withdrawn are for files. Add format=csv or format=xlsx.")
    as_of = query.as_of or feed.checkpoint(school(), actor, course_id)
    found = feed.changed(
        school(),
        actor,
        course_id,
        query.updated_since,
        (query.after_quiz, query.after),
        query.limit + 1,
        quiz_id=query.quiz,
        section=query.section,
    )
    if len(found) <= query.limit:
        return Scores(found, None, as_of)
    last = found[-2]
    following = next_url(after_quiz=last.quiz, after=last.student_id, as_of=as_of.isoformat())
    return Scores(found[:-1], following, as_of)


@blueprint.call("GET", "/courses/<int:course_id>/scores/unmatched")
def list_unmatched_students(actor: Actor, course_id: int, query: UnmatchedQuery) -> Page[Unmatched]:
    """List the students whom an LMS could not find in its score file"""
    unmatched = (
        Unmatched(layout, student.external_id, student.name, file.key_names, file.leaves_out)
        for layout, file in files.imports(query.open(school(), actor, course_id)).items()
        for student in file.unmatched
    )
    return numbered_page(unmatched, query)


def _as_file(actor: Actor, course_id: int, query: ScoresQuery, suffix: Format) -> Response:
    file = files.score_file(school(), actor, course_id, query, suffix, query.updated_since)
    reply = download(file.chunks, file.title, file.suffix, file.mimetype)
    if query.updated_since:  # no score is read until the reply is sent, which is after this
        reply.headers["As-Of"] = feed.checkpoint(school(), actor, course_id).isoformat()
    return reply
