"""A quiz on paper: making sets, printing papers and keys, and entering marks."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import starting
from grader.classroom.access import Actor, Need
from grader.classroom.errors import Invalid, NotFound, Refused
from grader.classroom.papers import making, marks, stored
from grader.classroom.papers.making import Recipients
from grader.classroom.papers.marks import Marks
from grader.classroom.papers.stored import Paper, Printed
from grader.classroom.people import directory
from grader.classroom.people.directory import Search
from grader.classroom.windows import Window
from grader.classroom.wording import plural, points
from grader.serving.site import school
from grader.web import paper_view, sessions
from grader.web.forms import posted
from grader.web.paging import paged
from grader.web.quiz_pages import quiz_and_course
from grader.web.typed_form import WHOLE_FORM, TypedForm

blueprint = Blueprint("papers", __name__, url_prefix="/quizzes/<int:quiz_id>")

SET = "/paper-sets/<int:set_id>"
ITEMS_IN_A_PRINT_JOB = 300  # a browser's print preview labours over more
PAPERS_LISTED = 100


@blueprint.get("/papers")
def show(quiz_id: int) -> str:
    return _overview(sessions.teacher(), quiz_id, TypedForm())


@blueprint.post("/papers")
def make(quiz_id: int) -> ResponseReturnValue:
    actor, form = sessions.teacher(), TypedForm(request.form)
    quiz_and_course(actor, quiz_id, Need.EDIT)
    try:
        made = making.make(school(), actor, quiz_id, posted(Recipients))
    except (Invalid, NotFound, Refused) as error:
        form.errors[WHOLE_FORM] = str(error)
        return _overview(actor, quiz_id, form), error.status
    flash(f"Set {made.id} is ready, with {plural(made.papers, 'paper')}.", "success")
    return redirect(url_for(".show", quiz_id=quiz_id), 303)


@blueprint.get(SET)
def one_set(quiz_id: int, set_id: int) -> str:
    context, papers = _set(sessions.teacher(), quiz_id, set_id)
    return render_template(
        "papers/set.html",
        page=paged(papers, PAPERS_LISTED),
        unmarked=next((paper for paper in papers if not paper.attempt_id), None),
        **context,
    )


@blueprint.post(f"{SET}/delete")
def discard(quiz_id: int, set_id: int) -> ResponseReturnValue:
    making.discard(school(), sessions.teacher(), quiz_id, set_id)
    flash(f"Set {set_id} is deleted.", "success")
    return redirect(url_for(".show", quiz_id=quiz_id), 303)


@blueprint.get(f"{SET}/print")
def printable(quiz_id: int, set_id: int) -> str:
    return _print_job("papers/print.html", quiz_id, set_id)


@blueprint.get(f"{SET}/key")
def key(quiz_id: int, set_id: int) -> str:
    return _print_job("papers/key.html", quiz_id, set_id, is_short="short" in request.args)


@blueprint.route("/papers/<int:paper_id>", methods=["GET", "POST"])
def enter_marks(quiz_id: int, paper_id: int) -> ResponseReturnValue:
    actor, form = sessions.teacher(), TypedForm(request.form)
    need = Need.MARK if request.method == "POST" else Need.VIEW
    paper = stored.one_paper(school(), actor, quiz_id, paper_id, need)
    [(_, printed)] = stored.contents(school(), [paper])
    context, papers = _set(actor, quiz_id, paper.set_id)
    following = next((each for each in papers if each.id > paper_id and not each.attempt_id), None)
    if request.method != "POST":
        for position, earned in enumerate(marks.entered(school(), paper, printed) or (), start=1):
            form.values[f"points.{position}"] = points(earned)
    elif given := _typed_marks(form, printed):
        try:
            return _saved(
                quiz_id, marks.enter(school(), actor, quiz_id, paper_id, given), following
            )
        except Refused as error:
            form.errors[WHOLE_FORM] = str(error)
    page = render_template(
        "papers/marks.html", paper=paper, printed=printed, following=following, form=form, **context
    )
    return page, Invalid.status if form.errors else 200


def _overview(actor: Actor, quiz_id: int, form: TypedForm) -> str:
    quiz, course = quiz_and_course(actor, quiz_id)
    listing = directory.search(school(), actor, course.id, Search())
    return render_template(
        "papers/show.html",
        quiz=quiz,
        course=course,
        form=form,
        listing=listing,
        sets=stored.sets(school(), actor, quiz_id),
        waiting=len(making.waiting(school(), actor, quiz, Recipients())),
        most=making.most_papers(quiz),
        is_open=starting.refusal(Window(quiz), 0, school().now()) is None,
    )


def _set(actor: Actor, quiz_id: int, set_id: int) -> tuple[dict[str, Any], list[Paper]]:
    """What every page about a set is given, and the set's papers."""
    quiz, course = quiz_and_course(actor, quiz_id)
    found, papers = stored.one_set(school(), actor, quiz_id, set_id)
    return {"quiz": quiz, "course": course, "set": found, "view": paper_view}, papers


def _print_job(template: str, quiz_id: int, set_id: int, **options: bool) -> str:
    context, papers = _set(sessions.teacher(), quiz_id, set_id)
    if only := request.args.get("paper", type=int):
        papers = [paper for paper in papers if paper.id == only]
    length = sum(len(printed) for _, printed in stored.contents(school(), papers[:1]))
    page = paged(papers, max(1, ITEMS_IN_A_PRINT_JOB // max(1, length)))
    papers_in_job = stored.contents(school(), page.items)
    return render_template(template, page=page, papers=papers_in_job, **context, **options)


def _typed_marks(form: TypedForm, printed: list[Printed]) -> Marks | None:
    given = []
    for position, each in enumerate(printed, start=1):
        name = f"points.{position}"
        amount = form.number(name)
        if amount is None or amount < 0:
            form.errors.setdefault(name, f"Give from 0 to {points(each.points)} points.")
        elif fault := marks.excess(amount, each):
            form.errors[name] = fault
        else:
            given.append(min(amount, each.points))
    return None if form.errors else Marks(points=given)


def _saved(quiz_id: int, paper: Paper, following: Paper | None) -> ResponseReturnValue:
    flash(
        f"{paper.name} has {points(paper.score or 0)} of {points(paper.max_score or 0)}.", "success"
    )
    if following:
        return redirect(url_for(".enter_marks", quiz_id=quiz_id, paper_id=following.id), 303)
    return redirect(url_for(".one_set", quiz_id=quiz_id, set_id=paper.set_id), 303)
