"""How hard each item was, and whether it tells stronger students from weaker ones.

Items are told apart by their ids in the quiz, never by position, so shuffling makes no difference.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import correlation, fmean

from grader.classroom.plans import Plan
from grader.classroom.reports.work import Answered

FEWEST_TO_COMPARE = 5
_DECIMALS = 9  # shares that differ by less are rounding, and must not pass for variation


@dataclass(frozen=True)
class ItemStatistics:
    item: str  # its id in the quiz
    number: int | None  # its place in the quiz, unless it has been removed
    family: str
    title: str
    dropped: bool
    students: int
    difficulty: float | None  # the mean share of its points earned, so higher is easier
    discrimination: float | None  # the correlation with the share earned on the other items


@dataclass
class _Sample:
    family: str = ""
    title: str = ""
    shares: list[float] = field(default_factory=list)
    with_rest: list[tuple[float, float]] = field(default_factory=list)


class Tally:
    def __init__(self) -> None:
        self._samples: dict[str, _Sample] = defaultdict(_Sample)

    def add(self, attempt: Sequence[Answered]) -> None:
        """A written answer that awaits its mark is unknown, and not 0."""
        for answered in attempt:
            sample = self._samples[answered.slot.entry]
            sample.family, sample.title = answered.item.family, answered.item.title
        marked = [
            (each, each.progress.points(each.slot)) for each in attempt if not each.awaits_marking
        ]
        total = sum(points for _, points in marked)
        most = sum(answered.worth for answered, _ in marked)
        for answered, points in marked:
            sample, share = self._samples[answered.slot.entry], round(answered.share, _DECIMALS)
            sample.shares.append(share)
            if rest_most := round(most - answered.worth, _DECIMALS):
                sample.with_rest.append((share, round((total - points) / rest_most, _DECIMALS)))

    def results(self, plan: Plan) -> list[ItemStatistics]:
        """Of the items that anyone was given, in the quiz's order."""
        numbers = {entry.id: number for number, entry in enumerate(plan.items, start=1)}
        dropped = {entry.id for entry in plan.items if entry.dropped}
        found = [
            ItemStatistics(
                item=item,
                number=numbers.get(item),
                family=sample.family,
                title=sample.title,
                dropped=item in dropped,
                students=len(sample.shares),
                difficulty=fmean(sample.shares) if sample.shares else None,
                discrimination=_correlation(sample.with_rest),
            )
            for item, sample in self._samples.items()
        ]
        return sorted(found, key=lambda each: each.number or len(numbers) + 1)


def _correlation(pairs: Sequence[tuple[float, float]]) -> float | None:
    """None for too few students, or where either mark is the same for them all."""
    own, rest = [share for share, _ in pairs], [share for _, share in pairs]
    if len(pairs) < FEWEST_TO_COMPARE or len(set(own)) == 1 or len(set(rest)) == 1:
        return None
    return correlation(own, rest)
