"""Taking a quiz on a student's behalf."""

from dataclasses import dataclass
from typing import Literal

from flask import Response
from pydantic import Field

from grader.api import attempt_shapes as shapes
from grader.api.calls import Calls, Reply
from grader.classroom import (
    answering,
    drafts,
    finishing,
    launching,
    log,
    quizzes,
    reviewing,
    starting,
    students,
)
from grader.classroom.access import Actor
from grader.classroom.drafts import Answers
from grader.classroom.errors import NotFound
from grader.classroom.fields import Input, Line
from grader.classroom.reviewing import StudentView
from grader.serving.site import external_url, school
from problems.figures.rendering import render

blueprint = Calls("Attempts", __name__)

ATTEMPT = "/attempts/<int:attempt_id>"
ITEM = f"{ATTEMPT}/items/<int:position>"


class Start(Input):
    student: Line = Field(description="The student's `external_id`.")


class Including(Input):
    include: Literal["key"] | None = Field(None, description="Not for the student's eyes.")


class HintRequest(Input):
    seen: int = Field(ge=0, description="How many they have, so that asking twice costs once.")


@dataclass(frozen=True)
class Hints:
    hints: list[str]


@dataclass(frozen=True)
class Launch:
    launch_url: str


@blueprint.call("POST", "/quizzes/<int:quiz_id>/attempts", 201, 200, repeatable=True)
def start_attempt(actor: Actor, quiz_id: int, body: Start) -> Reply[shapes.Attempt]:
    """Start an attempt, or return the one still open"""
    course_id = quizzes.get(school(), actor, quiz_id).course_id
    student = students.by_external_id(school(), actor, course_id, body.student)
    attempt, is_new = starting.start(school(), actor, quiz_id, student.id)
    shaped = get_attempt(actor, attempt.id, Including())
    shaped["launch_url"] = create_launch_link(actor, attempt.id).launch_url
    return Reply(shaped, 201 if is_new else 200)


@blueprint.call("GET", ATTEMPT)
def get_attempt(actor: Actor, attempt_id: int, query: Including) -> shapes.Attempt:
    """Read an attempt

    Prompts, hints and solutions are Markdown with `$…$` maths. An item has a `solution` once the
    quiz's rules release it.
    """
    view, items = reviewing.whole(school(), actor, attempt_id)
    if query.include == "key":
        view = shapes.KeyedView(view.attempt, view.now)
    student = students.get(school(), actor, view.attempt.student_id)
    return shapes.attempt(view, student.external_id, items, log.of(school(), view.attempt))


@blueprint.call("POST", f"{ITEM}/submissions")
def submit_answers(actor: Actor, attempt_id: int, position: int, body: Answers) -> shapes.Marks:
    """Submit answers to some or all of an item's parts

    A value that was tried before, and text that cannot be read, use no try. If any part has no
    try left, the reply is 409 and nothing is submitted.
    """
    submitted = answering.submit(school(), actor, attempt_id, position, body)
    view = StudentView(submitted.attempt, submitted.at)
    parts = {}
    for part in submitted.item.parts:
        if result := submitted.results.get(part.id):
            parts[part.id] = shapes.part_result(view, result)
            parts[part.id]["tries_left"] = view.tries_left(position, part)
    return {"parts": parts, "score": view.score, "max_score": submitted.attempt.max_score}


@blueprint.call("PUT", f"{ITEM}/draft")
def save_draft(actor: Actor, attempt_id: int, position: int, body: Answers) -> None:
    """Save typing, to be submitted when the attempt ends"""
    drafts.save(school(), actor, attempt_id, position, body)


@blueprint.call("POST", f"{ITEM}/hints")
def reveal_hint(actor: Actor, attempt_id: int, position: int, body: HintRequest) -> Hints:
    """Reveal the next hint"""
    shown = answering.reveal_hint(school(), actor, attempt_id, position, body.seen)
    item = reviewing.one_item(school(), actor, attempt_id, position).item
    return Hints(list(item.hints[:shown]))


@blueprint.call("POST", f"{ITEM}/flag")
def flag_item(actor: Actor, attempt_id: int, position: int, body: answering.Flag) -> None:
    """Ask the teacher to look at an item"""
    answering.flag(school(), actor, attempt_id, position, body)


@blueprint.call("GET", f"{ITEM}/figures/<int:number>", files=("image/svg+xml",))
def get_figure(actor: Actor, attempt_id: int, position: int, number: int) -> Response:
    """Draw one of a prompt's figures"""
    figures = reviewing.one_item(school(), actor, attempt_id, position).item.figures
    if not 1 <= number <= len(figures):
        raise NotFound("figure")
    return Response(render(figures[number - 1]), mimetype="image/svg+xml")


@blueprint.call("POST", f"{ATTEMPT}/finish")
def finish_attempt(actor: Actor, attempt_id: int) -> shapes.Attempt:
    """Finish an attempt"""
    finishing.finish(school(), actor, attempt_id)
    return get_attempt(actor, attempt_id, Including())


@blueprint.call("POST", f"{ATTEMPT}/launch", 201)
def create_launch_link(actor: Actor, attempt_id: int) -> Launch:
    """Make a link that opens an attempt, finished or not, in a browser"""
    token = launching.issue(school(), actor, attempt_id)
    return Launch(external_url("launch.confirm", token=token))
