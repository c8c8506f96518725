"""The CPU time of each family's certified draw, beside plain SymPy substitution of one candidate.

"prepare" is what a worker does once, as it starts. The SymPy column only substitutes one draw's
numbers into its keys and mistakes. It certifies nothing and writes no solution, so it is a floor on
what drawing that way would cost.
"""

import sys
from collections.abc import Callable
from functools import partial, reduce
from statistics import mean, median, quantiles
from time import process_time
from typing import Any

import sympy

from problems.catalogue import families
from problems.closed_forms import OPERATIONS
from problems.drawing import draw, draw_with_case, prepare
from problems.family import Family
from problems.formula import Formula, is_number

SEEDS = 300
SUBSTITUTIONS = 5
LIMIT_MS = 5
SYMBOLIC = OPERATIONS | {
    "^": sympy.Pow,
    "sqrt": sympy.sqrt,
    "abs": sympy.Abs,
    "exp": sympy.exp,
    "ln": sympy.log,
    "min": sympy.Min,
    "max": sympy.Max,
}


def milliseconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return 1000 * (process_time() - start)


def expression(formula: Formula, known: dict[str, Any]) -> Any:
    if isinstance(formula, str):
        if is_number(formula):
            return sympy.Rational(formula)
        return known.get(formula, sympy.Symbol(str(formula)))
    operands = [expression(operand, known) for operand in formula[1:]]
    operation = SYMBOLIC[formula[0]]
    return reduce(operation, operands) if operands[1:] else operation(operands[0])


def substitution_time(family: Family, seed: int) -> float:
    item, case = draw_with_case(family, seed)
    sheet = family.worksheet(case, item.params)
    numbers = {
        sympy.Symbol(str(name)): sympy.Rational(str(value))
        for die in sheet.dice
        for name, value in zip(die.names, die.rows[0], strict=True)
        if die.pinned
    }
    wanted = []
    for part in (part for part in item.parts if part.id in sheet.steps):
        for mistake_id in (None, *(mistake.id for mistake in part.mistakes)):
            known: dict[str, Any] = {}
            for step in sheet.steps.values():
                formulas = (expression(each, known) for each in step.formulas(mistake_id))
                known |= zip(step.names, formulas, strict=True)
            wanted += [known[name] for name in sheet.steps[part.id].names]
    return milliseconds(lambda: [each.subs(numbers) for each in wanted])


def spread(times: list[float]) -> str:
    return f"{median(times):8.2f}{mean(times):8.2f}{quantiles(times, n=100)[-1]:8.2f}"


def main() -> None:
    print(f"{'ms of CPU':22}{'prepare':>8}{'median':>8}{'mean':>8}{'99%':>8}{'SymPy subs':>12}")
    slow, every = [], []
    for family in families().values():
        if sys.argv[1:] and family.id not in sys.argv[1:]:
            continue
        once = milliseconds(partial(prepare, family))
        times = [milliseconds(partial(draw, family, seed)) for seed in range(SEEDS)]
        typical = median(times)
        plain = median(substitution_time(family, seed) for seed in range(SUBSTITUTIONS))
        beside = f"{plain:12.1f}{plain / typical:7.1f}×" if family.numeric_parts else ""
        print(f"{family.id:22}{once:8.1f}{spread(times)}{beside}")
        every += times
        slow += [family.id] if typical >= LIMIT_MS else []
    print(f"{'all':30}{spread(every)}")
    if slow:
        sys.exit(f"Over {LIMIT_MS} ms at the median: {', '.join(slow)}")


if __name__ == "__main__":
    main()
