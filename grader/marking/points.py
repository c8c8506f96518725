"""The fixed points at which two expressions are compared."""

import math
import random
from fractions import Fraction
from functools import lru_cache

from grader.marking.numbers import check_size
from problems.formula import Formula, OutOfRange, Undefined, estimate, evaluate
from problems.item import Variable

COUNT = 20


class Points:
    """A Latin hypercube: each variable visits every twentieth of its range, in its own order."""

    def __init__(self, variables: tuple[Variable, ...]) -> None:
        self._columns = {variable.name: _column(variable) for variable in variables}

    def exactly(self, formula: Formula, index: int) -> Fraction:
        point = {name: Fraction(column[index]) for name, column in self._columns.items()}
        value = evaluate(formula, point)
        check_size(*value.as_integer_ratio())
        return value

    def sample(self, formula: Formula) -> list[float]:
        """The value at each point, or NaN where it has none.

        Raises `Undefined` if it has none anywhere, or is too large to compute somewhere.
        """
        samples = _estimated(formula, self._columns, COUNT)
        if samples is None:
            samples = [self._sample_at(formula, index) for index in range(COUNT)]
            if all(map(math.isnan, samples)):
                self.exactly(formula, 0)  # raises, and names the cause
                raise OutOfRange  # unless the floats only underflowed
        return samples

    def _sample_at(self, formula: Formula, index: int) -> float:
        point = {name: column[index : index + 1] for name, column in self._columns.items()}
        return (_estimated(formula, point, 1) or [math.nan])[0]


def _estimated(formula: Formula, columns: dict[str, list[float]], count: int) -> list[float] | None:
    try:
        return estimate(formula, columns, count)
    except OutOfRange:
        raise
    except Undefined:
        return None


@lru_cache(maxsize=256)
def points_for(variables: tuple[Variable, ...]) -> Points:
    return Points(variables)


@lru_cache(maxsize=1024)
def _column(variable: Variable) -> list[float]:
    # Only random() is used: it alone is promised to repeat across versions of Python.
    draw = random.Random(variable.name).random
    shares = [(slot + draw()) / COUNT for slot in range(COUNT)]
    shares.sort(key=lambda _: draw())
    if not variable.whole:
        return [variable.low + share * (variable.high - variable.low) for share in shares]
    low, high = math.ceil(variable.low), math.floor(variable.high)
    ends = {min(shares): low, max(shares): high}  # t = 1 is often where two formulas differ
    return [float(ends.get(share, low + int(share * (high - low + 1)))) for share in shares]
