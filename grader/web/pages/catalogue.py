"""Every family by topic, each with a live sample, its solution and its mistakes."""

from collections import defaultdict

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from grader.classroom.errors import Forbidden, NotFound
from grader.web import sessions
from grader.web.samples import sample
from problems import catalogue
from problems.errors import ProblemError
from problems.family import Family
from problems.item import Params
from problems.options import DrawOptions

blueprint = Blueprint("catalogue", __name__, url_prefix="/catalogue")

STEPS = {"all": True, "final": False}


@blueprint.get("")
def index() -> str:
    sessions.require_public_pages()
    by_topic = defaultdict(list)
    for family in catalogue.families().values():
        by_topic[family.topic].append(family)
    return render_template("catalogue/index.html", by_topic=by_topic, topics=catalogue.TOPICS)


@blueprint.route("/<family_id>", methods=["GET", "POST"])
def show(family_id: str) -> ResponseReturnValue:
    sessions.require_public_pages()
    family = catalogue.families().get(family_id)
    if family is None:
        raise NotFound("family")
    context = {"family": family, "topics": catalogue.TOPICS}
    try:
        drawn = sample(family, _options(family))
    except ProblemError as error:
        return render_template("catalogue/show.html", error=error, **context), 422
    return render_template("catalogue/show.html", sample=drawn, **context)


def _options(family: Family) -> DrawOptions:
    pinned: Params = {
        parameter.name: text
        for parameter in family.parameters
        if (text := request.args.get(f"set.{parameter.name}", "").strip())
    }
    actor = sessions.viewer()
    if pinned and not (actor and actor.is_teacher):
        # Or a student could type in their own quiz's numbers, and read off the solution.
        raise Forbidden("Only a signed-in teacher can pin an item's numbers.")
    return DrawOptions(pinned=pinned, steps=STEPS.get(request.args.get("steps", "")))
