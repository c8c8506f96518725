"""A course's tie to an LMS, who is who, and the scores that go back."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import Field

from grader.api.calls import Calls
from grader.api.paging import Page, Paging, numbered_page
from grader.classroom import merging, students
from grader.classroom.access import Actor
from grader.classroom.errors import NotFound
from grader.classroom.fields import Input, Line
from grader.classroom.lms import contexts, deliveries, handovers, members, syncing
from grader.serving.site import school

blueprint = Calls("LMS", __name__)


@dataclass(frozen=True)
class Tie:
    course: int
    issuer: str
    deployment_id: str
    context_id: str
    title: str
    is_syncing: bool
    synced_at: datetime | None
    sync_fault: str | None


@dataclass(frozen=True)
class PossibleMatch:
    member: int
    name: str
    email: str | None
    student: str


class Decision(Input):
    student: Line | None = Field(description="An `external_id`; null if not on the roster.")


@dataclass(frozen=True)
class Resent:
    queued: int


@blueprint.call("GET", "/courses/<int:course_id>/lms")
def get_tie(actor: Actor, course_id: int) -> Tie:
    """Read which LMS course this one is tied to"""
    context = contexts.of_course(school(), actor, course_id)
    if context is None:
        raise NotFound("tie to an LMS")
    return Tie(
        course=course_id,
        issuer=context.issuer,
        deployment_id=context.deployment_id,
        context_id=context.lms_id,
        title=context.title,
        is_syncing=context.sync_due_at is not None,
        synced_at=context.synced_at,
        sync_fault=context.sync_fault,
    )


@blueprint.call("DELETE", "/courses/<int:course_id>/lms")
def untie_course(actor: Actor, course_id: int) -> None:
    """Untie a course from its LMS"""
    contexts.untie(school(), actor, course_id)


@blueprint.call("POST", "/courses/<int:course_id>/lms/codes", 201)
def offer_course(actor: Actor, course_id: int) -> handovers.Handover:
    """Make a one-time code that ties this course, or copies it if it is already tied"""
    return handovers.offer(school(), actor, course_id)


@blueprint.call("POST", "/courses/<int:course_id>/lms/handover", 204, repeatable=True)
def accept_course(actor: Actor, course_id: int, body: handovers.Presented) -> None:
    """Use another course's code in this one"""
    handovers.accept(school(), actor, course_id, body)


@blueprint.call("POST", "/courses/<int:course_id>/lms/sync", 202)
def sync_students(actor: Actor, course_id: int) -> Tie:
    """Sync the students with the LMS

    It runs in the background: read the tie until `is_syncing` is false. Students who have left
    the LMS course are withdrawn.
    """
    syncing.request(school(), actor, course_id)
    return get_tie(actor, course_id)


@blueprint.call("GET", "/courses/<int:course_id>/lms/matches")
def list_matches(actor: Actor, course_id: int, query: Paging) -> Page[PossibleMatch]:
    """List people in the LMS who may be students on the roster"""
    found = (
        PossibleMatch(each.member.id, each.member.name, each.member.email, each.student.external_id)
        for each in members.matches(school(), actor, course_id)
    )
    return numbered_page(found, query)


@blueprint.call("PUT", "/courses/<int:course_id>/lms/matches/<int:member_id>", 204)
def decide_match(actor: Actor, course_id: int, member_id: int, body: Decision) -> None:
    """Say which student a person in the LMS is"""
    student_id = None
    if body.student:
        student_id = students.by_external_id(school(), actor, course_id, body.student).id
    members.decide(school(), actor, course_id, [(member_id, student_id)])


@blueprint.call("POST", "/courses/<int:course_id>/merges", 204)
def merge_students(actor: Actor, course_id: int, body: merging.Pair) -> None:
    """Merge two records of one student, keeping all their work"""
    merging.merge_named(school(), actor, course_id, body)


@blueprint.call("GET", "/quizzes/<int:quiz_id>/deliveries")
def list_deliveries(actor: Actor, quiz_id: int, query: Paging) -> Page[deliveries.Delivery]:
    """List how each score's return to the LMS stands"""
    return numbered_page(deliveries.of_quiz(school(), actor, quiz_id), query)


@blueprint.call("POST", "/quizzes/<int:quiz_id>/deliveries", 202)
def resend_scores(actor: Actor, quiz_id: int, body: deliveries.Resending) -> Resent:
    """Send a quiz's scores to the LMS again"""
    return Resent(deliveries.resend(school(), actor, quiz_id, body))
