"""Calls that touch no course."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from grader import marking
from grader.api.calls import Calls
from grader.api.paging import Page, Paging, numbered_page
from grader.classroom.errors import Invalid
from grader.classroom.fields import Input
from grader.classroom.plans import ToleranceSetting
from problems import catalogue

blueprint = Calls("Families and marking", __name__)


@dataclass(frozen=True)
class Family:
    id: str
    title: str
    topic: str
    summary: str
    parameters: dict[str, str]


class Question(Input):
    kind: Literal["number", "vector", "expression", "choice", "select"]
    key: str
    typed: str
    variables: dict[str, tuple[float, float] | tuple[float, float, Literal["whole"]]] | None = (
        Field(
            None, description="Each name in an expression, with the low and high ends of its range."
        )
    )
    tolerance: ToleranceSetting | None = None


@dataclass(frozen=True)
class Checked:
    verdict: Literal["correct", "incorrect", "invalid"]
    message: str


@blueprint.call("GET", "/families")
def list_families(query: Paging) -> Page[Family]:
    """List the families"""
    described = (
        Family(f.id, f.title, f.topic, f.summary, {p.name: p.help for p in f.parameters})
        for f in catalogue.families().values()
    )
    return numbered_page(described, query)


@blueprint.call("POST", "/check", repeatable=True)
def check_answer(body: Question) -> Checked:
    """Mark typed text against a key"""
    tolerance = body.tolerance.tolerance() if body.tolerance else None
    try:
        marked = marking.check(body.kind, body.key, body.typed, body.variables, tolerance)
    except marking.AuthorError as error:
        raise Invalid(str(error)) from None
    return Checked(marked.verdict, marked.message)
