"""A worksheet's formulas in floats, which is how candidate numbers are screened quickly."""

import math
import operator
from collections.abc import Callable, Mapping

from problems.formula import Formula
from problems.terms import Name
from problems.tolerance import exact

Run = list[float]  # a program's registers, once it has run

NOISE = 1e-13
HAND_DIGITS = 4


def _constant(leaf: str) -> float:
    return float(exact(leaf)) if "/" in leaf else float(leaf)


def _add(x: float, y: float) -> float:
    """Without the residue that would make 1 − 0.05·20 anything but 0."""
    result = x + y
    return 0.0 if abs(result) < NOISE * abs(x) else result


def _subtract(x: float, y: float) -> float:
    result = x - y
    return 0.0 if abs(result) < NOISE * abs(x) else result


def _floor(x: float) -> float:
    return math.floor(x + NOISE * abs(x))


_UNARY: dict[str, Callable[[float], float]] = {
    "neg": operator.neg,
    "abs": abs,
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "floor": _floor,
    "ceil": lambda x: -_floor(-x),
    "not": operator.not_,
}
_BINARY: dict[str, Callable[[float, float], float]] = {
    "+": _add,
    "-": _subtract,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "min": lambda x, y: x if x < y or math.isnan(x) else y,
    "max": lambda x, y: x if x > y or math.isnan(x) else y,
    "<": lambda x, y: _subtract(x, y) < 0,
    "=": lambda x, y: _subtract(x, y) == 0,
    "and": lambda x, y: x and y,
}


class Program:
    """Formulas as one straight run over numbered registers, each subformula worked out once."""

    def __init__(self) -> None:
        self.registers: list[float] = []
        self._instructions: list[tuple[int, Callable[..., float], int, int | None]] = []
        self._known: dict[object, int] = {}

    def __len__(self) -> int:
        return len(self._instructions)

    def register(self, value: float = math.nan) -> int:
        self.registers.append(value)
        return len(self.registers) - 1

    def add(self, formula: Formula, names: Mapping[str, int]) -> int:
        """The register that will hold ``formula``, given those that hold its names."""
        if isinstance(formula, Name):
            return names[formula]
        if isinstance(formula, str):
            if formula not in self._known:
                self._known[formula] = self.register(_constant(formula))
            return self._known[formula]
        result, *rest = (self.add(operand, names) for operand in formula[1:])
        if not rest:
            return self._instruction(_UNARY[formula[0]], result, None)
        for operand in rest:
            result = self._instruction(_BINARY[formula[0]], result, operand)
        return result

    def finish(self) -> None:
        """Frees what only `add` needs."""
        self._known.clear()

    def run(self, registers: Run, start: int, stop: int) -> None:
        """Carries out some of the instructions. What is undefined comes out as NaN."""
        for target, function, x, y in self._instructions[start:stop]:
            try:
                registers[target] = (
                    function(registers[x]) if y is None else function(registers[x], registers[y])
                )
            except (ArithmeticError, ValueError):
                registers[target] = math.nan

    def _instruction(self, function: Callable[..., float], x: int, y: int | None) -> int:
        key = function, x, y
        if key not in self._known:
            self._known[key] = self.register()
            self._instructions.append((self._known[key], *key))
        return self._known[key]


def by_hand(formula: Formula, values: Mapping[str, float], digits: int | None) -> float:
    """As a student would get it, keeping only so many significant digits after each operation."""
    if isinstance(formula, str):
        return values[formula] if formula in values else _constant(formula)
    result = by_hand(formula[1], values, digits)
    if len(formula) == 2:
        result = _UNARY[formula[0]](result)
    for operand in formula[2:]:
        result = _BINARY[formula[0]](result, by_hand(operand, values, digits))
    return float(f"{result:.{digits}g}") if digits else result


def suits_a_hand_calculation(value: float) -> bool:
    return math.isclose(float(f"{value:.{HAND_DIGITS}g}"), value)
