"""A question's formulas: read by the answer parser, and held to what is quick to work out."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from operator import and_

from grader.marking import Unreadable, parse_formula
from grader.marking.errors import quoted
from grader.marking.syntax.names import FUNCTIONS, split_name
from problems.formula import Formula, Undefined, evaluate, is_number, names_in
from problems.terms import Condition, Term, from_formula

LARGEST_CONSTANT = 10**30
COSTLY = {"^": 5, "exp": 5, "ln": 5, "sqrt": 2}  # beside 1 for any other operation

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]{0,15}(_[A-Za-z0-9]{1,15})?")
_RELATION = re.compile(r"(<=|>=|!=|==|[<>=≤≥≠]|\\(?:le|ge|ne)q?(?![A-Za-z]))")
_RELATIONS: dict[tuple[str, ...], Callable[[Term, Term], Condition]] = {
    ("<",): Term.__lt__,
    (">",): Term.__gt__,
    ("<=", "≤", r"\le", r"\leq"): Term.__le__,
    (">=", "≥", r"\ge", r"\geq"): Term.__ge__,
    ("=", "=="): Term.equals,
    ("!=", "≠", r"\ne", r"\neq"): lambda left, right: ~left.equals(right),
}
_COMPARE = {sign: compare for signs, compare in _RELATIONS.items() for sign in signs}


class Scope:
    """A question's names, and the terms of those that have been worked out so far."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.terms: dict[str, Term] = {}
        self.cost = 0  # of working out, once, every formula that has been read

    def declare(self, name: str) -> None:
        """All names come first, so that a later `G` is never read as an earlier `g`."""
        if not _NAME.fullmatch(name):
            raise Unreadable("Give it a short name, in letters and digits, like eta or w_new.")
        if name.lower() in FUNCTIONS:
            raise Unreadable(f"{name} is a function. Choose another name.")
        for other in self.names:
            if other == name or _spelling(other) == _spelling(name):
                raise Unreadable(f"The name {other} is in use already.")
        self.names.append(name)

    def formula(self, text: str) -> Formula:
        if not text.strip():
            raise Unreadable("Give a formula.")
        if set(_RELATION.findall(text)) - {"="}:
            raise Unreadable("This is a comparison, and a formula is wanted.")
        formula = parse_formula(text, self.names)
        if missing := sorted(names_in(formula) - self.terms.keys()):
            raise Unreadable(
                f"{missing[0]} has no value here. A formula can use variables and earlier numbers."
            )
        for constant in _constants(formula):
            _check_constant(constant)
        self.cost += cost_of(formula)
        return formula

    def term(self, text: str) -> Term:
        return from_formula(self.formula(text), self.terms)

    def condition(self, text: str) -> Condition:
        """Such as `a < b`, or `0 < a <= 2*b`."""
        pieces = _RELATION.split(text)
        if len(pieces) == 1 or not all(map(str.strip, pieces)):
            raise Unreadable(f"{quoted(text)} must compare two values, as in a < 2*b or a != b.")
        sides = pairwise(map(self.term, pieces[::2]))
        links = [_COMPARE[sign](*pair) for sign, pair in zip(pieces[1::2], sides, strict=True)]
        return reduce(and_, links)


def cost_of(formula: Formula) -> int:
    if isinstance(formula, str):
        return 0
    return COSTLY.get(formula[0], max(len(formula) - 2, 1)) + sum(map(cost_of, formula[1:]))


def leaves_of(formula: Formula) -> Iterator[str]:
    if isinstance(formula, str):
        yield formula
    else:
        for operand in formula[1:]:
            yield from leaves_of(operand)


def _spelling(name: str) -> str:
    return "".join(split_name(name))


def _constants(formula: Formula) -> Iterator[Formula]:
    """Its numbers, and then each largest piece of it that has no name in it."""
    yield from filter(is_number, leaves_of(formula))
    pieces = [formula]
    while pieces:
        piece = pieces.pop()
        if not names_in(piece):
            yield piece
        elif not isinstance(piece, str):
            pieces += piece[1:]


def _check_constant(constant: Formula) -> None:
    try:
        size = abs(evaluate(constant, {}))
    except Undefined as error:
        raise Unreadable(f"This leads to {error}.") from None
    if size and not Fraction(1, LARGEST_CONSTANT) <= size <= LARGEST_CONSTANT:
        raise Unreadable("A number in this is too large or too small. Keep within 1e-30 to 1e30.")
