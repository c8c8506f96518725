"""Settling disputes across a quiz: what waits for a teacher, regrading and the log."""

from collections import Counter

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import items
from grader.classroom.access import Actor, Need
from grader.classroom.disputes import flags, forecast, history, leftovers, regrading, written
from grader.classroom.disputes.regrading import Amendment, ItemAmendment
from grader.classroom.errors import Invalid
from grader.classroom.monitoring import Selection
from grader.classroom.plans import Plan
from grader.classroom.quizzes import Quiz
from grader.classroom.wording import plural
from grader.serving.site import school
from grader.web import attempt_record, sessions
from grader.web.forms import queried
from grader.web.quiz_pages import quiz_and_course
from grader.web.typed_form import WHOLE_FORM, TypedForm

blueprint = Blueprint("disputes", __name__)


@blueprint.get("/attempts/<int:attempt_id>/record")
def attempt(attempt_id: int) -> str:
    return attempt_record.page(sessions.teacher(), attempt_id, TypedForm())


@blueprint.get("/quizzes/<int:quiz_id>/queue")
def queue(quiz_id: int) -> str:
    actor = sessions.teacher()
    quiz, course = quiz_and_course(actor, quiz_id)
    answers = written.in_quiz(school(), actor, quiz_id)
    return render_template(
        "disputes/queue.html",
        quiz=quiz,
        course=course,
        flags=[flag for flag in flags.in_quiz(school(), actor, quiz_id) if not flag.resolved_at],
        leftovers=leftovers.in_quiz(school(), actor, quiz_id),
        given=Counter(answer.item for answer in answers),
        waiting=Counter(answer.item for answer in answers if answer.is_waiting),
    )


@blueprint.get("/quizzes/<int:quiz_id>/log")
def log(quiz_id: int) -> str:
    actor = sessions.teacher()
    quiz, course = quiz_and_course(actor, quiz_id)
    paging = queried(Selection)
    skip = (paging.page - 1) * paging.limit
    events = history.newest_first(school(), actor, quiz_id, skip, paging.limit + 1)
    return render_template(
        "disputes/log.html", quiz=quiz, course=course, events=events, paging=paging
    )


@blueprint.route("/quizzes/<int:quiz_id>/regrade", methods=["GET", "POST"])
def regrade(quiz_id: int) -> ResponseReturnValue:
    """Only what was previewed can be applied: a form that has changed since is previewed again."""
    actor = sessions.teacher()
    need = Need.EDIT if request.method == "POST" else Need.VIEW
    quiz, course = quiz_and_course(actor, quiz_id, need)
    form = TypedForm(request.form) if request.method == "POST" else _as_set(quiz.plan)
    outlook = None
    if request.method == "POST" and (amendment := _amendment(form, quiz.plan)):
        try:
            if form["previewed"] == amendment.model_dump_json():
                return _apply(actor, quiz, amendment)
            outlook = forecast.preview(school(), actor, quiz_id, amendment)
            form.values["previewed"] = amendment.model_dump_json()
        except Invalid as error:
            form.errors[WHOLE_FORM] = str(error)
    page = render_template(
        "disputes/regrade.html",
        quiz=quiz,
        course=course,
        form=form,
        families=items.families_for(school(), actor, course.id),
        outdated=regrading.outdated(school(), actor, quiz_id),
        outlook=outlook,
    )
    return page, Invalid.status if form.errors else 200


def _apply(actor: Actor, quiz: Quiz, amendment: Amendment) -> ResponseReturnValue:
    changed = regrading.regrade(school(), actor, quiz.id, amendment)
    flash(f"Regraded. The score of {plural(changed, 'attempt')} changed.", "success")
    return redirect(url_for(".regrade", quiz_id=quiz.id), 303)


def _as_set(plan: Plan) -> TypedForm:
    form = TypedForm()
    form.show_tolerance("tolerance", plan.tolerance)
    for entry in plan.items:
        at = f"item.{entry.id}."
        form.show_number(at + "points", entry.points)
        form.show_tolerance(at + "tolerance", entry.tolerance)
        form.values[at + "dropped"] = "on" if entry.dropped else ""
    return form


def _amendment(form: TypedForm, plan: Plan) -> Amendment | None:
    changes = {}
    for entry in plan.items:
        at = f"item.{entry.id}."
        if at + "points" not in form.values:
            continue  # added since the form was opened
        points = form.number(at + "points")
        fields = {"points": entry.points if points is None else points}
        if change := form.validated(
            ItemAmendment, fields | {"dropped": bool(form[at + "dropped"])}, at
        ):
            tolerance = form.tolerance(at + "tolerance")
            changes[entry.id] = change.model_copy(update={"tolerance": tolerance})
    amendment = Amendment(tolerance=form.tolerance("tolerance"), items=changes)
    return None if form.errors else amendment
