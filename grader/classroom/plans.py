"""What a teacher sets: a quiz's items and rules."""

from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from grader.classroom.fields import Input, Line, Moment, Prose
from problems.tolerance import DEFAULT, Mode, Tolerance

WRITTEN = "written"  # stands where a family's id would, on an item that the teacher marks
WRITTEN_PART = "answer"
MAX_ITEMS = 200
MAX_TIMES = 1_000_000  # tries or attempts: a large number is how one says “no limit”
MAX_TIME_S = 365 * 24 * 3600
NOT_FOR_MASTERY = (
    *("picks", "shuffle", "try_cost", "hint_cost", "attempts", "counting"),
    *("room_code", "closes_public_pages"),
)

Feedback = Literal["instant", "after-close"]
Counting = Literal["best", "last", "mean"]
Share = Annotated[float, Field(ge=0, le=1)]
Points = Annotated[float, Field(ge=0, le=10_000)]
EntryId = Annotated[str, StringConstraints(pattern=r"^[0-9A-Za-z_-]{0,32}$")]


class ToleranceSetting(Input):
    mode: Mode
    amount: Line | None = None

    @model_validator(mode="after")
    def _usable(self) -> Self:
        self.tolerance()
        return self

    def tolerance(self) -> Tolerance:
        return Tolerance.of(self.mode, self.amount)


class Entry(Input):
    """One item of a quiz, before anyone's numbers are drawn."""

    id: EntryId = Field("", description="Given on saving. Keep it to edit or regrade the item.")
    family: Line
    pinned: dict[Line, Line | list[Line]] = Field({}, alias="set", max_length=50)
    points: Points = 1
    tolerance: ToleranceSetting | None = None
    multiple_choice: list[Line] = Field([], max_length=50, description="Parts posed as choices.")
    steps: bool | None = Field(None, description="Ask the intermediate steps, or only the answer.")
    group: Line | None = Field(None, description="See the quiz's `picks`.")
    dropped: bool = Field(False, description="Not drawn again; a regrade stops it counting.")
    prompt: Prose = Field("", description="Of a `written` item.")
    model_answer: Prose = Field("", description="Of a `written` item.")

    @model_validator(mode="after")
    def _prompted(self) -> Self:
        if self.family == WRITTEN and not self.prompt:
            raise ValueError("A written item needs a prompt")
        return self


class Plan(Input):
    title: Line
    items: list[Entry] = Field(min_length=1, max_length=MAX_ITEMS)
    picks: dict[Line, Annotated[int, Field(ge=1, le=MAX_ITEMS)]] = Field(
        {}, description="For a group of items, how many of them each student gets."
    )
    shuffle: bool = False
    tolerance: ToleranceSetting | None = None
    follow_through: bool = True
    feedback: Feedback = "instant"
    tries: int = Field(3, ge=1, le=MAX_TIMES)
    try_cost: Share = Field(0, description="The share of a part's points that a wrong try costs.")
    hints: bool = False
    hint_cost: Share = Field(0, description="The share of an item's points that a hint costs.")
    attempts: int = Field(1, ge=1, le=MAX_TIMES)
    counting: Counting = "best"
    opens_at: Moment | None = None
    due_at: Moment | None = None
    late_penalty: Share = Field(0, description="The share lost by answers given after `due_at`.")
    closes_at: Moment | None = None
    time_limit_s: int | None = Field(None, ge=1, le=MAX_TIME_S)
    room_code: Line | None = None
    closes_public_pages: bool = Field(False, description="Shut the lab and the like meanwhile.")
    mastery_streak: int | None = Field(
        None, ge=1, le=20, description="Makes it mastery homework: this many in a row per family."
    )

    @model_validator(mode="after")
    def _dates_agree(self) -> Self:
        if self.feedback == "after-close" and not self.closes_at:
            raise ValueError("Feedback after the close needs a closing time (closes_at)")
        if self.closes_public_pages and not self.closes_at:
            raise ValueError("Closing the public pages needs a closing time (closes_at)")
        if self.late_penalty and not self.due_at:
            raise ValueError("A late penalty needs a due time (due_at)")
        if self.opens_at and self.closes_at and self.closes_at <= self.opens_at:
            raise ValueError("The closing time (closes_at) must be after the opening time")
        if self.due_at and self.opens_at and self.due_at <= self.opens_at:
            raise ValueError("The due time (due_at) must be after the opening time")
        if self.due_at and self.closes_at and self.due_at > self.closes_at:
            raise ValueError("The due time (due_at) cannot be after the closing time")
        return self

    @model_validator(mode="after")
    def _items_agree(self) -> Self:
        if all(entry.dropped for entry in self.items):
            raise ValueError("A quiz needs an item that is not dropped")
        if any(count > 1 for count in Counter(e.id for e in self.items if e.id).values()):
            raise ValueError("Two items have the same id")
        for group, count in self.picks.items():
            members = [entry for entry in self.items if entry.group == group]
            if count > len(members):
                raise ValueError(f"Group “{group}” has fewer than {count} items to pick from")
            if len({entry.points for entry in members}) > 1:
                raise ValueError(f"The items of group “{group}” must be worth the same points")
        return self

    @model_validator(mode="after")
    def _suits_mastery(self) -> Self:
        if not self.mastery_streak:
            return self
        if any(entry.family == WRITTEN for entry in self.items):
            raise ValueError("Mastery homework is marked at once, so it cannot have written items")
        if self.time_limit_s or self.feedback == "after-close":
            raise ValueError("Mastery homework has no time limit, and gives feedback at once")
        for name in NOT_FOR_MASTERY:
            if getattr(self, name) != Plan.model_fields[name].get_default():
                raise ValueError(f"Mastery homework has no use for {name}: leave it out")
        return self

    @property
    def pools(self) -> list[tuple[list[Entry], int]]:
        """Sets of items, each with how many of them a student gets."""
        live = [entry for entry in self.items if not entry.dropped]
        always = [entry for entry in live if entry.group not in self.picks]
        groups = (([e for e in live if e.group == group], k) for group, k in self.picks.items())
        return [(always, len(always)), *((pool, min(k, len(pool))) for pool, k in groups)]

    @property
    def items_per_student(self) -> int:
        return sum(count for _, count in self.pools)

    @property
    def max_score(self) -> float:
        return sum(entry.points for pool, count in self.pools for entry in pool[:count])

    def entry(self, entry_id: str) -> Entry | None:
        return next((entry for entry in self.items if entry.id == entry_id), None)

    def tolerance_of(self, entry: Entry) -> Tolerance:
        setting = entry.tolerance or self.tolerance
        return setting.tolerance() if setting else DEFAULT
