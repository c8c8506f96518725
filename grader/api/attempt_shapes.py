"""An attempt as the API gives it: what its student may see, unless the keys are asked for."""

from collections import defaultdict
from datetime import datetime
from typing import Any, NotRequired

from typing_extensions import TypedDict

from grader.classroom.log import Logged
from grader.classroom.progress import Result, Source, Verdict
from grader.classroom.reviewing import StudentView
from grader.serving.site import external_url
from problems.describe import describe_part
from problems.item import Item, Params, Part


class PartResult(TypedDict):
    verdict: Verdict
    mistake: str | None
    follow_through: bool | None
    message: str
    tries_left: NotRequired[int | None]


class Marks(TypedDict):
    parts: dict[str, PartResult]
    score: float | None
    max_score: float


class PastSubmission(TypedDict):
    answers: dict[str, str]
    submitted_at: datetime
    source: Source
    parts: dict[str, PartResult]


class FigureLink(TypedDict):
    alt: str
    url: str


class AttemptItem(TypedDict):
    position: int
    family: str
    title: str
    prompt: str
    figures: list[FigureLink]
    parts: list[dict[str, Any]]
    hints: list[str]
    score: float | None
    max_score: float
    submissions: list[PastSubmission]
    solution: NotRequired[list[str]]
    params: NotRequired[Params]


class Attempt(TypedDict):
    id: int
    quiz: int
    student: str
    number: int
    started_at: datetime
    ends_at: datetime | None
    finished_at: datetime | None
    score: float | None
    max_score: float
    items: list[AttemptItem]
    launch_url: NotRequired[str]


class KeyedView(StudentView, frozen=True):
    """Whoever is given the keys is kept from nothing else."""

    shows_marks = True

    def shows_solution(self, item: Item) -> bool:
        return True


def part_result(view: StudentView, result: Result) -> PartResult:
    shown = view.result(result)
    return {
        "verdict": shown.verdict,
        "mistake": shown.mistake,
        "follow_through": shown.follow_through if view.shows_marks else None,
        "message": shown.message,
    }


def attempt(view: StudentView, student: str, items: list[Item], log: list[Logged]) -> Attempt:
    by_position = defaultdict(list)
    for entry in log:
        by_position[entry.position].append(_submission(view, entry))
    return {
        "id": view.attempt.id,
        "quiz": view.attempt.quiz.id,
        "student": student,
        "number": view.attempt.number,
        "started_at": view.attempt.started_at,
        "ends_at": view.attempt.ends_at,
        "finished_at": view.attempt.finished_at,
        "score": view.score,
        "max_score": view.attempt.max_score,
        "items": [_item(view, at, item, by_position[at]) for at, item in enumerate(items, start=1)],
    }


def _item(
    view: StudentView, position: int, item: Item, submissions: list[PastSubmission]
) -> AttemptItem:
    slot = view.attempt.scheme.slots[position - 1]
    place = {"attempt_id": view.attempt.id, "position": position}
    shaped: AttemptItem = {
        "position": position,
        "family": item.family,
        "title": item.title,
        "prompt": item.prompt,
        "figures": [
            {"alt": figure.alt, "url": external_url("api_attempts.get_figure", **place, number=n)}
            for n, figure in enumerate(item.figures, start=1)
        ],
        "parts": [_part(view, position, item, part) for part in item.parts],
        "hints": list(view.hints(position, item)),
        "score": view.points(position),
        "max_score": 0 if slot.dropped else slot.points,
        "submissions": submissions,
    }
    if view.shows_solution(item):
        shaped["solution"] = list(item.solution)
    if isinstance(view, KeyedView):
        shaped["params"] = item.params
    return shaped


def _part(view: StudentView, position: int, item: Item, part: Part) -> dict[str, Any]:
    status = view.part(position, part)
    return describe_part(part, item.tolerance, key=isinstance(view, KeyedView)) | {
        "answer": status.standing,
        "result": status.result and part_result(view, status.result),
        "tries_left": status.tries_left,
    }


def _submission(view: StudentView, entry: Logged) -> PastSubmission:
    return {
        "answers": entry.submission.answers,
        "submitted_at": entry.submission.submitted_at,
        "source": entry.submission.source,
        "parts": {name: part_result(view, result) for name, result in entry.results.items()},
    }
