"""A quiz as a question bank for Moodle."""

from typing import Literal

from flask import Response
from pydantic import Field

from grader.api.calls import Calls
from grader.api.paging import Page
from grader.classroom.access import Actor
from grader.exchange.banks import sources
from grader.exchange.banks.bank import Category
from grader.exchange.banks.sources import BankSize
from grader.serving.downloads import download
from grader.serving.site import school

blueprint = Calls("Question banks", __name__)


class BankQuery(BankSize):
    format: Literal["moodle-xml", "json"] = Field(
        "moodle-xml", description="`json` lists the categories, with their notes."
    )


@blueprint.call("GET", "/quizzes/<int:quiz_id>/bank", files=(sources.XML,))
def export_bank(actor: Actor, quiz_id: int, query: BankQuery) -> Page[Category] | Response:
    """Download a quiz as a question bank for Moodle

    Each item becomes a category of `count` different variants, drawn anew on every call, up to
    2,000 in all. A category's description names any part that was changed or left out.
    """
    bank = sources.of_quiz(school(), actor, quiz_id, query)
    if query.format == "json":
        return Page(bank.outline(), None)
    return download(sources.download_of(bank), bank.title, "xml", sources.XML)
