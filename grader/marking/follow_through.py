"""Reworks a part from the student's own earlier answers, so that one slip costs once."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from grader.marking.agreement import Values, entries_off, stored
from grader.marking.diagnosis import Suspect, diagnose, is_coarse, listed_suspects
from grader.marking.errors import Unreadable
from grader.marking.numbers import Number, check_size, read_numbers
from problems.formula import Formula, Undefined, entry_name, evaluate, names_in
from problems.item import Item, Part

PLAUSIBLE_FACTOR = 10


class Input(Struct, frozen=True):
    """One entry of an earlier part, as the student has it."""

    typed: Fraction
    unrounded: Fraction  # what a calculator would still hold, where that is known
    wrong: bool = False
    listed: bool = True  # right, or wrong by listed mistakes alone
    plausible: bool = True  # that, or near enough to its key to be a slip


class Reworking(Struct, frozen=True):
    """A part's results from the student's inputs: as typed first, and then unrounded."""

    results: list[Values]
    suspects: list[Suspect]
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
        self._visited.add(part.id)
        mistakes = [mistake for mistake in part.mistakes if mistake.follow]
        own = _names(part.follow)
        used = own.union(*(_names(mistake.follow) for mistake in mistakes))
        for source in self._item.parts:
            if source.id not in self._visited and not used.isdisjoint(_entry_names(source)):
                self._inputs.update(zip(_entry_names(source), self._entries(source), strict=True))
        if not used <= self._inputs.keys():
            return Reworking([], [])
        typed = {name: self._inputs[name].typed for name in used}
        unrounded = {name: self._inputs[name].unrounded for name in used}
        readings = [typed] if typed == unrounded else [typed, unrounded]
        inputs = [self._inputs[name] for name in own]
        listed = all(entry.listed for entry in inputs)
        plausible = all(entry.plausible for entry in inputs)
        return Reworking(
            results=_results(part.follow, readings),
            suspects=[(m, values) for m in mistakes for values in _results(m.follow, readings)],
            from_wrong_answer=any(entry.wrong for entry in inputs),
            listed=listed,
            allowed=listed if part.follows_mistakes_only else plausible,
        )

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
        trivial = {0, 1, *stored(self._item.given), *stored(part.start)}
        typed = (number.value for number in answer)
        return not trivial.issuperset(result) and not trivial.issuperset(typed)

    def _entries(self, part: Part) -> list[Input]:
        key = stored(part.value)
        reworking = self.rework(part)
        try:
            answer = read_numbers(part, self._earlier.get(part.id, ""))
        except Unreadable:
            return _unanswered(key, reworking)
        off = entries_off(part, self._item.tolerance, answer, key)
        unrounded, listed, plausible = (
            self._origin(part, key, answer, reworking) if off else (key, True, True)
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
            else Input(number.value, number.value if part.form == "range" else key[index])
            for index, number in enumerate(answer)
        ]

    def _origin(
        self, part: Part, key: Values, answer: Sequence[Number], reworking: Reworking
    ) -> tuple[Values, bool, bool]:
        """Where a wrong answer came from: its unrounded value, and if it is listed or plausible."""
        tolerance = self._item.tolerance
        coarse = is_coarse(part, tolerance, answer, key)
        if suspect := diagnose(part, tolerance, answer, listed_suspects(part), coarse=coarse):
            return suspect[1], True, True
        if reworking.allowed:
            if result := self.followed(part, reworking, answer):
                return result, reworking.listed, True
            if suspect := diagnose(part, tolerance, answer, reworking.suspects, coarse=coarse):
                return suspect[1], reworking.listed, True
        return tuple(number.value for number in answer), False, False


def _unanswered(key: Values, reworking: Reworking) -> list[Input]:
    """A step that was skipped is taken to be done rightly, from the answers before it."""
    if not reworking.results:
        return [Input(value, value) for value in key]
    return [
        Input(typed, unrounded, reworking.from_wrong_answer, reworking.listed, reworking.allowed)
        for typed, unrounded in zip(reworking.results[0], reworking.results[-1], strict=True)
    ]


def _near(value: Fraction, key: Fraction) -> bool:
    """By size alone: a lost sign is the commonest slip of all."""
    return bool(key) and Fraction(1, PLAUSIBLE_FACTOR) <= abs(value / key) <= PLAUSIBLE_FACTOR


def _entry_names(part: Part) -> list[str]:
    if part.kind not in ("number", "vector"):
        return []
    return [entry_name(part.id, index) for index in range(len(part.value))]


def _names(formulas: Iterable[Formula]) -> set[str]:
    return set().union(*map(names_in, formulas))


def _results(formulas: Sequence[Formula], readings: list[dict[str, Fraction]]) -> list[Values]:
    results = []
    for values in readings if formulas else ():
        try:
            result = tuple(evaluate(formula, values) for formula in formulas)
            for value in result:
                check_size(value)
        except Undefined:
            continue
        results.append(result)
    return results
