"""What a student may see of an attempt. Every door shows them marks through this module."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import Connection, bindparam, select

from grader.classroom import attempts, drafts, finishing
from grader.classroom.access import Actor, Need
from grader.classroom.answering import Submitted
from grader.classroom.attempts import Attempt
from grader.classroom.drafts import Draft
from grader.classroom.progress import SAVED, SCORE_DECIMALS, Result, tries_left
from grader.classroom.school import School
from grader.storage.tables.quizzes import flags
from problems.item import Item, Part


class PartStatus(Struct, frozen=True):
    typed: str  # what belongs in the box: the latest draft or submission
    is_draft: bool
    sequence: int  # of the latest draft or submission
    standing: str | None  # the answer that counts
    result: Result | None  # of the latest submission
    tries_left: int | None
    points: float | None
    max_points: float
    is_overridden: bool
    reason: str  # the teacher's, for an override


class FlagStatus(Struct, frozen=True):
    note: str
    reply: str | None
    resolved_at: datetime | None


class StudentView(Struct, frozen=True):
    attempt: Attempt
    now: datetime

    @property
    def is_open(self) -> bool:
        return self.attempt.is_open(self.now)

    @property
    def shows_marks(self) -> bool:
        """An early release shows nothing to a student who can still change their answers."""
        if self.attempt.scheme.rules.feedback == "instant":
            return True
        return self.attempt.finished_at is not None and self.attempt.quiz.is_released(self.now)

    @property
    def score(self) -> float | None:
        return self.attempt.score if self.shows_marks else None

    def shows_solution(self, item: Item) -> bool:
        quiz = self.attempt.quiz
        if self.attempt.finished_at is None or quiz.release == "held" or not self.shows_marks:
            return False
        return not item.pinned or quiz.is_released(self.now)

    def result(self, result: Result) -> Result:
        return result if self.shows_marks or result.verdict == "invalid" else SAVED

    def points(self, position: int) -> float | None:
        if not self.shows_marks:
            return None
        slot = self.attempt.scheme.slots[position - 1]
        return round(self.attempt.progress[position - 1].points(slot), SCORE_DECIMALS)

    def hints(self, position: int, item: Item) -> tuple[str, ...]:
        return item.hints[: self.attempt.progress[position - 1].hints]

    def tries_left(self, position: int, part: Part) -> int | None:
        state = self.attempt.progress[position - 1].of(part.id)
        return tries_left(self.attempt.scheme.rules, part, state)

    def part(self, position: int, part: Part, draft: Draft | None = None) -> PartStatus:
        state = self.attempt.progress[position - 1].of(part.id)
        slot = self.attempt.scheme.slots[position - 1]
        typed, result = state.unread or (state.typed or "", state.result)
        max_points = 0 if slot.dropped else slot.points / slot.parts
        return PartStatus(
            typed=typed if draft is None else draft.typed,
            is_draft=draft is not None,
            sequence=(draft or state).sequence,
            standing=state.typed,
            result=result and self.result(result),
            tries_left=self.tries_left(position, part),
            points=state.earned * max_points if self.shows_marks else None,
            max_points=max_points,
            is_overridden=self.shows_marks and state.override is not None,
            reason=state.reason if self.shows_marks else "",
        )


class ItemView(Struct, frozen=True):
    """One item's page. `item` holds the key: show its solution only if `view` allows."""

    view: StudentView
    position: int
    item: Item
    parts: dict[str, PartStatus]
    flag: FlagStatus | None
    drafts: list[Draft]  # of the whole attempt
    has_late_typing: bool  # anywhere in the attempt


_FLAGS = select(flags.c.position, flags.c.note, flags.c.reply, flags.c.resolved_at).where(
    flags.c.attempt_id == bindparam("id")
)


def status(school: School, actor: Actor, attempt_id: int) -> StudentView:
    with school.database.read() as connection:
        attempt = attempts.load(connection, actor, attempt_id, Need.VIEW)
    return _view(school, actor, attempt, [])


def whole(school: School, actor: Actor, attempt_id: int) -> tuple[StudentView, list[Item]]:
    with school.database.read() as connection:
        attempt = attempts.load(connection, actor, attempt_id, Need.VIEW)
        items = attempts.load_items(connection, attempt)
    return _view(school, actor, attempt, items), items


def one_item(school: School, actor: Actor, attempt_id: int, position: int) -> ItemView:
    with school.database.read() as connection:
        attempt, item = attempts.load_with_item(connection, actor, attempt_id, position, Need.VIEW)
        waiting, raised = drafts.unsubmitted(connection, attempt), _flags(connection, attempt)
    view = _view(school, actor, attempt, [item])
    return _item_view(view, position, item, waiting, raised.get(position))


def just_submitted(submitted: Submitted, position: int) -> ItemView:
    """The item as a submission left it, without a second read: so without drafts or its flag."""
    return _item_view(
        StudentView(submitted.attempt, submitted.at), position, submitted.item, [], None
    )


def every_item(school: School, actor: Actor, attempt_id: int) -> list[ItemView]:
    view, items = whole(school, actor, attempt_id)
    with school.database.read() as connection:
        waiting = drafts.unsubmitted(connection, view.attempt)
        raised = _flags(connection, view.attempt)
    return [
        _item_view(view, position, item, waiting, raised.get(position))
        for position, item in enumerate(items, start=1)
    ]


def _flags(connection: Connection, attempt: Attempt) -> dict[int, FlagStatus]:
    rows = connection.execute(_FLAGS, {"id": attempt.id})
    return {position: FlagStatus(*flag) for position, *flag in rows}


def _item_view(
    view: StudentView, position: int, item: Item, waiting: list[Draft], flag: FlagStatus | None
) -> ItemView:
    has_late_typing = not view.is_open and any(draft.late for draft in waiting)
    waiting = waiting if view.is_open else []
    own = {draft.part: draft for draft in waiting if draft.position == position}
    parts = {part.id: view.part(position, part, own.get(part.id)) for part in item.parts}
    return ItemView(view, position, item, parts, flag, waiting, has_late_typing)


def _view(school: School, actor: Actor, attempt: Attempt, items: list[Item]) -> StudentView:
    now = school.now()
    if attempt.is_overdue(now):
        attempt = finishing.close_if_overdue(school, attempt.id)
    view = StudentView(attempt, now)
    if actor.is_student and not attempt.revealed and any(map(view.shows_solution, items)):
        # Extra time must not reopen an attempt whose answers have been seen.
        with school.database.write() as connection:
            connection.execute(attempts.CHANGE, {"attempt": attempt.id, "revealed": True})
    return view
