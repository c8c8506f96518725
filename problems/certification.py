"""Whether some numbers make a fair item. The rules are in docs/authoring.md."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from math import isclose
from typing import NamedTuple

from problems.floats import Run, suits_a_hand_calculation
from problems.honest_work import HonestStudent
from problems.layout import Asked, Layout, Registers
from problems.targets import Target, Window
from problems.tolerance import Tolerance

Group = tuple[str, ...]  # mistakes that always give the same value, under the first one's id

HUGE = 1e100
MOST_EXTRA_DIGITS = 6


class Flaw(IntEnum):
    """What is amiss with a draw, by weight. The best draws that a case allows are the ones used."""

    INHERITED_MISTAKE_HIDDEN = 1
    EXTRA_DIGIT = 100
    MISTAKES_ALIKE = 1000
    AWKWARD_NUMBERS = 10**5
    UNFAIR = 10**6


class Expected(NamedTuple):
    """What a part can show in one case, where some coincidences are inevitable."""

    groups: list[Group]
    may_be_zero: list[bool]
    may_be_unchanged: list[bool]


@dataclass
class Review:
    penalty: int = 0
    unfair: str = ""  # the first reason why
    groups: dict[str, list[Group]] = field(default_factory=dict)  # those listed, by part
    extra_digits: int = 0

    def fail(self, reason: str) -> None:
        self.penalty += Flaw.UNFAIR
        self.unfair = self.unfair or reason


def expect(asked: Asked, runs: Sequence[Run]) -> Expected:
    """Drops the mistakes that never differ from the key, and merges those that never differ."""

    def always_same(left: Registers, right: Registers) -> bool:
        pairs = list(zip(left, right, strict=True))
        return all(
            not abs(run[x]) < HUGE or isclose(run[x], run[y]) for run in runs for x, y in pairs
        )

    def ever_defined(entries: Registers) -> bool:
        return any(all(abs(run[entry]) < HUGE for entry in entries) for run in runs)

    groups: list[Group] = []
    for mistake_id in sorted(asked.mistakes, key=lambda each: each not in asked.own):
        entries = asked.mistakes[mistake_id]
        if not ever_defined(entries) or always_same(entries, asked.key):
            continue
        for index, group in enumerate(groups):
            if always_same(entries, asked.mistakes[group[0]]):
                groups[index] += (mistake_id,)
                break
        else:
            groups.append((mistake_id,))
    return Expected(
        groups,
        [not any(run[entry] for run in runs) for entry in asked.key],
        [always_same((x,), (y,)) for x, y in zip(asked.key, asked.old, strict=False)],
    )


class Certifier:
    def __init__(self, layout: Layout, tolerance: Tolerance, expected: list[Expected]) -> None:
        self.layout = layout
        self.tolerance = tolerance
        self.expected = expected
        sheet = layout.sheet
        self._drawn = [
            layout.names[name]
            for parameter, step in sheet.numbers.items()
            for name, formula in zip(step.names, step.formula.entries, strict=True)
            if parameter not in sheet.pinned and not isinstance(formula, str)
        ]
        self._student = HonestStudent(layout)

    def review(self, run: Run, give_up_above: float) -> Review:
        review = Review()
        review.penalty += Flaw.AWKWARD_NUMBERS * (
            sum(not run[condition] for condition in self.layout.preferred)
            + any(not suits_a_hand_calculation(run[entry]) for entry in self._drawn)
        )
        targets = []
        for asked, expected in zip(self.layout.asked, self.expected, strict=True):
            if review.penalty > give_up_above:
                return review
            targets.append(target := Target(asked, self.tolerance, run))
            _check_guesses(review, target, expected, run)
            _check_mistakes(review, target, expected, run, give_up_above)
        while review.penalty <= give_up_above:
            failed = self._student.loses(targets, run, review.extra_digits)
            if not failed:
                break
            if review.extra_digits == MOST_EXTRA_DIGITS:
                review.fail(f"honest rounding loses the marks for {failed}")
                break
            review.extra_digits += 1
            review.penalty += Flaw.EXTRA_DIGIT
        return review


def _check_mistakes(
    review: Review, target: Target, expected: Expected, run: Run, give_up_above: float
) -> None:
    asked = target.asked
    listed: list[Window] = []
    review.groups[asked.step.id] = []
    for group in expected.groups:
        if review.penalty > give_up_above:
            return
        values = [run[entry] for entry in asked.mistakes[group[0]]]
        window = target.window(values) if all(abs(value) < HUGE for value in values) else None
        own = group[0] in asked.own
        if window and target.may_accept(window):
            if own:
                review.fail(f"the mistake {group[0]} earns the marks for {asked.step.id}")
            else:
                review.penalty += Flaw.INHERITED_MISTAKE_HIDDEN
        elif window and not (any(map(window.overlaps, listed)) or target.rounds_to(values)):
            listed.append(window)
            review.groups[asked.step.id].append(group)
        else:
            review.penalty += Flaw.MISTAKES_ALIKE if own else Flaw.INHERITED_MISTAKE_HIDDEN


def _check_guesses(review: Review, target: Target, expected: Expected, run: Run) -> None:
    """Neither 0 nor the old value copied out may pass, in any entry."""
    asked = target.asked
    zeros = [
        not allowed and target.accepts_entry(index, 0)
        for index, allowed in enumerate(expected.may_be_zero)
    ]
    if all(zeros) if asked.variables else any(zeros):
        review.fail(f"0 earns the marks for {asked.step.id}")
    for index, allowed in enumerate(expected.may_be_unchanged):
        if not allowed and target.accepts_entry(index, run[asked.old[index]]):
            review.fail(f"the starting value earns the marks for {asked.step.id}")
