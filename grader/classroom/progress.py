"""The one function from submissions and rules to marks.

`advance` folds one submission into an item's progress. A submit applies it once; a regrade applies
it to the whole log again. Nothing here touches the database or the clock.
"""

from datetime import datetime
from typing import Literal

from msgspec import Struct, field

from grader.classroom.plans import Feedback
from grader.marking import Marked, mark
from problems.item import Item, Part
from problems.tolerance import DEFAULT, Tolerance

Verdict = Literal["correct", "incorrect", "invalid", "saved"]
Source = Literal["student", "draft", "teacher"]

SCORE_DECIMALS = 9


class Rules(Struct, frozen=True, kw_only=True):
    """The rules that an attempt is marked by."""

    feedback: Feedback = "instant"
    tries: int = 3
    follow_through: bool = True
    try_cost: float = 0
    hint_cost: float = 0
    late_penalty: float = 0
    due_at: datetime | None = None

    def is_late(self, moment: datetime) -> bool:
        return self.due_at is not None and moment > self.due_at


class Slot(Struct, frozen=True, omit_defaults=True):
    """What the item at one position is worth, and how closely it is marked."""

    entry: str
    points: float
    parts: int
    tolerance: Tolerance = DEFAULT
    dropped: bool = False


class Submission(Struct, frozen=True, kw_only=True):
    answers: dict[str, str]
    submitted_at: datetime
    sequence: int = 0  # orders it among the drafts of the same parts
    hints: int = 0  # how many the student had seen
    source: Source = "student"


class Result(Struct, frozen=True, omit_defaults=True):
    verdict: Verdict
    message: str
    mistake: str | None = None
    follow_through: bool = False


SAVED = Result("saved", "Saved.")
SUPERSEDED = Result("saved", "This arrived after a newer answer, which stands.")
BLANK = Result("invalid", "Write your answer first.")


class PartProgress(Struct, omit_defaults=True):
    typed: str | None = None  # the standing answer: the latest that could be read
    result: Result | None = None
    unread: tuple[str, Result] | None = None  # later text that could not be read
    values: list[str] = field(default_factory=list)  # the different values that used a try
    mistakes: list[str] = field(default_factory=list)  # every one diagnosed that still counts
    worth: float = 1  # the share that the standing answer can earn, after costs
    credit: float = 0
    override: float | None = None
    reason: str = ""  # for the override
    sequence: int = 0  # the highest submitted, readable or not
    standing_sequence: int = 0

    @property
    def earned(self) -> float:
        return self.credit if self.override is None else self.override


class ItemProgress(Struct, omit_defaults=True):
    parts: dict[str, PartProgress] = field(default_factory=dict)
    hints: int = 0
    submissions: int = 0

    def of(self, part_id: str) -> PartProgress:
        return self.parts.get(part_id) or PartProgress()

    @property
    def standing(self) -> dict[str, str]:
        return {name: part.typed for name, part in self.parts.items() if part.typed is not None}

    @property
    def sequence(self) -> int:
        return max((part.sequence for part in self.parts.values()), default=0)

    def override(self, part_id: str, credit: float | None, reason: str) -> None:
        """Without `credit`, the marker's own mark counts again."""
        state = self.parts.setdefault(part_id, PartProgress())
        state.override, state.reason = credit, "" if credit is None else reason

    @property
    def parts_earned(self) -> float:
        earned = 0.0
        for part in self.parts.values():
            earned += part.earned
        return earned

    def share(self, slot: Slot) -> float:
        """Of the item's points, whether or not they count."""
        return self.parts_earned / slot.parts

    def points(self, slot: Slot) -> float:
        if slot.dropped or not self.parts:
            return 0
        return slot.points * self.parts_earned / slot.parts


def tries_left(rules: Rules, part: Part, progress: PartProgress) -> int | None:
    """None where changes are unlimited."""
    if rules.feedback == "after-close" or part.kind == "written":
        return None
    tries = 1 if part.kind in ("choice", "select") else rules.tries
    return max(0, tries - len(progress.values))


def advance(
    progress: ItemProgress, item: Item, rules: Rules, submission: Submission
) -> dict[str, Result]:
    """Parts are taken in the item's order, so each follows the answers submitted with it."""
    progress.submissions += 1
    results = {}
    for part in item.parts:
        if part.id in submission.answers:
            results[part.id] = _take(progress, item, part, rules, submission)
        if rules.feedback == "after-close" and part.follow:
            # In an exam a part follows the final answers to the parts before it.
            state = progress.of(part.id)
            is_fresh = part.id in results and results[part.id] is state.result
            if state.typed and not is_fresh:
                _settle(state, rules, _marked(progress, item, part, rules, state.typed))
    return results


def totals(slots: tuple[Slot, ...], progress: list[ItemProgress]) -> tuple[float, float]:
    """The score, and the most that it could be."""
    score = most = 0.0
    for slot, item in zip(slots, progress, strict=True):
        if not slot.dropped:
            score += item.points(slot)
            most += slot.points
    return round(score, SCORE_DECIMALS), round(most, SCORE_DECIMALS)


def _take(
    progress: ItemProgress, item: Item, part: Part, rules: Rules, submission: Submission
) -> Result:
    typed = submission.answers[part.id]
    state = progress.parts.setdefault(part.id, PartProgress())
    last_counts = rules.feedback == "after-close" or part.kind == "written"
    if last_counts and submission.sequence < state.standing_sequence:
        return SUPERSEDED
    state.sequence = max(state.sequence, submission.sequence)
    if part.kind == "written":
        if not typed.strip():
            return BLANK
        state.typed, state.result, state.standing_sequence = typed, SAVED, submission.sequence
        return SAVED

    marked = _marked(progress, item, part, rules, typed)
    if marked.verdict == "invalid":
        state.unread = (typed, Result("invalid", marked.message))
        return state.unread[1]

    state.typed, state.unread, state.standing_sequence = typed, None, submission.sequence
    is_new = marked.identity not in state.values
    if rules.feedback == "instant":
        state.values += [marked.identity] if is_new else []
        state.worth = _worth(rules, submission, earlier_tries=len(state.values) - 1)
    elif is_new:
        state.values = [marked.identity]
        state.worth = _worth(rules, submission, earlier_tries=0)
    return _settle(state, rules, marked)


def _marked(progress: ItemProgress, item: Item, part: Part, rules: Rules, typed: str) -> Marked:
    return mark(item, part, typed, progress.standing if rules.follow_through else None)


def _settle(state: PartProgress, rules: Rules, marked: Marked) -> Result:
    """With instant feedback the best try counts; in an exam, the last answer."""
    if rules.feedback == "after-close":
        state.credit, state.mistakes = 0, []
    if marked.verdict == "correct":
        state.credit = max(state.credit, state.worth)
    if marked.mistake and marked.mistake not in state.mistakes:
        state.mistakes.append(marked.mistake)
    state.result = Result(marked.verdict, marked.message, marked.mistake, marked.follow_through)
    return state.result


def _worth(rules: Rules, submission: Submission, earlier_tries: int) -> float:
    worth = max(0, 1 - rules.try_cost * earlier_tries - rules.hint_cost * submission.hints)
    return worth * (1 - rules.late_penalty) if rules.is_late(submission.submitted_at) else worth
