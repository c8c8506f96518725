"""The lessons, for anyone who may see the public pages."""

from flask import Blueprint, abort, render_template

from grader.web import sessions
from grader.web.lessons import LESSONS

blueprint = Blueprint("lessons", __name__, url_prefix="/lessons")
blueprint.before_request(sessions.require_public_pages)


@blueprint.get("")
def index() -> str:
    return render_template("lessons/index.html", lessons=LESSONS.values())


@blueprint.get("/<topic>")
def show(topic: str) -> str:
    if topic not in LESSONS:
        abort(404)
    lessons = list(LESSONS.values())
    place = lessons.index(LESSONS[topic])
    return render_template("lessons/show.html", lessons=lessons, place=place)
