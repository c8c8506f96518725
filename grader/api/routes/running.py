"""Running a quiz: previews, copies, the live view, release and extra time."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from grader.api.calls import Calls
from grader.api.paging import Page, Paging, next_url, page
from grader.api.routes.quizzes import SetQuiz, described
from grader.classroom import copying, extending, items, monitoring, quizzes, setting, students
from grader.classroom.access import Actor, Need
from grader.classroom.copying import QuizCopy
from grader.classroom.extending import ExtraTime
from grader.classroom.monitoring import Selection, Standing, Status
from grader.classroom.plans import Entry
from grader.classroom.ready_made import PRESETS, WRITTEN_QUESTIONS, Preset, WrittenQuestion
from grader.classroom.scheduling import Rescheduled
from grader.classroom.setting import ReleaseChoice
from grader.classroom.windows import NO_EXTENSION, Extension
from grader.serving.site import school
from problems.describe import describe_item

blueprint = Calls("Quizzes", __name__)

EXTENSION = "/quizzes/<int:quiz_id>/extensions/<path:external_id>"


@dataclass(frozen=True)
class ReadyMade:
    presets: dict[str, Preset]
    written_questions: dict[str, WrittenQuestion]


@dataclass(frozen=True)
class LiveView:
    as_of: datetime
    counts: dict[Status, int]
    mean_share: float | None
    open_flags: int
    items: list[Standing]
    next: str | None


@dataclass(frozen=True)
class Granted:
    student: str
    extension: Extension


@blueprint.call("GET", "/ready-made")
def get_ready_made() -> ReadyMade:
    """List the ready-made settings and written questions"""
    return ReadyMade(PRESETS, WRITTEN_QUESTIONS)


@blueprint.call("POST", "/courses/<int:course_id>/preview", repeatable=True)
def preview_item(actor: Actor, course_id: int, body: Entry) -> dict[str, Any]:
    """Draw one item of a plan, with its keys

    Nothing is stored. `hidden_mistakes` lists those that its pinned numbers cannot show.
    """
    return describe_item(items.preview(school(), actor, course_id, body))


@blueprint.call("POST", "/quizzes/<int:quiz_id>/copy", 201)
def copy_quiz(actor: Actor, quiz_id: int, body: QuizCopy) -> SetQuiz:
    """Copy a quiz, without its attempts"""
    return described(copying.copy_quiz(school(), actor, quiz_id, body.course, body.shift_days))


@blueprint.call("GET", "/quizzes/<int:quiz_id>/live")
def watch_quiz(actor: Actor, quiz_id: int, query: Selection) -> LiveView:
    """See who has started and finished, by name"""
    live = monitoring.watch(school(), actor, quiz_id, query)
    is_more = query.page * query.limit < live.matching
    following = next_url(page=query.page + 1) if is_more else None
    return LiveView(
        live.now, live.counts, live.mean_share, live.open_flags, live.standings, following
    )


@blueprint.call("PUT", "/quizzes/<int:quiz_id>/release")
def set_release(actor: Actor, quiz_id: int, body: ReleaseChoice) -> SetQuiz:
    """Release or hold marks and solutions"""
    setting.set_release(school(), actor, quiz_id, body.release)
    return described(quizzes.get(school(), actor, quiz_id))


@blueprint.call("PUT", "/quizzes/<int:quiz_id>/extra-time")
def extend_everyone(actor: Actor, quiz_id: int, body: ExtraTime) -> Rescheduled:
    """Set everyone's extra time

    The reply counts the attempts that had run out of time: those `reopened`, those left closed
    because their solutions were `already_revealed`, and those `still_over` their new deadline.
    """
    return extending.extend_everyone(school(), actor, quiz_id, body)


@blueprint.call("GET", "/quizzes/<int:quiz_id>/extensions")
def list_extensions(actor: Actor, quiz_id: int, query: Paging) -> Page[Granted]:
    """List students' extensions"""
    granted = extending.extensions(school(), actor, quiz_id)
    course_id = quizzes.get(school(), actor, quiz_id).course_id
    extended = (s for s in students.in_course(school(), actor, course_id) if s.id in granted)
    return page(extended, query, lambda s: s.id, lambda s: Granted(s.external_id, granted[s.id]))


@blueprint.call("PUT", EXTENSION)
def extend_student(actor: Actor, quiz_id: int, external_id: str, body: Extension) -> Rescheduled:
    """Give a student extra time, later dates or more attempts, or excuse them"""
    course_id = quizzes.get(school(), actor, quiz_id, Need.EDIT).course_id
    student = students.by_external_id(school(), actor, course_id, external_id)
    return extending.extend(school(), actor, quiz_id, student.id, body)


@blueprint.call("DELETE", EXTENSION)
def withdraw_extension(actor: Actor, quiz_id: int, external_id: str) -> None:
    """Withdraw a student's extension"""
    extend_student(actor, quiz_id, external_id, NO_EXTENSION)
