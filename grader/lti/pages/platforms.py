"""The administrator's page: registering platforms, and Ravine's own keys."""

import json
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom.access import Actor
from grader.classroom.errors import Invalid, Refused
from grader.classroom.lms import keys, platforms
from grader.classroom.lms.platforms import Invitation, Registration
from grader.lti.pages.launch import tool
from grader.lti.registration import canvas_json
from grader.serving.site import external_url, school
from grader.web import sessions
from grader.web.forms import posted

blueprint = Blueprint("platforms", __name__, url_prefix="/platforms")


@blueprint.get("")
def index() -> str:
    return _page(_administrator())


@blueprint.post("")
def add() -> ResponseReturnValue:
    actor = _administrator()
    try:
        platforms.add(school(), actor, _registration())
    except Invalid as error:
        return _page(actor, add_error=error), error.status
    return _back("The platform is registered.")


@blueprint.post("/invitations")
def invite() -> ResponseReturnValue:
    actor = _administrator()
    try:
        token = platforms.invite(school(), actor, posted(Invitation))
    except Invalid as error:
        return _page(actor, invite_error=error), error.status
    return _page(actor, invitation_url=external_url("lti.register", token=token))


@blueprint.route("/<int:platform_id>", methods=["GET", "POST"])
def edit(platform_id: int) -> ResponseReturnValue:
    actor = _administrator()
    platform = platforms.get(school(), actor, platform_id)
    if request.method != "POST":
        lists = {name: "\n".join(getattr(platform, name)) for name in ("deployment_ids", "hosts")}
        return render_template("lms/platform.html", platform=platform, typed=dict(platform) | lists)
    try:
        platforms.change(school(), actor, platform_id, _registration())
    except (Invalid, Refused) as error:
        page = render_template(
            "lms/platform.html", platform=platform, typed=request.form, error=error
        )
        return page, error.status
    return _back("Saved. Scores that had not got through will be tried again.")


@blueprint.post("/<int:platform_id>/remove")
def remove(platform_id: int) -> ResponseReturnValue:
    platforms.remove(school(), _administrator(), platform_id)
    return _back("The platform is removed. Its courses and scores are still here.")


@blueprint.post("/keys")
def rotate() -> ResponseReturnValue:
    keys.rotate(school(), _administrator())
    return _back("Ravine now signs with its next key.")


def _administrator() -> Actor:
    actor = sessions.teacher()
    platforms.require_administrator(actor)
    return actor


def _registration() -> Registration:
    lists = {name: request.form.get(name, "").split() for name in ("deployment_ids", "hosts")}
    return posted(Registration, **lists)


def _page(actor: Actor, **extras: Any) -> str:
    here = tool()
    return render_template(
        "lms/platforms.html",
        platforms=platforms.listed(school(), actor),
        tool=here,
        is_secure=here.launch_url.startswith("https:"),
        canvas_json=json.dumps(canvas_json(here)),
        **extras,
    )


def _back(news: str) -> ResponseReturnValue:
    flash(news, "success")
    return redirect(url_for("platforms.index"), 303)
