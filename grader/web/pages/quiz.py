"""Running a quiz: the live view, release and extra time."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import extending, monitoring, quizzes, setting, students
from grader.classroom.access import Actor, Need
from grader.classroom.disputes import written
from grader.classroom.errors import Invalid, NotFound
from grader.classroom.extending import ExtraTime
from grader.classroom.monitoring import Selection
from grader.classroom.scheduling import Rescheduled
from grader.classroom.setting import ReleaseChoice
from grader.classroom.windows import NO_EXTENSION, Extension
from grader.serving.site import is_fetched, school
from grader.web import sessions
from grader.web.forms import posted, queried
from grader.web.quiz_pages import quiz_and_course
from grader.web.typed_form import WHOLE_FORM, TypedForm

blueprint = Blueprint("quiz", __name__, url_prefix="/quizzes/<int:quiz_id>")
blueprint.add_app_template_filter(extending.terms_of)


@blueprint.get("")
def show(quiz_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    quiz, course = quiz_and_course(actor, quiz_id)
    if quiz.plan.mastery_streak:
        return redirect(url_for("mastery.show", quiz_id=quiz_id))
    selection = queried(Selection)
    live = monitoring.watch(school(), actor, quiz_id, selection)
    page: dict[str, Any] = {"quiz": quiz, "course": course, "selection": selection, "live": live}
    if is_fetched():  # the page refreshing itself
        return render_template("quiz/live.html", **page)
    unmarked = sum(answer.is_waiting for answer in written.in_quiz(school(), actor, quiz_id))
    return render_template("quiz/show.html", unmarked=unmarked, **page)


@blueprint.post("/release")
def release(quiz_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    quizzes.get(school(), actor, quiz_id, Need.EDIT)
    choice = posted(ReleaseChoice).release
    setting.set_release(school(), actor, quiz_id, choice)
    flash(setting.RELEASE_SUMMARIES[choice], "success")
    return redirect(url_for(".show", quiz_id=quiz_id), 303)


@blueprint.get("/extensions")
def extensions(quiz_id: int) -> str:
    return _extensions_page(sessions.teacher(), quiz_id, None)


@blueprint.post("/extensions")
def extend_everyone(quiz_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    quizzes.get(school(), actor, quiz_id, Need.EDIT)
    form = TypedForm(request.form)
    extra = form.validated(ExtraTime, {"extra_time_s": form.seconds("extra_time_s") or 0})
    if extra is None:
        return _extensions_page(actor, quiz_id, form), Invalid.status
    outcome = extending.extend_everyone(school(), actor, quiz_id, extra)
    return _extended(quiz_id, "Saved everyone's extra time.", outcome)


@blueprint.route("/extensions/<int:student_id>", methods=["GET", "POST"])
def extension(quiz_id: int, student_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    quiz, course = quiz_and_course(actor, quiz_id, Need.EDIT)
    student = students.get(school(), actor, student_id)
    if student.course_id != course.id:
        raise NotFound("student")
    saved = extending.extensions(school(), actor, quiz_id).get(student_id, NO_EXTENSION)
    form = TypedForm(request.form)
    if request.method != "POST":
        form.show_seconds("extra_time_s", saved.extra_time_s)
        form.show_number("extra_attempts", saved.extra_attempts or None)
        form.show_moment("due_at", saved.due_at, course.zone)
        form.show_moment("closes_at", saved.closes_at, course.zone)
        form.values["excused"] = "on" if saved.excused else ""
    elif granted := form.validated(
        Extension,
        {
            "extra_time_s": form.seconds("extra_time_s"),
            "extra_attempts": form.number("extra_attempts"),
            "due_at": form.moment("due_at", course.zone, saved.due_at),
            "closes_at": form.moment("closes_at", course.zone, saved.closes_at),
            "excused": bool(form["excused"]),
        },
    ):
        try:
            outcome = extending.extend(school(), actor, quiz_id, student_id, granted)
            return _extended(quiz_id, f"Saved for {student.name}.", outcome)
        except Invalid as error:
            form.errors[WHOLE_FORM] = str(error)
    page = {"quiz": quiz, "course": course, "student": student, "form": form}
    return render_template("quiz/extension.html", **page), Invalid.status if form.errors else 200


def _extended(quiz_id: int, done: str, outcome: Rescheduled) -> ResponseReturnValue:
    tone = "warning" if outcome.already_revealed or outcome.still_over else "success"
    flash(" ".join([done, *extending.in_words(outcome)]), tone)
    return redirect(url_for(".extensions", quiz_id=quiz_id), 303)


def _extensions_page(actor: Actor, quiz_id: int, form: TypedForm | None) -> str:
    quiz, course = quiz_and_course(actor, quiz_id)
    if form is None:
        form = TypedForm()
        form.show_seconds("extra_time_s", quiz.extra_time_s)
    selection = queried(Selection)
    if not selection.search:
        selection = selection.model_copy(update={"extended": True})
    live = monitoring.watch(school(), actor, quiz_id, selection)
    return render_template(
        "quiz/extensions.html", quiz=quiz, course=course, form=form, selection=selection, live=live
    )
