"""A family: the items that one calculation gives, as its numbers change."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

from problems import text
from problems.errors import FamilyError
from problems.item import Params
from problems.lines import Step
from problems.parameters import Parameter
from problems.worksheet import Case, Worksheet

Solve = Callable[[Worksheet], None]


@dataclass(frozen=True, eq=False)
class Family:
    id: str
    title: str
    topic: str
    summary: str  # one plain sentence, for the catalogue
    solve: Solve
    cases: Sequence[Case] = ({},)  # one is drawn before any number; repeat one to weight it
    order: int = 1000  # its place within its topic
    variety: int = 1000  # how many different items 2,000 seeds must give
    # If not, SymPy is never used, since its time is unbounded, and requirements are held exactly.
    is_trusted: bool = True

    def worksheet(self, case: Case, pinned: Params) -> Worksheet:
        sheet = Worksheet(case, pinned)
        with text.collecting(sheet.fillers):
            self.solve(sheet)
        if not sheet.paragraphs:
            raise FamilyError(f"The family {self.id} has no prompt.")
        return sheet

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        """All that a teacher can pin."""
        return self._outline[0]

    @property
    def mistakes(self) -> dict[str, str]:
        """The summary of each mistake that it can recognise, by id."""
        return self._outline[1]

    @property
    def numeric_parts(self) -> tuple[str, ...]:
        """The ids of the parts that can be posed as multiple choice."""
        return self._outline[2]

    @cached_property
    def _outline(self) -> tuple[tuple[Parameter, ...], dict[str, str], tuple[str, ...]]:
        parameters: dict[str, Parameter] = {}
        mistakes: dict[str, str] = {}
        parts: dict[str, None] = {}
        for case in {tuple(case.items()): case for case in self.cases}.values():
            sheet = self.worksheet(case, {})
            parameters = parameters | sheet.parameters | parameters
            for line in sheet.lines:
                if isinstance(line, Step) and line.role in ("asked", "intermediate"):
                    parts |= {} if sheet.variables else {line.id: None}
            mistakes |= {each: sheet.wordings[each].summary for each in sheet.mistakes_made()}
        return tuple(parameters.values()), mistakes, tuple(parts)


def family(
    family_id: str,
    *,
    title: str,
    topic: str,
    summary: str,
    cases: Sequence[Case] = ({},),
    order: int = 1000,
    variety: int = 1000,
) -> Callable[[Solve], Family]:
    """Makes a family of the function that fills in its worksheet."""
    return lambda solve: Family(family_id, title, topic, summary, solve, cases, order, variety)


def cases(**axes: Iterable[Any]) -> list[Case]:
    """Every combination of these values."""
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
