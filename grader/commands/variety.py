"""What many draws of a family add up to, and whether they vary enough."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from math import sqrt

from grader.commands.fairness import faults, zero_keys
from problems.drawing import draw_with_case
from problems.errors import ProblemError
from problems.family import Family
from problems.item import Item
from problems.options import DrawOptions
from problems.worksheet import Case

STANDARD_SEEDS = 2000
COMMONEST_KEY = 0.15
# How often a choice or a position may be right, against an even share. There is more room below,
# because a choice that fixes a numeric key, such as a multiplier of 0, must stay under 15%.
FAIR_SHARES = (0.35, 1.35)
_CHANCE = 3.5  # standard deviations


@dataclass
class Tally:
    faults: Counter[str] = field(default_factory=Counter)
    first_seeds: Counter[tuple[str, int]] = field(default_factory=Counter)
    cases: Counter[str] = field(default_factory=Counter)
    items: Counter[str] = field(default_factory=Counter)
    keys: Counter[tuple[str, str]] = field(default_factory=Counter)
    zeros: Counter[tuple[str, str]] = field(default_factory=Counter)
    # By part, the choices or positions on offer, and the one that was right.
    winners: Counter[tuple[str, tuple[str, ...], str]] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        for each in fields(self):
            getattr(self, each.name).update(getattr(other, each.name))

    def record(self, item: Item, case: Case) -> None:
        self.cases[case_name(case)] += 1
        self.items[repr(item.params)] += 1
        self.zeros.update((case_name(case), part_id) for part_id in zero_keys(item))
        for part in item.parts:
            if part.kind in ("number", "vector"):
                self.keys[part.id, part.key] += 1
            ids = tuple(choice.id for choice in part.choices)
            positions = tuple(f"position {index + 1}" for index in range(len(ids)))
            for right in part.value if ids else ():
                self.winners[part.id, tuple(sorted(ids)), right] += 1
                self.winners[part.id, positions, positions[ids.index(right)]] += 1


def case_name(case: Case) -> str:
    return ", ".join(f"{name}={value}" for name, value in case.items()) or "all"


def tally(family: Family, seeds: range, options: DrawOptions) -> Tally:
    result = Tally()
    for seed in seeds:
        try:
            item, case = draw_with_case(family, seed, options)
            result.record(item, case)
            found = faults(family, case, item)
        except (ProblemError, ArithmeticError) as error:
            found = [str(error)]
        result.first_seeds.update((fault, seed) for fault in found if fault not in result.faults)
        result.faults.update(found)
    return result


def failures(family: Family, result: Tally, seeds: int) -> Iterator[str]:
    """Each unfair draw's fault, and each way in which the draws are too alike."""
    for fault, count in result.faults.most_common():
        seed = min(seed for each, seed in result.first_seeds if each == fault)
        yield f"{fault} ({count} of {seeds} seeds, first at seed {seed})"
    if not result.cases:
        return
    needed = family.variety * min(seeds, STANDARD_SEEDS) // STANDARD_SEEDS
    if len(result.items) < needed:
        yield f"only {len(result.items)} different items, where {needed} are needed"
    slack = _by_chance(COMMONEST_KEY, seeds) if seeds < STANDARD_SEEDS else 0
    for (part_id, key), count in result.keys.items():
        if count / seeds > COMMONEST_KEY + slack:
            yield f"{key} is the key of {part_id} in {count / seeds:.0%} of the draws"
    for (case, part_id), count in result.zeros.items():
        if count < result.cases[case]:
            yield f"0 earns marks in {part_id}, in {count} draws of the case {case}"
    yield from _lost_cases(family, result, seeds)
    yield from _favoured(result)


def _lost_cases(family: Family, result: Tally, seeds: int) -> Iterator[str]:
    for case, weight in Counter(map(case_name, family.cases)).items():
        share = weight / len(family.cases)
        if result.cases[case] / seeds < share - _by_chance(share, seeds):
            yield f"the case {case} has {result.cases[case] / seeds:.1%} of draws, not {share:.1%}"


def _favoured(result: Tally) -> Iterator[str]:
    totals: Counter[tuple[str, tuple[str, ...]]] = Counter()
    for (part_id, offered, _), count in result.winners.items():
        totals[part_id, offered] += count
    for (part_id, offered), total in totals.items():
        even = 1 / len(offered)
        least, most = FAIR_SHARES
        chance = _by_chance(even, total)
        for each in offered:
            share = result.winners[part_id, offered, each] / total
            if not least * even - chance <= share <= most * even + chance:
                yield f"{each} is right in {share:.0%} of {part_id}'s draws, not about {even:.0%}"


def _by_chance(share: float, draws: int) -> float:
    return _CHANCE * sqrt(share * (1 - share) / draws)
