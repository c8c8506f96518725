"""The front page, with an item to try."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom.errors import Forbidden
from grader.web import sessions
from grader.web.samples import sample
from problems import catalogue
from problems.options import DrawOptions

blueprint = Blueprint("home", __name__)

FAMILIES = ("momentum-step", "stability-bound", "rmsprop-equality", "bias-correction")


@blueprint.route("/", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    actor = sessions.viewer()
    if actor and actor.is_student and request.method != "POST":
        if actor.attempt_ids:
            return redirect(url_for("attempt.show", attempt_id=actor.attempt_ids[0]))
        return redirect(url_for("student.home"))
    try:
        sessions.require_public_pages()
    except Forbidden as closed:  # a class that comes to sit the exam still needs the way in
        return render_template("home/index.html", closed=closed)
    wanted = request.args.get("try", "")
    family = catalogue.family(wanted if wanted in FAMILIES else FAMILIES[0])
    return render_template(
        "home/index.html",
        sample=sample(family, DrawOptions()),
        family=family,
        offered=[catalogue.family(family_id) for family_id in FAMILIES],
        topics=catalogue.TOPICS,
        family_count=len(catalogue.families()),
    )
