"""A student's practice, progress and mastery homework."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import courses
from grader.classroom.access import Actor
from grader.classroom.drafts import Answers
from grader.classroom.errors import Invalid, Refused
from grader.classroom.items import TOPICS
from grader.classroom.practice import dealing, record, skills, working
from grader.classroom.practice import homework as mastery
from grader.classroom.practice.exercises import Focus
from grader.serving.site import is_fetched, school
from grader.web import exercise_view, sessions
from grader.web.forms import posted
from grader.web.item_form import answers_from, filled

blueprint = Blueprint("practice", __name__, url_prefix="/practice")
blueprint.record_once(
    lambda setup: setup.app.jinja_env.globals.update(
        RECENT_ITEMS=skills.RECENT, TO_OVERCOME=skills.TO_OVERCOME
    )
)


@blueprint.get("")
def home() -> str:
    return render_template("practice/home.html", record=record.own(school(), sessions.student()))


@blueprint.get("/progress")
def progress() -> str:
    theirs = record.own(school(), sessions.student())
    return render_template("practice/progress.html", record=theirs)


@blueprint.get("/homework/<int:quiz_id>")
def homework(quiz_id: int) -> str:
    actor = sessions.student()
    theirs = mastery.own(school(), actor, quiz_id)
    quiz = theirs.window.quiz
    return render_template(
        "practice/homework.html",
        homework=theirs,
        refusal=theirs.refusal(school().now()),
        titles=mastery.titles(school(), quiz),
        course=courses.get(school(), actor, quiz.course_id),
    )


@blueprint.post("/items")
def start() -> ResponseReturnValue:
    actor = sessions.student()
    return _to_item(dealing.resume(school(), actor, posted(Focus)))


@blueprint.get("/items/<int:exercise_id>")
def item(exercise_id: int) -> str:
    return _item_page(sessions.student(), exercise_id, {})


@blueprint.post("/items/<int:exercise_id>")
def act(exercise_id: int) -> ResponseReturnValue:
    """Check the answers, or do what another button asks."""
    actor, form = sessions.student(), request.form
    answers = answers_from(form)
    try:
        if "next" in form:
            return _to_item(dealing.move_on(school(), actor, exercise_id))
        if "hint" in form:
            working.reveal_hint(school(), actor, exercise_id, form.get("hint", 0, type=int))
            return _item_page(actor, exercise_id, answers)  # a redirect would lose their typing
        if "solution" in form:
            working.give_up(school(), actor, exercise_id)
            return _to_item(exercise_id)
        if not (given := filled(answers)):
            raise Invalid("Give an answer first.")
        working.submit(school(), actor, exercise_id, posted(Answers, answers=given))
    except (Refused, Invalid) as error:
        return _item_page(actor, exercise_id, answers, error), error.status
    if is_fetched():  # a script has no history to keep a POST out of
        return _item_page(actor, exercise_id, answers)
    return _to_item(exercise_id, f"item-{next(iter(given))}-feedback")


@blueprint.post("/items/<int:exercise_id>/draft")
def draft(exercise_id: int) -> ResponseReturnValue:
    actor = sessions.student()
    typed = posted(Answers, answers=answers_from(request.form))
    working.save_draft(school(), actor, exercise_id, typed)
    return "", 204


def _to_item(exercise_id: int, anchor: str | None = None) -> ResponseReturnValue:
    return redirect(url_for(".item", exercise_id=exercise_id, _anchor=anchor), 303)


def _item_page(
    actor: Actor, exercise_id: int, unstored: dict[str, str], error: Exception | None = None
) -> str:
    view = working.view(school(), actor, exercise_id)
    return render_template(
        "practice/item.html",
        view=view,
        states=exercise_view.open_states(view.exercise, view.rules, unstored),
        sequences={part.id: view.exercise.sequence(part.id) for part in view.exercise.item.parts},
        now=school().now(),
        topics=TOPICS,
        error=error,
    )
