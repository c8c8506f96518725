"""Whether some numbers make a fair item. The rules are in docs/authoring.md."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from math import floor, isclose, log10
from typing import NamedTuple

from problems.floats import by_hand, round_half_up
from problems.item import STEP_SHARE
from problems.layout import Asked, Layout, Registers
from problems.precision import Precision, precision_for
from problems.tolerance import Tolerance

Run = list[float]  # a program's registers, once it has run
Group = tuple[str, ...]  # mistakes that always give the same value, under the first one's id

HUGE = 1e100
HAND_DIGITS = 4
MOST_EXTRA_DIGITS = 6
_SLACK = 1e-9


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
            not abs(run[x]) < HUGE or isclose(run[x], run[y], rel_tol=_SLACK)
            for run in runs
            for x, y in pairs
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
        self._amount = float(tolerance.amount)
        sheet = layout.sheet
        self._drawn = [
            layout.names[name]
            for parameter, step in sheet.numbers.items()
            for name, formula in zip(step.names, step.formula.entries, strict=True)
            if parameter not in sheet.pinned and not isinstance(formula, str)
        ]
        self._worked = layout.leading_to(a.step for a in layout.asked if not a.variables)

    def review(self, run: Run, give_up_above: float) -> Review:
        review = Review()
        review.penalty += Flaw.AWKWARD_NUMBERS * (
            sum(not run[condition] for condition in self.layout.preferred)
            + any(not _suits_a_hand_calculation(run[entry]) for entry in self._drawn)
        )
        precisions: dict[str, Precision | None] = {}
        for asked, expected in zip(self.layout.asked, self.expected, strict=True):
            if review.penalty > give_up_above:
                return review
            key = [run[entry] for entry in asked.key]
            margins = self._margins(asked, key, run)
            precision = precision_for(self.tolerance, zip(key, margins, strict=True))
            precisions[asked.step.id] = precision if asked.step.form != "count" else None
            _check_guesses(review, asked, expected, run, margins)
            self._check_mistakes(review, asked, expected, run, precisions[asked.step.id])
        while review.penalty <= give_up_above:
            failed = self._honest_work_fails(run, precisions, review.extra_digits)
            if not failed:
                break
            if review.extra_digits == MOST_EXTRA_DIGITS:
                review.fail(f"honest rounding loses the marks for {failed}")
                break
            review.extra_digits += 1
            review.penalty += Flaw.EXTRA_DIGIT
        return review

    def _margins(self, asked: Asked, around: list[float], run: Run) -> list[float]:
        """`Part.margins`, in floats."""
        if asked.step.form == "count":
            return [0.0]
        if asked.bounds:
            return [(run[asked.bounds[1]] - run[asked.bounds[0]]) / 2]
        margins = [self._margin(value) for value in around]
        for index, start in enumerate(asked.start):
            held = float(STEP_SHARE) * abs(around[index] - run[start])
            margins[index] = min(margins[index], held) if held else margins[index]
        return margins

    def _margin(self, value: float) -> float:
        match self.tolerance.mode:
            case "relative":
                return self._amount * abs(value)
            case "decimals":
                return float(10**-self._amount / 2)
            case "significant":
                power = floor(log10(abs(value)) + _SLACK) + 1 if value else -HUGE
                return float(10 ** (power - self._amount) / 2)
        return self._amount

    def _check_mistakes(
        self,
        review: Review,
        asked: Asked,
        expected: Expected,
        run: Run,
        precision: Precision | None,
    ) -> None:
        key = [run[entry] for entry in asked.key]
        key_margins = self._margins(asked, key, run)

        def reach(values: list[float]) -> list[float]:
            """How far from each value an answer may be, and still be taken for it."""
            margins = (
                map(self._margin, values) if asked.bounds else self._margins(asked, values, run)
            )
            if asked.start:
                margins = map(max, margins, key_margins)
            if precision is None:
                return list(margins)
            roundings = (10.0 ** -max(precision.places(value), -300) / 2 for value in values)
            return list(map(max, margins, roundings))

        listed: list[tuple[list[float], list[float]]] = []
        review.groups[asked.step.id] = []
        for group in expected.groups:
            values = [run[entry] for entry in asked.mistakes[group[0]]]
            own = group[0] in asked.own
            defined = all(abs(value) < HUGE for value in values)
            reaches = reach(values) if defined else []
            if defined and not _apart(values, reaches, key, key_margins):
                if own:
                    review.fail(f"the mistake {group[0]} earns the marks for {asked.step.id}")
                else:
                    review.penalty += Flaw.INHERITED_MISTAKE_HIDDEN
            elif defined and all(_apart(values, reaches, *other) for other in listed):
                listed.append((values, reaches))
                review.groups[asked.step.id].append(group)
            else:
                review.penalty += Flaw.MISTAKES_ALIKE if own else Flaw.INHERITED_MISTAKE_HIDDEN

    def _honest_work_fails(
        self, run: Run, precisions: dict[str, Precision | None], extra: int
    ) -> str:
        """A part that is lost by carrying one digit more, or by reusing rounded answers."""
        asked_for = {
            part_id: precision.more(extra) for part_id, precision in precisions.items() if precision
        }
        if not asked_for:
            return ""
        try:
            reused = self._work(run, asked_for, None)
            carried = {each: self._work(run, {}, each.more(1)) for each in set(asked_for.values())}
        except (ArithmeticError, ValueError):
            return next(iter(asked_for))
        for asked in self.layout.asked:
            if asked.variables or asked.bounds:
                continue
            key = [run[entry] for entry in asked.key]
            precision = asked_for.get(asked.step.id)
            margins = self._margins(asked, key, run)
            for values in (reused, *([carried[precision]] if precision else carried.values())):
                answer = [_rounded(values[name], precision) for name in asked.step.names]
                if _apart(answer, [0.0] * len(key), key, margins):
                    return asked.step.id
        return ""

    def _work(
        self, run: Run, answers: dict[str, Precision], working: Precision | None
    ) -> dict[str, float]:
        names = self.layout.names
        values = {name: run[register] for name, register in names.items()}
        digits = working.digits if working and working.significant else None
        for step in self._worked:
            precision = answers.get(step.id) or (None if digits else working)
            for name, formula in zip(step.names, step.formula.entries, strict=True):
                values[name] = _rounded(by_hand(formula, values, digits), precision)
        return values


def _check_guesses(
    review: Review, asked: Asked, expected: Expected, run: Run, margins: list[float]
) -> None:
    """Neither 0 nor the old value copied out may pass, in any entry."""
    entries = list(zip((run[entry] for entry in asked.key), margins, strict=True))
    zeros = [
        abs(key) <= margin * (1 + _SLACK) and not allowed
        for (key, margin), allowed in zip(entries, expected.may_be_zero, strict=True)
    ]
    if all(zeros) if asked.variables else any(zeros):
        review.fail(f"0 earns the marks for {asked.step.id}")
    for (key, margin), old, allowed in zip(
        entries, asked.old, expected.may_be_unchanged, strict=False
    ):
        if not allowed and not _apart([run[old]], [0.0], [key], [margin]):
            review.fail(f"the starting value earns the marks for {asked.step.id}")


def _apart(
    left: list[float], left_reach: list[float], right: list[float], right_reach: list[float]
) -> bool:
    for x, x_reach, y, y_reach in zip(left, left_reach, right, right_reach, strict=True):
        if not abs(x - y) <= x_reach + y_reach + _SLACK * abs(y):
            return True
    return False


def _rounded(value: float, precision: Precision | None) -> float:
    return round_half_up(value, precision.places(value)) if precision else value


def _suits_a_hand_calculation(value: float) -> bool:
    return isclose(float(f"{value:.{HAND_DIGITS}g}"), value, rel_tol=_SLACK)
