"""A student's attempt: its items, finishing it and looking back at it."""

from typing import Any

from flask import (
    Blueprint,
    flash,
    get_template_attribute,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from grader.classroom import answering, courses, drafts, finishing, reviewing
from grader.classroom.access import Actor
from grader.classroom.drafts import Answers
from grader.classroom.errors import Invalid, Refused
from grader.classroom.reviewing import ItemView
from grader.serving.site import is_fetched, school
from grader.web import attempt_view, sessions
from grader.web.attempt_view import milliseconds
from grader.web.forms import posted
from grader.web.item_form import answers_from, filled

blueprint = Blueprint("attempt", __name__, url_prefix="/attempts/<int:attempt_id>")
blueprint.add_app_template_filter(milliseconds)


@blueprint.get("")
def show(attempt_id: int) -> ResponseReturnValue:
    """The first item that needs an answer or, once the attempt is over, its results."""
    items = reviewing.every_item(school(), sessions.student(), attempt_id)
    if not items[0].view.is_open:
        return _overview("attempt/results.html", items)
    waiting = next((shown for shown in items if attempt_view.loose_ends(shown)), items[0])
    return redirect(url_for(".item", attempt_id=attempt_id, position=waiting.position))


@blueprint.get("/items/<int:position>")
def item(attempt_id: int, position: int) -> str:
    return _item_page(sessions.student(), attempt_id, position)


@blueprint.post("/items/<int:position>")
def act(attempt_id: int, position: int) -> ResponseReturnValue:
    """Submit the answers, or keep them as drafts and do what another button asks."""
    actor = sessions.student()
    answers = answers_from(request.form)
    handle = _aside if request.form.keys() & {"go", "hint", "flag"} else _submit
    try:
        return handle(actor, attempt_id, position, answers)
    except (Refused, Invalid) as error:
        return _item_page(actor, attempt_id, position, error=error, refused=answers), error.status


@blueprint.post("/items/<int:position>/draft")
def draft(attempt_id: int, position: int) -> ResponseReturnValue:
    actor = sessions.student()
    drafts.save(school(), actor, attempt_id, position, _typed(answers_from(request.form)))
    return "", 204


@blueprint.get("/status")
def status(attempt_id: int) -> dict[str, Any]:
    view = reviewing.status(school(), sessions.student(), attempt_id)
    ends_at = milliseconds(view.attempt.ends_at)
    return {"is_open": view.is_open, "now": milliseconds(view.now), "ends_at": ends_at}


@blueprint.get("/finish")
def confirm(attempt_id: int) -> ResponseReturnValue:
    items = reviewing.every_item(school(), sessions.student(), attempt_id)
    if not items[0].view.is_open:
        return redirect(url_for(".show", attempt_id=attempt_id))
    loose_ends = {shown.position: attempt_view.loose_ends(shown) for shown in items}
    return _overview("attempt/finish.html", items, loose_ends=loose_ends)


@blueprint.post("/finish")
def finish(attempt_id: int) -> ResponseReturnValue:
    finishing.finish(school(), sessions.student(), attempt_id)
    return redirect(url_for(".show", attempt_id=attempt_id), 303)


def _typed(answers: dict[str, str]) -> Answers:
    return posted(Answers, answers=answers)


def _submit(
    actor: Actor, attempt_id: int, position: int, answers: dict[str, str]
) -> ResponseReturnValue:
    if not (given := filled(answers)):
        raise Invalid("Give an answer first.")
    submitted = answering.submit(school(), actor, attempt_id, position, _typed(given))
    if not is_fetched():
        return _to_item(attempt_id, position, f"item-{next(iter(given))}-feedback")
    shown = reviewing.just_submitted(submitted, position)
    cleared = {
        part_id: ""
        for part_id, part in shown.parts.items()
        if part_id not in given and part.standing is None
    }
    changes = get_template_attribute("attempt/macros.html", "changes")
    states = attempt_view.part_states(shown, cleared)
    return {"changes": changes(shown, states, attempt_view.standing(shown.view, position))}


def _aside(
    actor: Actor, attempt_id: int, position: int, answers: dict[str, str]
) -> ResponseReturnValue:
    if "flag" in request.form:
        answering.flag(school(), actor, attempt_id, position, posted(answering.Flag))
        flash("Your teacher will see that you flagged this item.", "success")
    if answers:
        drafts.save(school(), actor, attempt_id, position, _typed(answers))
    if "hint" in request.form:
        seen = request.form.get("hint", 0, type=int)
        answering.reveal_hint(school(), actor, attempt_id, position, seen)
        return _to_item(attempt_id, position, "hints")
    if request.form.get("go") == "finish":
        return redirect(url_for(".confirm", attempt_id=attempt_id), 303)
    return _to_item(attempt_id, request.form.get("go", position, type=int))


def _to_item(attempt_id: int, position: int, anchor: str | None = None) -> ResponseReturnValue:
    return redirect(url_for(".item", attempt_id=attempt_id, position=position, _anchor=anchor), 303)


def _item_page(
    actor: Actor,
    attempt_id: int,
    position: int,
    error: Exception | None = None,
    refused: dict[str, str] | None = None,
) -> str:
    shown = reviewing.one_item(school(), actor, attempt_id, position)
    return render_template(
        "attempt/item.html",
        shown=shown,
        view=shown.view,
        states=attempt_view.part_states(shown, refused or {}),
        standings=attempt_view.standings(shown),
        sequences={part_id: part.sequence for part_id, part in shown.parts.items()},
        error=error,
    )


def _overview(template: str, items: list[ItemView], **context: Any) -> str:
    view = items[0].view
    course = courses.get(school(), sessions.student(), view.attempt.quiz.course_id)
    standings = attempt_view.standings(items[0])
    return render_template(
        template, items=items, view=view, standings=standings, zone=course.zone, **context
    )
