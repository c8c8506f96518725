"""Marking by hand: overrides, flags, text that was never marked, and written answers."""

from collections.abc import Callable

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom.access import Actor, Need
from grader.classroom.disputes import flags, leftovers, overriding, written
from grader.classroom.disputes.flags import FlagAnswer
from grader.classroom.disputes.leftovers import Acceptance, Decision
from grader.classroom.disputes.overriding import Override
from grader.classroom.disputes.written import WrittenAnswer
from grader.classroom.errors import Invalid, NotFound, Refused
from grader.classroom.practice import crediting
from grader.classroom.practice.crediting import Grounds
from grader.classroom.wording import points
from grader.serving.site import school
from grader.web import attempt_record, sessions
from grader.web.forms import posted
from grader.web.quiz_pages import quiz_and_course
from grader.web.typed_form import WHOLE_FORM, TypedForm

blueprint = Blueprint("marks", __name__)

ITEM = "/attempts/<int:attempt_id>/record/<int:position>"


@blueprint.post(f"{ITEM}/override")
def override(attempt_id: int, position: int) -> ResponseReturnValue:
    def act(actor: Actor, form: TypedForm) -> str:
        place = (school(), actor, attempt_id, position, form["part"])
        if form["lift"]:
            overriding.lift(*place)
            return "The override is lifted."
        overriding.set_mark(*place, _override(form))
        return "The mark is saved."

    return _on_record(attempt_id, position, act)


@blueprint.post(f"{ITEM}/flag")
def flag(attempt_id: int, position: int) -> ResponseReturnValue:
    def act(actor: Actor, _form: TypedForm) -> str:
        given = posted(FlagAnswer)
        flags.answer(school(), actor, attempt_id, position, given)
        return "The flag is resolved." if given.resolved else "The reply is sent."

    return _on_record(attempt_id, position, act)


@blueprint.post(f"{ITEM}/leftover")
def leftover(attempt_id: int, position: int) -> ResponseReturnValue:
    def act(actor: Actor, form: TypedForm) -> str:
        place = (school(), actor, attempt_id, position, form["part"])
        if form["dismiss"]:
            leftovers.dismiss(*place, posted(Decision))
            return "The text is left unmarked."
        typed = form["typed"].replace("\r\n", "\n")
        attempt = leftovers.accept(*place, posted(Acceptance, typed=typed))
        return f"Accepted. The score is {points(attempt.score)} of {points(attempt.max_score)}."

    return _on_record(attempt_id, position, act)


@blueprint.route("/quizzes/<int:quiz_id>/written/<item_id>", methods=["GET", "POST"])
def written_answers(quiz_id: int, item_id: str) -> ResponseReturnValue:
    """One answer at a time: that of the `attempt` asked for, or else the first that waits."""
    actor = sessions.teacher()
    need = Need.MARK if request.method == "POST" else Need.VIEW
    quiz, course = quiz_and_course(actor, quiz_id, need)
    entry = quiz.plan.entry(item_id)
    if entry is None:
        raise NotFound("item in this quiz")
    answers = [each for each in written.in_quiz(school(), actor, quiz_id) if each.item == item_id]
    wanted = request.args.get("attempt", type=int)
    shown = next((each for each in answers if each.attempt == wanted), None)
    form = TypedForm(request.form)
    if request.method == "POST":
        if shown is None:
            raise Refused("This answer cannot be marked now: its attempt has been reopened.")
        try:
            place = (shown.attempt, shown.position, shown.part)
            overriding.set_mark(school(), actor, *place, _override(form))
            return _next_written(quiz_id, answers, shown)
        except Invalid as error:
            form.errors["points"] = str(error)
    elif shown := shown or next((each for each in answers if each.is_waiting), None):
        form.values.update(
            {
                "points": "" if shown.points is None else points(shown.points),
                "reason": shown.comment,
            }
        )
    page = render_template(
        "disputes/written.html",
        quiz=quiz,
        course=course,
        entry=entry,
        answers=answers,
        shown=shown,
        form=form,
    )
    return page, Invalid.status if form.errors else 200


@blueprint.post("/quizzes/<int:quiz_id>/mastery/<int:student_id>/<item_id>")
def credit(quiz_id: int, student_id: int, item_id: str) -> ResponseReturnValue:
    actor = sessions.teacher()
    quiz_and_course(actor, quiz_id, Need.MARK)
    try:
        grounds = None if "lift" in request.form else posted(Grounds)
        crediting.set_credit(school(), actor, quiz_id, student_id, item_id, grounds)
        flash("It counts as mastered." if grounds else "The credit is lifted.", "success")
    except (Invalid, Refused) as error:
        flash(str(error), "error")
    return redirect(url_for("mastery.student", quiz_id=quiz_id, student_id=student_id), 303)


def _next_written(
    quiz_id: int, answers: list[WrittenAnswer], marked: WrittenAnswer
) -> ResponseReturnValue:
    ahead = (each.attempt for each in answers if each.is_waiting and each.attempt > marked.attempt)
    url = url_for(
        ".written_answers", quiz_id=quiz_id, item_id=marked.item, attempt=next(ahead, None)
    )
    return redirect(url, 303)


def _override(form: TypedForm) -> Override:
    """A quick mark's button stands in for the points typed."""
    amount = form.number("quick" if form["quick"] else "points")
    if mark := form.validated(Override, {"points": amount, "reason": form.text("reason")}):
        return mark
    field, message = next(iter(form.errors.items()))
    raise Invalid(f"{field.capitalize()}: {message}")


def _on_record(
    attempt_id: int, position: int, act: Callable[[Actor, TypedForm], str]
) -> ResponseReturnValue:
    actor, form = sessions.teacher(), TypedForm(request.form)
    try:
        flash(act(actor, form), "success")
    except (Invalid, Refused) as error:
        form.errors = {WHOLE_FORM: str(error)}
        return attempt_record.page(actor, attempt_id, form), error.status
    record = url_for("disputes.attempt", attempt_id=attempt_id, _anchor=f"item-{position}")
    return redirect(record, 303)
