"""Whether a student who makes no mistake, but rounds as they go, keeps every mark."""

from problems.floats import Run, by_hand
from problems.layout import Layout
from problems.precision import Precision
from problems.targets import Target

Values = dict[str, float]


class HonestStudent:
    def __init__(self, layout: Layout) -> None:
        self._names = layout.names
        self._steps = layout.leading_to(each.step for each in layout.asked if not each.variables)

    def loses(self, targets: list[Target], run: Run, extra_digits: int) -> str:
        """A part that is lost by carrying one digit more, or by reusing rounded answers."""
        asked_for = {
            target.asked.step.id: target.precision.more(extra_digits)
            for target in targets
            if target.precision
        }
        if not asked_for:
            return ""
        right = {name: run[register] for name, register in self._names.items()}
        try:
            reused = [self._work(right, asked_for), self._work(right, asked_for, checked=True)]
            carried = {each: self._carry(right, each.more(1)) for each in set(asked_for.values())}
        except (ArithmeticError, ValueError):
            return next(iter(asked_for))
        for target in targets:
            step = target.asked.step
            if target.asked.variables or target.asked.bounds:
                continue
            precision = asked_for.get(step.id)
            for values in (*reused, *carried[precision or min(carried)]):
                answer = [values[name] for name in step.names]
                if not target.accepts(list(map(precision.round, answer)) if precision else answer):
                    return step.id
        return ""

    def _carry(self, right: Values, working: Precision) -> list[Values]:
        """Rounding each line that is written down, and rounding after every operation."""
        by_line = self._work(right, {step.id: working for step in self._steps})
        return (
            [by_line, self._work(right, {}, digits=working.digits)]
            if working.significant
            else [by_line]
        )

    def _work(
        self,
        right: Values,
        lines: dict[str, Precision],
        *,
        digits: int | None = None,
        checked: bool = False,
    ) -> Values:
        """Each step's result, where ``lines`` are rounded before later steps use them.

        A ``checked`` line is the right value rounded, so that earlier rounding does not pile up.
        """
        results: Values = {}
        values = dict(right)
        for step in self._steps:
            precision = lines.get(step.id)
            for name, formula in zip(step.names, step.formula.entries, strict=True):
                results[name] = values[name] = by_hand(formula, values, digits)
                if precision:
                    values[name] = precision.round(right[name] if checked else results[name])
        return results
