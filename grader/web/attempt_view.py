"""An attempt as its student's pages show it, from what `reviewing` lets them see."""

from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from grader.classroom import wording
from grader.classroom.finishing import is_readable
from grader.classroom.progress import PartProgress
from grader.classroom.reviewing import ItemView, PartStatus, StudentView
from grader.web.item_form import PartState
from problems.item import Part


class Standing(NamedTuple):
    """How far one item has got."""

    style: str
    words: str
    awaits_teacher: bool = False


BLANK = Standing("blank", "not answered")
STARTED = Standing("started", "partly answered")
TYPED = Standing("started", "typed but not submitted")
ANSWERED = Standing("answered", "answered")
UNMARKED = Standing("answered", "answered, for your teacher to mark", awaits_teacher=True)
CORRECT = Standing("correct", "correct")
PARTLY_CORRECT = Standing("partial", "partly correct")
INCORRECT = Standing("incorrect", "not correct")


def standings(shown: ItemView) -> list[Standing]:
    """For each item of the attempt, in order."""
    drafted = defaultdict(set)
    for draft in shown.drafts:
        if draft.typed.strip():
            drafted[draft.position].add(draft.part)
    positions = range(1, len(shown.view.attempt.progress) + 1)
    return [standing(shown.view, position, drafted[position]) for position in positions]


def standing(view: StudentView, position: int, drafted: Set[str] = frozenset()) -> Standing:
    progress = view.attempt.progress[position - 1]
    count = view.attempt.scheme.slots[position - 1].parts
    answered: Set[str] = progress.standing.keys()
    if sum(part.override is not None for part in progress.parts.values()) == count:
        answered = progress.parts.keys()  # as on paper, where nothing is typed
    if not view.shows_marks:
        done = len(answered | drafted)
        return ANSWERED if done == count else STARTED if done else BLANK
    earning = sum(part.earned > 0 for part in progress.parts.values())
    if earning:
        in_part = any(0 < (part.override or 1) < 1 for part in progress.parts.values())
        return CORRECT if earning == count and not in_part else PARTLY_CORRECT
    if any(map(_awaits_teacher, progress.parts.values())):
        return UNMARKED
    if answered:
        return INCORRECT
    return TYPED if drafted else BLANK


def _awaits_teacher(part: PartProgress) -> bool:
    return part.result is not None and part.result.verdict == "saved" and part.override is None


def part_states(shown: ItemView, unstored: Mapping[str, str]) -> dict[str, PartState]:
    """``unstored`` is text that was just sent and not taken, which must stay as it was typed."""
    states = {}
    for part in shown.item.parts:
        status = shown.parts[part.id]
        state = _open(part, status) if shown.view.is_open else _over(shown, part, status)
        if status.is_overridden:
            state = replace(state, override=_teachers_mark(status))
        typed = unstored.get(part.id, state.typed)
        if typed != state.typed and not state.locked:
            state = replace(state, typed=typed, feedback=None)
        elif typed != state.typed and typed.strip() and not part.choices:
            state = replace(state, note=f"Not submitted: {typed}")
        states[part.id] = state
    return states


def _open(part: Part, status: PartStatus) -> PartState:
    verdict = status.result.verdict if status.result else None
    if verdict == "correct" or status.tries_left == 0:
        result = None if verdict == "invalid" else status.result
        return PartState(status.standing or "", result, status.tries_left, locked=True)
    # A verdict belongs to the text that was submitted, not to what has been typed since.
    result = None if status.is_draft else status.result
    note = ""
    if status.standing is not None and status.typed != status.standing and not part.choices:
        note = "" if part.kind == "written" else f"Last submitted: {status.standing}"
    return PartState(status.typed, result, status.tries_left, note=note)


def _over(shown: ItemView, part: Part, status: PartStatus) -> PartState:
    """The answer that counted, rather than any unreadable text that came after it."""
    state = shown.view.attempt.progress[shown.position - 1].of(part.id)
    counted = state.result
    result = shown.view.result(counted) if counted else status.result
    typed = status.typed if status.standing is None else status.standing
    note = "" if typed.strip() or state.override is not None else "Not answered."
    return PartState(typed, result, locked=True, note=note)


def _teachers_mark(status: PartStatus) -> str:
    given = f"{wording.points(status.points or 0)} of {wording.points(status.max_points)}"
    return f"{given}. {status.reason}".strip()


def loose_ends(shown: ItemView) -> list[str]:
    """What a student should know of an item before finishing."""
    ends = defaultdict(list)
    for part in shown.item.parts:
        if end := _loose_end(part, shown.parts[part.id]):
            ends[end].append(part)
    return [_about(end, len(parts), len(shown.item.parts)) for end, parts in ends.items()]


def _loose_end(part: Part, status: PartStatus) -> str | None:
    if status.tries_left == 0:
        return None
    if status.typed.strip() and not is_readable(part, status.typed):
        counts = ", so the answer before it counts" if status.standing else ""
        return f"cannot be read{counts}"
    if not status.typed.strip() and status.standing is None:
        return "not answered"
    return None


def _about(end: str, count: int, total: int) -> str:
    return end.capitalize() if count == total else f"{count} of {total} parts {end}"


def milliseconds(moment: datetime | None) -> int | None:
    return None if moment is None else int(moment.timestamp() * 1000)
