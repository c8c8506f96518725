"""Items that anyone can try. Nothing is stored: the form carries a ticket that draws it again."""

import hmac
import secrets
from dataclasses import dataclass

from flask import request

from grader.marking import mark
from grader.serving.site import school
from grader.web.item_form import PartState, answers_from, filled
from problems.drawing import draw
from problems.family import Family
from problems.item import Item
from problems.options import DrawOptions


@dataclass(frozen=True)
class Sample:
    ticket: str
    item: Item
    states: dict[str, PartState]
    shows_solution: bool
    was_left_blank: bool


def sample(family: Family, options: DrawOptions) -> Sample:
    """A fresh item or, if one was posted, the same again with its answers marked."""
    ticket = request.form.get("ticket") or secrets.token_urlsafe(12)
    item = draw(family, _seed(ticket), options)
    answers = filled(answers_from(request.form))
    states = {
        part.id: PartState(answers[part.id], mark(item, part, answers[part.id], answers))
        for part in item.parts
        if part.id in answers
    }
    shows_solution = "solution" in request.form
    was_left_blank = bool(request.form) and not states and not shows_solution
    return Sample(ticket, item, states, shows_solution, was_left_blank)


def _seed(ticket: str) -> int:
    """Keyed, so that a visitor can neither read the seed nor choose it."""
    digest = hmac.digest(school().secret.encode(), f"sample:{ticket}".encode(), "sha256")
    return int.from_bytes(digest[:8])
