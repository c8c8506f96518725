"""Building, copying and deleting a quiz."""

from collections.abc import Mapping

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import copying, courses, extending, items, quizzes, setting
from grader.classroom.access import Actor, Need
from grader.classroom.copying import QuizCopy
from grader.classroom.courses import Course
from grader.classroom.disputes import regrading
from grader.classroom.errors import Invalid, Refused
from grader.classroom.plans import Plan
from grader.classroom.quizzes import Quiz
from grader.classroom.ready_made import PRESETS, WRITTEN_QUESTIONS
from grader.classroom.wording import plural
from grader.serving.site import school
from grader.web import plan_preview, sessions
from grader.web.forms import next_path, posted
from grader.web.plan_form import PlanForm
from grader.web.plan_preview import Card
from grader.web.quiz_pages import quiz_and_course
from grader.web.typed_form import WHOLE_FORM
from problems.family import Family

blueprint = Blueprint("builder", __name__)


@blueprint.route("/courses/<int:course_id>/quizzes/new", methods=["GET", "POST"])
def new(course_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    return _build(actor, courses.get(school(), actor, course_id, Need.EDIT), None)


@blueprint.route("/quizzes/<int:quiz_id>/edit", methods=["GET", "POST"])
def edit(quiz_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    quiz, course = quiz_and_course(actor, quiz_id, Need.EDIT)
    return _build(actor, course, quiz)


@blueprint.post("/quizzes/<int:quiz_id>/copy")
def copy(quiz_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    quizzes.get(school(), actor, quiz_id, Need.EDIT)
    wanted = posted(QuizCopy)
    made = copying.copy_quiz(school(), actor, quiz_id, wanted.course, wanted.shift_days)
    flash("This is the copy. Students can see it already, so check its dates.", "success")
    return redirect(url_for(".edit", quiz_id=made.id), 303)


@blueprint.post("/quizzes/<int:quiz_id>/delete")
def delete(quiz_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    quiz = quizzes.get(school(), actor, quiz_id)
    setting.remove(school(), actor, quiz_id)
    flash(f"Deleted “{quiz.plan.title}”.", "success")
    return redirect(url_for("courses.show", course_id=quiz.course_id), 303)


def _build(actor: Actor, course: Course, quiz: Quiz | None) -> ResponseReturnValue:
    """Every button posts the whole form, and all but Save get it back."""
    families = items.families_for(school(), actor, course.id)
    typed = request.form if request.method == "POST" else None
    form = PlanForm(course.zone, quiz.plan if quiz else None, typed)
    action, _, argument = form["do"].partition(":")
    shown_id = _act(form, families, action, argument) or form["shown"]
    is_same_item = shown_id == form["shown"] and action != "redraw"
    seed = request.form.get("seed", type=int) if is_same_item else None
    seed = seed or items.new_seed()
    cards = plan_preview.cards(form, course.id, families, seed)
    if action == "save" and (plan := form.plan()):
        try:
            return _save(actor, course, quiz, plan, cards)
        except (Invalid, Refused) as error:
            form.errors[WHOLE_FORM] = str(error)

    shown = next((card for card in cards if card.id == shown_id), cards[0] if cards else None)
    states = {}
    if shown and shown.item and shown.id == shown_id and is_same_item and action != "refresh":
        states = plan_preview.tried(shown.item, bool(form["follow_through"]))
    page = render_template(
        "builder/edit.html",
        course=course,
        quiz=quiz,
        is_started=quiz and setting.is_started(school(), quiz),
        destinations=[(each.id, each.title) for each in courses.of(school(), actor)],
        form=form,
        was_refused=action == "save",
        cards=cards,
        shown=shown,
        states=states,
        seed=seed,
        families=families,
        topics=items.TOPICS,
        presets=PRESETS,
        written_titles=[(name, each.title) for name, each in WRITTEN_QUESTIONS.items()],
        back=next_path(),
    )
    return page, Invalid.status if action == "save" else 200


def _act(form: PlanForm, families: Mapping[str, Family], action: str, argument: str) -> str | None:
    """Returns the id of an item to preview."""
    if action == "add" and argument in families:
        return form.add(argument)
    if action == "write":
        return form.add_written(argument)
    if action == "preset" and argument in PRESETS:
        form.use_preset(argument)
    elif argument in form.item_ids:
        if action in ("show", "refresh"):
            return argument
        if action == "remove":
            form.item_ids.remove(argument)
        elif action in ("up", "down"):
            form.move(argument, -1 if action == "up" else 1)
    return None


def _save(
    actor: Actor, course: Course, quiz: Quiz | None, plan: Plan, cards: list[Card]
) -> ResponseReturnValue:
    if quiz is None:
        # Its items' ids are random, so an equal plan is this form sent twice.
        twins = (
            each for each in quizzes.in_course(school(), actor, course.id) if each.plan == plan
        )
        quiz, news = next(twins, None) or setting.create(school(), actor, course.id, plan), []
    else:
        news = extending.in_words(setting.change(school(), actor, quiz.id, plan))
        if count := regrading.outdated(school(), actor, quiz.id):
            news.append(f"The earlier rules hold for {plural(count, 'attempt')} until you regrade.")
    if plan.closes_public_pages and plan.opens_at is None:
        news.append(
            "It has no opening time, so the public pages are shut from now until it closes."
        )
    flash(" ".join([f"Saved “{plan.title}”.", *news]), "success")
    if weak := [str(n) for n, card in enumerate(cards, start=1) if card.hidden_mistakes]:
        flash(f"Some mistakes cannot be recognised on item {', '.join(weak)}, as set.", "warning")
    if back := next_path():
        return redirect(f"{back}{'&' if '?' in back else '?'}quiz={quiz.id}", 303)
    return redirect(url_for("quiz.show", quiz_id=quiz.id), 303)
