"""The frozen item: all that is needed to show, mark and explain one student's question.

Text is Markdown with ``$…$`` maths, unless a field says otherwise. A value is a tuple with one
entry for a number and several for a vector, each as text that `Fraction` reads: exact where it is
rational, and to 30 significant digits where it is not. For a choice or a select-all it holds the
right choices' ids.
"""

from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct

from problems.arithmetic import constant
from problems.formula import Formula
from problems.tolerance import DEFAULT, Reach, Tolerance, exact

Kind = Literal["number", "vector", "choice", "select", "expression", "written"]
Form = Literal["plain", "percent", "count", "range"]
Value = tuple[str, ...]
Params = dict[str, str | list[str]]

STEP_SHARE = Fraction(5, 100)
_STEP_SHARE = STEP_SHARE.as_integer_ratio()


class Mistake(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    summary: str  # plain text that completes "38% …", such as "stepped with the old velocity"
    message: str  # plain text for the student; never gives the key away
    value: Value = ()
    formula: Formula | None = None  # in place of `value`, on an expression
    typed: str = ""  # of an expression or a select-all: an answer that makes this mistake
    follow: tuple[Formula, ...] = ()  # the same mistake, made on the student's earlier answers


class Choice(Struct, frozen=True):
    id: str
    text: str


class Variable(Struct, frozen=True, omit_defaults=True):
    name: str
    low: float
    high: float
    whole: bool = False


class Part(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    kind: Kind
    question: str = ""  # what is asked, in words
    label: str = ""  # LaTeX for the left of the answer box
    key: str = ""  # the right answer as it can be typed
    value: Value = ()
    form: Form = "plain"  # of a number; a percentage's value is in percent
    bounds: Value = ()  # of a range: its low and high ends
    closed: tuple[bool, bool] = (False, False)  # whether each end of the range is accepted
    start: Value = ()  # of an updated parameter: where it was before the step
    choices: tuple[Choice, ...] = ()
    formula: Formula | None = None  # an expression's key
    variables: tuple[Variable, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    follow: tuple[Formula, ...] = ()  # each entry from earlier parts' answers
    follows_mistakes_only: bool = False
    cell: tuple[str, str] | None = None  # row and column headings, in a table to fill in
    extra_digits: int = 0  # asked beyond the tolerance's own, so that later parts can reuse them

    def margins(self, tolerance: Tolerance, around: tuple[Fraction, ...]) -> tuple[Fraction, ...]:
        """The largest error accepted in each entry, were ``around`` the right answer."""
        return tuple(Fraction(*self.reach(tolerance, *entry)) for entry in enumerate(around))

    def reach(self, tolerance: Tolerance, index: int, around: Fraction) -> Reach:
        """One entry's margin."""
        if self.form == "count":
            return 0, 1
        if self.form == "range":
            return ((exact(self.bounds[1]) - exact(self.bounds[0])) / 2).as_integer_ratio()
        top, bottom = tolerance.reach(around)
        if self.start:
            a, b = around.as_integer_ratio()
            c, d, _ = constant(self.start[index])
            share, whole = _STEP_SHARE
            step, per = share * abs(a * d - c * b), whole * b * d
            if step and step * bottom < top * per:
                return step, per
        return top, bottom


class Figure(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What to draw, not the drawing. `spec` can hold the key, so it stays on the server."""

    kind: str
    spec: dict[str, Any]
    alt: str  # plain text
    answer_part: str | None = None  # a part whose answer is plotted beside the right one


class Item(Struct, frozen=True, kw_only=True, omit_defaults=True):
    family: str
    title: str
    params: Params
    prompt: str
    parts: tuple[Part, ...]
    solution: tuple[str, ...]  # a line each
    tolerance: Tolerance = DEFAULT
    given: Value = ()  # every number that the prompt shows
    hints: tuple[str, ...] = ()  # the solution a line at a time, without any asked value
    figures: tuple[Figure, ...] = ()
    solution_figures: tuple[Figure, ...] = ()
    pinned: bool = False  # every student gets the same numbers
    hidden_mistakes: tuple[str, ...] = ()  # ids of those that the pinned numbers cannot show

    def part(self, part_id: str) -> Part | None:
        return next((part for part in self.parts if part.id == part_id), None)
