"""Reads an expression, and marks it by its values at fixed points."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction

from msgspec import Struct

from grader.marking.agreement import within
from grader.marking.identity import shortened
from grader.marking.marked import CORRECT, INCORRECT, Marked
from grader.marking.numbers import no_value
from grader.marking.points import COUNT, Points, points_for
from grader.marking.syntax.chains import final_term
from grader.marking.syntax.names import vocabulary
from grader.marking.syntax.normalise import normalised
from grader.marking.syntax.terms import parse_term
from problems.formula import Formula, Undefined
from problems.item import Mistake, Part, Variable
from problems.tolerance import Tolerance

_FLOAT_ERROR = 1e-12
_SAMPLES = "%.9g," * COUNT


class Expression(Struct, frozen=True):
    formula: Formula
    samples: list[float]  # NaN where it is undefined

    @property
    def identity(self) -> str:
        return shortened(_SAMPLES % tuple([sample + 0.0 for sample in self.samples]))  # not -0.0


def parse_formula(text: str, names: Iterable[str]) -> Formula:
    """The formula that ``text`` spells, in those names. Raises `Unreadable`."""
    known = vocabulary(tuple(names))
    return parse_term(final_term(normalised(text), known), known).formula


def read_expression(typed: str, variables: tuple[Variable, ...]) -> Expression:
    formula = parse_formula(typed, [variable.name for variable in variables])
    try:
        return Expression(formula, points_for(variables).sample(formula))
    except Undefined as error:
        raise no_value(error) from None


def mark_expression(
    part: Part, tolerance: Tolerance, key: Expression, answer: Expression
) -> Marked:
    points = points_for(part.variables)
    if _is_right(answer, key, points, tolerance):
        return Marked("correct", CORRECT, identity=answer.identity)
    if mistake := _nearest_mistake(part, tolerance, answer, points):
        return Marked("incorrect", mistake.message, mistake.id, identity=answer.identity)
    message = INCORRECT
    if any(map(math.isnan, answer.samples)):
        message += " It is undefined for some values of the variables."
    return Marked("incorrect", message, identity=answer.identity)


def _is_right(answer: Expression, key: Expression, points: Points, tolerance: Tolerance) -> bool:
    """Floats pass the points that are clearly inside the margin; the rest are decided exactly."""
    floats_suffice = _margin(tolerance, 1.0) > 1000 * _FLOAT_ERROR
    doubtful = _points_apart(answer, key, tolerance) if floats_suffice else range(COUNT)
    for index in doubtful:
        try:
            wanted = points.exactly(key.formula, index)
        except Undefined:
            continue
        try:
            value = points.exactly(answer.formula, index)
        except Undefined:
            return False
        if not within(value, wanted, tolerance.reach(wanted)):
            return False
    return True


def _points_apart(answer: Expression, target: Expression, tolerance: Tolerance) -> Iterator[int]:
    """The points at which floats do not show the answer to be within the target's margin."""
    for index, (value, wanted) in enumerate(zip(answer.samples, target.samples, strict=True)):
        gap, error = abs(value - wanted), _FLOAT_ERROR * abs(wanted)
        if gap <= error or math.isnan(wanted):
            continue
        if not gap + error < _margin(tolerance, wanted):  # true of NaN too
            yield index


def _margin(tolerance: Tolerance, around: float) -> float:
    top, bottom = tolerance.reach(Fraction(around))
    return top / bottom


def _nearest_mistake(
    part: Part, tolerance: Tolerance, answer: Expression, points: Points
) -> Mistake | None:
    nearest, least = None, math.inf
    for mistake in part.mistakes:
        if mistake.formula is None:
            continue
        try:
            target = Expression(mistake.formula, points.sample(mistake.formula))
        except Undefined:
            continue
        if next(_points_apart(answer, target, tolerance), None) is None:
            pairs = zip(answer.samples, target.samples, strict=True)
            distance = sum(abs(value - wanted) for value, wanted in pairs if not math.isnan(wanted))
            if distance < least:
                nearest, least = mistake, distance
    return nearest
