"""A quiz as a question bank for Moodle."""

from dataclasses import replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from grader.classroom.access import Actor
from grader.classroom.errors import Invalid
from grader.exchange.banks import sources
from grader.exchange.banks.bank import MAX_VARIANTS
from grader.exchange.banks.sources import BankSize
from grader.serving.downloads import download
from grader.serving.site import school
from grader.web import sessions
from grader.web.quiz_pages import quiz_and_course
from grader.web.typed_form import TypedForm

blueprint = Blueprint("banks", __name__, url_prefix="/quizzes/<int:quiz_id>")


@blueprint.get("/bank")
def show(quiz_id: int) -> str:
    return _page(sessions.teacher(), quiz_id, TypedForm())


@blueprint.get("/bank.xml")
def file(quiz_id: int) -> ResponseReturnValue:
    actor, form = sessions.teacher(), TypedForm(MultiDict(request.args))
    if size := form.validated(BankSize, {"count": form.number("count")}):
        try:
            bank = sources.of_quiz(school(), actor, quiz_id, size)
            return download(sources.download_of(bank), bank.title, "xml", sources.XML)
        except Invalid as error:
            form.errors["count"] = str(error)
    return _page(actor, quiz_id, form), Invalid.status


def _page(actor: Actor, quiz_id: int, form: TypedForm) -> str:
    quiz, course = quiz_and_course(actor, quiz_id)
    bank = sources.of_quiz(school(), actor, quiz_id, BankSize(count=1))
    most = min(MAX_VARIANTS, sources.MAX_FROM_A_QUIZ // len(bank.sources))
    usual = min(most, BankSize().count)
    form.values.setdefault("count", str(usual))
    return render_template(
        "banks/show.html",
        quiz=quiz,
        course=course,
        form=form,
        most=most,
        categories=replace(bank, count=usual).outline(),
    )
