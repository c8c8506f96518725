"""A quiz on paper: sets of papers, their items and keys, and their marks."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field

from grader.api.calls import Calls
from grader.api.paging import Page, Paging, page
from grader.classroom.access import Actor
from grader.classroom.fields import Input
from grader.classroom.papers import making, marks, stored
from grader.classroom.papers.making import Recipients
from grader.classroom.papers.marks import Marks
from grader.classroom.papers.stored import Paper, PaperSet, Printed
from grader.serving.site import school
from problems.describe import describe_part
from problems.figures.rendering import render
from problems.figures.svg import data_uri

blueprint = Calls("Papers", __name__)

SETS = "/quizzes/<int:quiz_id>/paper-sets"
PAPER = "/quizzes/<int:quiz_id>/papers/<int:paper_id>"


class PaperQuery(Input):
    include: Literal["key"] | None = Field(None, description="Adds keys, solutions and marks.")


@dataclass(frozen=True)
class PaperHeading:
    id: int
    set: int
    student: str  # the external id
    name: str
    section: str | None


@dataclass(frozen=True)
class PaperStatus(PaperHeading):
    attempt: int | None
    score: float | None
    max_score: float | None


@dataclass(frozen=True)
class WholePaper(PaperHeading):
    items: list[dict[str, Any]]


@blueprint.call("POST", SETS, 201)
def make_papers(actor: Actor, quiz_id: int, body: Recipients) -> PaperSet:
    """Draw a set of papers, one for each student who has none

    A set holds up to 5,000 items. For a larger class, repeat the call until it gives 409.
    """
    return making.make(school(), actor, quiz_id, body)


@blueprint.call("GET", SETS)
def list_paper_sets(actor: Actor, quiz_id: int, query: Paging) -> Page[PaperSet]:
    """List a quiz's sets of papers"""
    return page(stored.sets(school(), actor, quiz_id), query, lambda s: s.id, lambda s: s)


@blueprint.call("DELETE", f"{SETS}/<int:set_id>", 204)
def delete_paper_set(actor: Actor, quiz_id: int, set_id: int) -> None:
    """Delete a set that has no marks, and its key with it"""
    making.discard(school(), actor, quiz_id, set_id)


@blueprint.call("GET", f"{SETS}/<int:set_id>/papers")
def list_papers(actor: Actor, quiz_id: int, set_id: int, query: Paging) -> Page[PaperStatus]:
    """List a set's papers, with their scores

    Students are named as they were printed.
    """
    _, papers = stored.one_set(school(), actor, quiz_id, set_id)
    return page(papers, query, lambda paper: paper.id, _status)


@blueprint.call("GET", PAPER)
def get_paper(actor: Actor, quiz_id: int, paper_id: int, query: PaperQuery) -> WholePaper:
    """Read a paper as it was printed

    Each item has `position`, `family`, `title`, `max_points`, `prompt`, `figures` and `parts`.
    With `include=key` it also has `params`, `solution` and `points`, and its parts their keys.
    """
    paper = stored.one_paper(school(), actor, quiz_id, paper_id)
    [(_, printed)] = stored.contents(school(), [paper])
    items = [_item(at, each, bool(query.include)) for at, each in enumerate(printed, start=1)]
    if query.include:
        earned = marks.entered(school(), paper, printed)
        items = [item | {"points": earned and earned[at]} for at, item in enumerate(items)]
    return WholePaper(*_heading(paper), items)


@blueprint.call("PUT", f"{PAPER}/marks")
def enter_paper_marks(actor: Actor, quiz_id: int, paper_id: int, body: Marks) -> PaperStatus:
    """Enter or correct a paper's marks

    The paper becomes a finished attempt, which counts like any other.
    """
    return _status(marks.enter(school(), actor, quiz_id, paper_id, body))


def _heading(paper: Paper) -> tuple[int, int, str, str, str | None]:
    return paper.id, paper.set_id, paper.external_id, paper.name, paper.section


def _status(paper: Paper) -> PaperStatus:
    return PaperStatus(*_heading(paper), paper.attempt_id, paper.score, paper.max_score)


def _item(position: int, printed: Printed, with_key: bool) -> dict[str, Any]:
    item = printed.item
    asked = {
        "position": position,
        "family": item.family,
        "title": item.title,
        "max_points": printed.points,
        "prompt": item.prompt,
        "figures": [{"alt": each.alt, "src": data_uri(render(each))} for each in item.figures],
        "parts": [describe_part(part, item.tolerance, key=with_key) for part in item.parts],
    }
    return asked | {"params": item.params, "solution": item.solution} if with_key else asked
