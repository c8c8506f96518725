"""Scores, as a feed for a program."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from grader.api.calls import Calls
from grader.api.paging import Page, Paging, next_url
from grader.classroom import feed
from grader.classroom.access import Actor
from grader.classroom.feed import Score
from grader.classroom.fields import Moment
from grader.serving.site import school

blueprint = Calls("Scores", __name__)


def _with_its_plus(text: str) -> str:
    """An offset's + becomes a space in an address that was not escaped."""
    return re.sub(r"(:[\d.]+) (?=\d\d:?\d\d$)", r"\1+", text)


TimeInAddress = Annotated[Moment, BeforeValidator(_with_its_plus)]


class ScoresQuery(Paging):
    format: Literal["json"] = "json"
    updated_since: TimeInAddress | None = Field(None, description="The `as_of` of the last read.")
    after_quiz: int = Field(0, ge=0, lt=2**63, description="As `next` gives it.")
    as_of: TimeInAddress | None = Field(None, description="As `next` gives it.")


@dataclass(frozen=True)
class Scores(Page[Score]):
    as_of: datetime


@blueprint.call("GET", "/courses/<int:course_id>/scores")
def list_scores(actor: Actor, course_id: int, query: ScoresQuery) -> Scores:
    """List the scores of students who have started

    This is the teacher's view, so it has marks that students cannot see yet. To follow changes,
    read every page and pass `as_of` as the next `updated_since`. A score may come twice; none is
    missed.
    """
    as_of = query.as_of or feed.checkpoint(school(), actor, course_id)
    after = query.after_quiz, query.after
    found = feed.changed(school(), actor, course_id, query.updated_since, after, query.limit + 1)
    if len(found) <= query.limit:
        return Scores(found, None, as_of)
    last = found[-2]
    following = next_url(after_quiz=last.quiz, after=last.student_id, as_of=as_of.isoformat())
    return Scores(found[:-1], following, as_of)
