"""An attempt as its student's pages show it, from what `reviewing` lets them see."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from grader.classroom.finishing import is_readable
from grader.classroom.reviewing import ItemView, PartStatus, StudentView
from grader.web.item_form import PartState
from problems.item import Part


@dataclass(frozen=True)
class Standing:
    """How far one item has got."""

    style: str
    words: str


BLANK = Standing("blank", "not answered")
STARTED = Standing("started", "partly answered")
TYPED = Standing("started", "typed but not submitted")
ANSWERED = Standing("answered", "answered")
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
    return [_standing(shown.view, position, drafted[position]) for position in positions]


def _standing(view: StudentView, position: int, drafted: set[str]) -> Standing:
    progress = view.attempt.progress[position - 1]
    count = view.attempt.scheme.slots[position - 1].parts
    answered = progress.standing.keys()
    if not view.shows_marks:
        done = len(answered | drafted)
        return ANSWERED if done == count else STARTED if done else BLANK
    earning = sum(part.earned > 0 for part in progress.parts.values())
    if earning:
        return CORRECT if earning == count else PARTLY_CORRECT
    results = [part.result for part in progress.parts.values() if part.result]
    if results:
        return ANSWERED if results[0].verdict == "saved" else INCORRECT
    return TYPED if drafted else BLANK


def part_states(shown: ItemView, refused: Mapping[str, str]) -> dict[str, PartState]:
    """``refused`` is text that was just sent and not taken, which must not vanish."""
    states = {}
    for part in shown.item.parts:
        status = shown.parts[part.id]
        state = _open(part, status) if shown.view.is_open else _over(shown, part, status)
        typed = refused.get(part.id, state.typed)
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
    counted = shown.view.attempt.progress[shown.position - 1].of(part.id).result
    result = shown.view.result(counted) if counted else status.result
    typed = status.typed if status.standing is None else status.standing
    note = "" if typed.strip() else "Not answered."
    if status.is_overridden:
        note = f"Your teacher marked this: {status.points:.3g} of {status.max_points:.3g}."
    return PartState(typed, result, locked=True, note=note)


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
