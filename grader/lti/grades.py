"""Assignment and Grade Services: emptying the outbox into the platforms' gradebooks."""

import time
from contextlib import suppress
from typing import Any

from grader.classroom.lms import line_items, outbox, turns
from grader.classroom.lms.platforms import Platform
from grader.classroom.lms.reports import CLEARED, Report
from grader.classroom.lms.turns import Parcel, Turn
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.lti import calls, names
from grader.lti.claims import Document, ServiceUrl
from grader.lti.services import Service

SCORE = "application/vnd.ims.lis.v1.score+json"
LINE_ITEM = "application/vnd.ims.lis.v2.lineitem+json"
LINE_ITEMS = "application/vnd.ims.lis.v2.lineitemcontainer+json"
TURN_S = 5  # then other platforms, and newer scores, get theirs


class LineItem(Document):
    id: ServiceUrl
    resourceId: str | None = None


def deliver(school: School) -> None:
    """Send what is due, until nothing is."""
    while True:
        outbox.collect(school)
        sent = [_take_turn(school, platform) for platform in turns.platforms_with_work(school)]
        if not any(sent):
            return


def line_item_for(quiz: Quiz) -> dict[str, Any]:
    return {
        "label": quiz.plan.title,
        "scoreMaximum": quiz.plan.max_score or 1,
        "resourceId": _resource_id(quiz),
    }


def _take_turn(school: School, platform: Platform) -> bool:
    turn = Turn(school, platform)
    ends_at = time.monotonic() + TURN_S
    has_sent = False
    try:
        while time.monotonic() < ends_at and (parcel := turn.take()):
            has_sent = True
            try:
                _send(turn, parcel)
            except calls.Unavailable as error:
                turn.settle(parcel, "pending", str(error), error.retry_after_s)
            except calls.Declined as error:
                turn.settle(parcel, "refused", str(error))
            else:
                turn.settle(parcel, "delivered")
    finally:
        turn.end()
    return has_sent


def _send(turn: Turn, parcel: Parcel) -> None:
    path, mark, query = (parcel.url or _make_line_item(turn, parcel)).partition("?")
    url = f"{path.rstrip('/')}/scores{mark}{query}"
    calls.require_registered(turn.platform.origins, url)
    score = {
        "userId": parcel.subject,
        "timestamp": parcel.stamp.isoformat(timespec="milliseconds"),
        **_marks(parcel.report),
        # Or Canvas would spend one of the assignment's attempts on each update.
        "https://canvas.instructure.com/lti/submission": {"new_submission": False},
    }
    _ready(turn, names.SCORE_SCOPE).post(url, SCORE, score)


def _marks(report: Report) -> dict[str, Any]:
    if report == CLEARED:
        return {"activityProgress": "Initialized", "gradingProgress": "NotReady"}
    return {
        "scoreGiven": report.score,
        "scoreMaximum": report.max_score,
        "activityProgress": "Completed" if report.completed else "InProgress",
        "gradingProgress": "FullyGraded",  # with any other, Moodle drops the score
    }


def _make_line_item(turn: Turn, parcel: Parcel) -> str:
    """Look first, in case an earlier try made it and its reply was lost."""
    container, wanted = parcel.container_url or "", _resource_id(parcel.quiz)
    search = f"{container}{'&' if '?' in container else '?'}resource_id={wanted}"
    found: list[LineItem] = []
    with suppress(calls.Declined):
        found = _ready(turn, names.LINE_ITEM_SCOPE).get(search, LINE_ITEMS).read(list[LineItem])
    url = next((item.id for item in found if item.resourceId == wanted), None)
    if url is None:
        document = {**line_item_for(parcel.quiz), "resourceLinkId": parcel.link_id}
        reply = _ready(turn, names.LINE_ITEM_SCOPE).post(container, LINE_ITEM, document)
        url = reply.read(LineItem).id
    line_items.record_made(turn.school, parcel.line_item_id, url)
    return url


def _ready(turn: Turn, scope: str) -> Service:
    """With its token in hand and the lease renewed, so that the call ends within the lease."""
    service = Service(turn.school, turn.platform, scope)
    service.token()
    if not turn.still_holds():
        raise calls.Unavailable("The LMS did not answer in time.")
    return service


def _resource_id(quiz: Quiz) -> str:
    return f"ravine-quiz-{quiz.id}"
