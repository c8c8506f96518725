"""A student's quizzes, and starting one."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import agenda, courses, starting
from grader.classroom.agenda import Assignment
from grader.classroom.errors import Invalid, Refused, Throttled
from grader.classroom.practice import follow_ups
from grader.serving.site import school
from grader.web import sessions

blueprint = Blueprint("student", __name__, url_prefix="/my")


@blueprint.get("")
def home() -> str:
    actor = sessions.student()
    assignments = agenda.assignments(school(), actor)
    course = courses.get(school(), actor, actor.course_id or 0)
    return render_template(
        "student/home.html",
        course=course,
        assignments=assignments,
        follow_ups=follow_ups.waiting_for(school(), actor),
    )


@blueprint.get("/quizzes/<int:quiz_id>")
def quiz(quiz_id: int) -> ResponseReturnValue:
    assignment = agenda.assignment(school(), sessions.student(), quiz_id)
    if assignment.window.quiz.plan.mastery_streak:
        return redirect(url_for("practice.homework", quiz_id=quiz_id))
    return _quiz_page(assignment)


@blueprint.post("/quizzes/<int:quiz_id>")
def start(quiz_id: int) -> ResponseReturnValue:
    actor = sessions.student()
    room_code = request.form.get("room_code", "")
    try:
        attempt, is_new = starting.start(school(), actor, quiz_id, actor.student_id or 0, room_code)
    except (Refused, Invalid, Throttled) as error:
        return _quiz_page(agenda.assignment(school(), actor, quiz_id), error), error.status
    if is_new:
        return redirect(url_for("attempt.item", attempt_id=attempt.id, position=1), 303)
    return redirect(url_for("attempt.show", attempt_id=attempt.id), 303)


def _quiz_page(assignment: Assignment, error: Exception | None = None) -> str:
    course = courses.get(school(), sessions.student(), assignment.window.quiz.course_id)
    return render_template("student/quiz.html", course=course, assignment=assignment, error=error)
