"""What a class's work on a quiz shows, and the answers behind each figure."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import items
from grader.classroom.reports import insight
from grader.classroom.reports.insight import AnswerSearch, Scope
from grader.classroom.reports.item_statistics import FEWEST_TO_COMPARE
from grader.serving.site import school
from grader.web import sessions
from grader.web.forms import queried
from grader.web.lessons import LESSONS
from grader.web.paging import paged
from grader.web.quiz_pages import quiz_and_course

blueprint = Blueprint("insight", __name__, url_prefix="/quizzes/<int:quiz_id>/insight")

PAGE_SIZE = 50


@blueprint.get("")
def show(quiz_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    quiz, course = quiz_and_course(actor, quiz_id)
    if quiz.plan.mastery_streak:
        return redirect(url_for("mastery.show", quiz_id=quiz_id))
    scope, families = queried(Scope), items.families_for(school(), actor, course.id)
    return render_template(
        "insight/show.html",
        quiz=quiz,
        course=course,
        scope=scope,
        insight=insight.of_quiz(school(), actor, quiz_id, scope),
        lessons={family.id: LESSONS.get(family.topic) for family in families.values()},
        fewest_to_compare=FEWEST_TO_COMPARE,
    )


@blueprint.get("/answers")
def answers(quiz_id: int) -> str:
    actor = sessions.teacher()
    quiz, course = quiz_and_course(actor, quiz_id)
    search = queried(AnswerSearch)
    figure, found = insight.wrong_answers(school(), actor, quiz_id, search)
    return render_template(
        "insight/answers.html",
        quiz=quiz,
        course=course,
        search=search,
        figure=figure,
        page=paged(found, PAGE_SIZE),
    )
