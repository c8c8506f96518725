"""Reworks a part from the student's own earlier answers, so that one slip costs once."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import inf

from msgspec import Struct

from grader.marking.agreement import Values, entries_off, stored
from grader.marking.diagnosis import Span, Suspect, diagnose, is_coarse, listed_suspects, vicinity
from grader.marking.errors import Unreadable
from grader.marking.numbers import Number, check_size, read_numbers
from problems.arithmetic import Ratio, from_fraction, to_fraction
from problems.formula import (
    Formula,
    Undefined,
    entry_name,
    evaluate_ratios,
    names_in,
    part_of_entry,
)
from problems.item import Item, Part

PLAUSIBLE_FACTOR = 10


class Input(Struct, frozen=True):
    """One entry of an earlier part, as the student has it."""

    typed: Fraction
    unrounded: Fraction  # what a calculator would still hold, where that is known
    wrong: bool = False
    listed: bool = True  # right, or wrong by listed mistakes alone
    plausible: bool = True  # that, or near enough to its key to be a slip
    is_key: bool = False  # exactly, so that reworking from it would change nothing


class Reworking(Struct, frozen=True):
    """A part's results from the student's inputs: as typed first, and then unrounded."""

    results: list[Values]
    from_wrong_answer: bool = False
    listed: bool = True  # every input is
    allowed: bool = True  # every input is one that this part follows


class Working:
    """One student's earlier answers to one item."""

    def __init__(self, item: Item, earlier: Mapping[str, str]) -> None:
        self._item = item
        self._earlier = earlier
        self._inputs: dict[str, Input] = {}
        self._visited: set[str] = set()

    def rework(self, part: Part) -> Reworking:
        inputs = self._inputs_to(part, part.follow)
        wrong, listed, plausible, are_keys = False, True, True, True
        for entry in inputs.values():
            wrong |= entry.wrong
            listed &= entry.listed
            plausible &= entry.plausible
            are_keys &= entry.is_key
        if are_keys:
            return Reworking([])
        allowed = listed if part.follows_mistakes_only else plausible
        return Reworking(_results(part.follow, _readings(inputs)), wrong, listed, allowed)

    def suspects(self, part: Part, span: Span) -> list[Suspect]:
        """The part's mistakes, made on the student's own inputs, that land in ``span``."""
        formulas = [formula for mistake in part.mistakes for formula in mistake.follow]
        readings = _readings(self._inputs_to(part, formulas))
        return [
            (mistake, values)
            for mistake in part.mistakes
            if mistake.follow
            for values in _results(mistake.follow, readings, span)
        ]

    def followed(self, part: Part, reworking: Reworking, answer: Sequence[Number]) -> Values | None:
        """The result that the answer agrees with, if any."""
        for result in reworking.results:
            if not entries_off(part, self._item.tolerance, answer, result):
                return result
        return None

    def earns_marks(
        self, part: Part, reworking: Reworking, answer: Sequence[Number], result: Values
    ) -> bool:
        """The guards, which stop a made-up earlier answer from making this part trivial."""
        if not reworking.allowed:
            return False
        shown = stored(("0", "1", *self._item.given, *part.start))
        trivial = set(map(Fraction.as_integer_ratio, shown))  # a Fraction is slow to hash
        return not any(
            trivial.issuperset(map(Fraction.as_integer_ratio, values))
            for values in (result, [number.value for number in answer])
        )

    def _inputs_to(self, part: Part, formulas: Sequence[Formula]) -> dict[str, Input]:
        """Empty, if the item lacks one of them. Each earlier answer is read once, when needed."""
        self._visited.add(part.id)
        inputs = {}
        for name in names_in(("+", *formulas)):
            if name not in self._inputs:
                source = self._item.part(part_of_entry(name))
                if source and source.id not in self._visited:
                    self._read(source)
                if name not in self._inputs:
                    return {}
            inputs[name] = self._inputs[name]
        return inputs

    def _read(self, part: Part) -> None:
        self._visited.add(part.id)
        if part.kind in ("number", "vector"):
            for index, entry in enumerate(self._entries(part)):
                self._inputs[entry_name(part.id, index)] = entry

    def _entries(self, part: Part) -> list[Input]:
        key = stored(part.value)
        try:
            answer = read_numbers(part, self._earlier.get(part.id, ""))
        except Unreadable:
            return _unanswered(key, self.rework(part))
        off = entries_off(part, self._item.tolerance, answer, key)
        unrounded, listed, plausible = (
            self._origin(part, key, answer, off) if off else (key, True, True)
        )
        return [
            Input(
                number.value,
                unrounded[index],
                wrong=True,
                listed=listed,
                plausible=plausible or _near(number.value, key[index]),
            )
            if index in off
            else _right(part, number.value, key[index])
            for index, number in enumerate(answer)
        ]

    def _origin(
        self, part: Part, key: Values, answer: Sequence[Number], off: list[int]
    ) -> tuple[Values, bool, bool]:
        """Where a wrong answer came from: its unrounded value, and if it is listed or plausible."""
        tolerance = self._item.tolerance
        coarse = is_coarse(part, answer, key, off)
        span = vicinity(part, tolerance, answer)
        if suspect := diagnose(part, tolerance, answer, listed_suspects(part, span), coarse=coarse):
            return suspect[1], True, True
        reworking = self.rework(part)
        if reworking.allowed:
            if result := self.followed(part, reworking, answer):
                return result, reworking.listed, True
            suspects = self.suspects(part, span)
            if suspect := diagnose(part, tolerance, answer, suspects, coarse=coarse):
                return suspect[1], reworking.listed, True
        return tuple(number.value for number in answer), False, False


def _right(part: Part, typed: Fraction, key: Fraction) -> Input:
    is_key = from_fraction(typed) == from_fraction(key)
    return Input(typed, typed if part.form == "range" else key, is_key=is_key)


def _unanswered(key: Values, reworking: Reworking) -> list[Input]:
    """A step that was skipped is taken to be done rightly, from the answers before it."""
    if not reworking.results:
        return [Input(value, value, is_key=True) for value in key]
    return [
        Input(typed, unrounded, reworking.from_wrong_answer, reworking.listed, reworking.allowed)
        for typed, unrounded in zip(reworking.results[0], reworking.results[-1], strict=True)
    ]


def _near(value: Fraction, key: Fraction) -> bool:
    """By size alone: a lost sign is the commonest slip of all."""
    size, wanted = abs(value.numerator) * key.denominator, abs(key.numerator) * value.denominator
    return 0 < wanted <= PLAUSIBLE_FACTOR * size and size <= PLAUSIBLE_FACTOR * wanted


def _readings(inputs: dict[str, Input]) -> list[dict[str, Ratio]]:
    """The inputs as typed, and then unrounded if that differs."""
    if not inputs:
        return []
    typed, unrounded = {}, {}
    for name, entry in inputs.items():
        typed[name], unrounded[name] = from_fraction(entry.typed), from_fraction(entry.unrounded)
    return [typed] if typed == unrounded else [typed, unrounded]


def _results(
    formulas: Sequence[Formula], readings: list[dict[str, Ratio]], span: Span = (-inf, inf)
) -> list[Values]:
    """One for each reading that has a value, and whose first entry is in ``span``."""
    results = []
    for reading in readings:
        try:
            top, bottom, _ = first = _entry(formulas[0], reading)
            if span[0] <= top / bottom <= span[1]:
                entries = [first, *(_entry(formula, reading) for formula in formulas[1:])]
                results.append(tuple(map(to_fraction, entries)))
        except Undefined:
            continue
    return results


def _entry(formula: Formula, reading: dict[str, Ratio]) -> Ratio:
    value = evaluate_ratios(formula, reading)
    check_size(value[0], value[1])
    return value
