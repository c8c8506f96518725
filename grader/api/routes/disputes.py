"""Settling disputes: timelines, overrides, flags, unmarked text, regrades and the log."""

from dataclasses import dataclass
from datetime import datetime

from grader.api.calls import Calls
from grader.api.paging import Page, Paging, numbered_page, page
from grader.classroom.access import Actor
from grader.classroom.attempts import Attempt
from grader.classroom.disputes import (
    flags,
    forecast,
    history,
    leftovers,
    overriding,
    regrading,
    timeline,
    written,
)
from grader.classroom.disputes.flags import FlagAnswer, RaisedFlag
from grader.classroom.disputes.forecast import Forecast
from grader.classroom.disputes.history import Event
from grader.classroom.disputes.leftovers import Acceptance, Decision, Leftover
from grader.classroom.disputes.overriding import Override
from grader.classroom.disputes.regrading import Amendment
from grader.classroom.disputes.timeline import Step
from grader.classroom.disputes.written import WrittenAnswer
from grader.classroom.progress import Result, Source, Verdict
from grader.serving.site import school

blueprint = Calls("Disputes", __name__)

ITEM = "/attempts/<int:attempt_id>/items/<int:position>"
PART = f"{ITEM}/parts/<part_id>"


@dataclass(frozen=True)
class Rescored:
    score: float
    max_score: float


@dataclass(frozen=True)
class Regraded:
    changed: int


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    message: str
    mistake: str | None
    follow_through: bool


@dataclass(frozen=True)
class TimelineStep:
    position: int
    part: str
    at: datetime
    source: Source
    typed: str
    read_as: str | None
    then: Judgement
    now: Judgement


@dataclass(frozen=True)
class Timeline:
    submissions: list[TimelineStep]
    events: list[Event]


@blueprint.call("GET", "/attempts/<int:attempt_id>/timeline")
def get_timeline(actor: Actor, attempt_id: int) -> Timeline:
    """Read what was typed, how it was read, and its verdict then and now

    This is the teacher's view: it is not safe to show a student before release.
    """
    record = timeline.of(school(), actor, attempt_id)
    moments = [(item.position, moment) for item in record.items for moment in item.timeline]
    events = [*record.events, *(moment for _, moment in moments if isinstance(moment, Event))]
    return Timeline(
        [_step(position, moment) for position, moment in moments if isinstance(moment, Step)],
        sorted(events, key=lambda event: event.id),
    )


@blueprint.call("PUT", f"{PART}/override")
def override_mark(
    actor: Actor, attempt_id: int, position: int, part_id: str, body: Override
) -> Rescored:
    """Override a part's mark, or mark a written answer"""
    return _rescored(overriding.set_mark(school(), actor, attempt_id, position, part_id, body))


@blueprint.call("DELETE", f"{PART}/override")
def lift_override(actor: Actor, attempt_id: int, position: int, part_id: str) -> None:
    """Lift an override"""
    overriding.lift(school(), actor, attempt_id, position, part_id)


@blueprint.call("GET", "/quizzes/<int:quiz_id>/written")
def list_written_answers(actor: Actor, quiz_id: int, query: Paging) -> Page[WrittenAnswer]:
    """List the written answers of finished attempts"""
    return numbered_page(written.in_quiz(school(), actor, quiz_id), query)


@blueprint.call("GET", "/quizzes/<int:quiz_id>/flags")
def list_flags(actor: Actor, quiz_id: int, query: Paging) -> Page[RaisedFlag]:
    """List the items that students have flagged"""
    return numbered_page(flags.in_quiz(school(), actor, quiz_id), query)


@blueprint.call("POST", f"{ITEM}/flag/reply")
def answer_flag(actor: Actor, attempt_id: int, position: int, body: FlagAnswer) -> RaisedFlag:
    """Reply to a flag, or resolve it"""
    return flags.answer(school(), actor, attempt_id, position, body)


@blueprint.call("GET", "/quizzes/<int:quiz_id>/leftovers")
def list_leftovers(actor: Actor, quiz_id: int, query: Paging) -> Page[Leftover]:
    """List final drafts that were not marked, and saves that came too late"""
    return numbered_page(leftovers.in_quiz(school(), actor, quiz_id), query)


@blueprint.call("POST", f"{PART}/accept")
def accept_leftover(
    actor: Actor, attempt_id: int, position: int, part_id: str, body: Acceptance
) -> Rescored:
    """Mark a final draft or a late save

    It counts as given when it was saved, or when the attempt ended if that is earlier.
    """
    return _rescored(leftovers.accept(school(), actor, attempt_id, position, part_id, body))


@blueprint.call("POST", f"{PART}/dismiss")
def dismiss_leftover(
    actor: Actor, attempt_id: int, position: int, part_id: str, body: Decision
) -> None:
    """Leave a final draft or a late save unmarked"""
    leftovers.dismiss(school(), actor, attempt_id, position, part_id, body)


@blueprint.call("POST", "/quizzes/<int:quiz_id>/regrade/preview", repeatable=True)
def preview_regrade(actor: Actor, quiz_id: int, body: Amendment) -> Forecast:
    """See whose score a regrade would change, and which mistakes would pass"""
    return forecast.preview(school(), actor, quiz_id, body)


@blueprint.call("POST", "/quizzes/<int:quiz_id>/regrade", repeatable=True)
def regrade_quiz(actor: Actor, quiz_id: int, body: Amendment) -> Regraded:
    """Change tolerances or points, or drop items, and mark every attempt again

    `changed` counts the attempts whose score moved. If it is cut short, send it again.
    """
    return Regraded(regrading.regrade(school(), actor, quiz_id, body))


@blueprint.call("GET", "/quizzes/<int:quiz_id>/log")
def read_log(actor: Actor, quiz_id: int, query: Paging) -> Page[Event]:
    """Read what was done to a quiz and its attempts, oldest first"""
    events = history.oldest_first(school(), actor, quiz_id, query.after, query.limit + 1)
    return page(events, query, lambda event: event.id, lambda event: event)


def _rescored(attempt: Attempt) -> Rescored:
    return Rescored(attempt.score, attempt.max_score)


def _step(position: int, step: Step) -> TimelineStep:
    said = (step.part, step.at, step.source, step.typed, step.read_as)
    return TimelineStep(position, *said, _judgement(step.then), _judgement(step.now))


def _judgement(result: Result) -> Judgement:
    return Judgement(result.verdict, result.message, result.mistake, result.follow_through)
