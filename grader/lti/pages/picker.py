"""Choosing the quiz that a new link in the LMS opens."""

from flask import Blueprint, Response, make_response, render_template, request

from grader.classroom import courses, quizzes
from grader.classroom.access import Need
from grader.classroom.errors import NotFound
from grader.classroom.lms.addresses import origin_of
from grader.lti import deep_linking
from grader.serving.headers import policy
from grader.serving.site import external_url, school
from grader.web import sessions

blueprint = Blueprint("picker", __name__, url_prefix="/lti/pick")


@blueprint.get("/<token>")
def choose(token: str) -> str:
    actor = sessions.teacher()
    question, _ = deep_linking.recall(school(), actor, token)
    course = courses.get(school(), actor, question.course_id, Need.EDIT)
    listed = quizzes.in_course(school(), actor, course.id)
    return render_template("lti/choose.html", course=course, quizzes=listed)


@blueprint.post("/<token>")
def answer(token: str) -> Response:
    actor = sessions.teacher()
    question, platform = deep_linking.recall(school(), actor, token)
    courses.get(school(), actor, question.course_id, Need.EDIT)
    by_id = {str(quiz.id): quiz for quiz in quizzes.in_course(school(), actor, question.course_id)}
    chosen = request.form.get("quiz")
    if chosen and chosen not in by_id:
        raise NotFound("quiz in this course")
    quiz = by_id.get(chosen or "")
    signed = deep_linking.answer(school(), question, platform, quiz, external_url("lti.launch"))
    response = make_response(
        render_template("lti/answer.html", url=question.return_url, jwt=signed)
    )
    response.headers["Content-Security-Policy"] = policy(
        framed_by=platform.origins,
        posts_to=[str(origin_of(question.return_url)), *platform.origins],
    )
    return response
