"""Setting quizzes."""

from dataclasses import dataclass
from datetime import datetime

from grader.api.calls import Calls
from grader.api.paging import Page, Paging, page
from grader.classroom import quizzes, setting
from grader.classroom.access import Actor
from grader.classroom.plans import Plan
from grader.classroom.quizzes import Quiz, Release
from grader.serving.site import school

blueprint = Calls("Quizzes", __name__)


@dataclass(frozen=True)
class SetQuiz:
    id: int
    course: int
    title: str
    max_score: float
    release: Release
    extra_time_s: int
    last_end_at: datetime | None
    plan: Plan


def described(quiz: Quiz) -> SetQuiz:
    return SetQuiz(
        id=quiz.id,
        course=quiz.course_id,
        title=quiz.plan.title,
        max_score=quiz.plan.max_score,
        release=quiz.release,
        extra_time_s=quiz.extra_time_s,
        last_end_at=quiz.last_end_at,
        plan=quiz.plan,
    )


@blueprint.call("POST", "/courses/<int:course_id>/quizzes", 201)
def create_quiz(actor: Actor, course_id: int, body: Plan) -> SetQuiz:
    """Set a quiz"""
    return described(setting.create(school(), actor, course_id, body))


@blueprint.call("GET", "/courses/<int:course_id>/quizzes")
def list_quizzes(actor: Actor, course_id: int, query: Paging) -> Page[SetQuiz]:
    """List a course's quizzes"""
    return page(quizzes.in_course(school(), actor, course_id), query, lambda q: q.id, described)


@blueprint.call("GET", "/quizzes/<int:quiz_id>")
def get_quiz(actor: Actor, quiz_id: int) -> SetQuiz:
    """Read a quiz"""
    return described(quizzes.get(school(), actor, quiz_id))


@blueprint.call("PUT", "/quizzes/<int:quiz_id>")
def change_quiz(actor: Actor, quiz_id: int, body: Plan) -> SetQuiz:
    """Replace a quiz's plan

    Send the whole of `plan`, keeping each item's `id`. Attempts already drawn take the new dates
    and nothing else, until a regrade.
    """
    setting.change(school(), actor, quiz_id, body)
    return get_quiz(actor, quiz_id)


@blueprint.call("DELETE", "/quizzes/<int:quiz_id>")
def delete_quiz(actor: Actor, quiz_id: int) -> None:
    """Delete a quiz that nobody has started"""
    setting.remove(school(), actor, quiz_id)
