"""Parses one term, with its endings: a number, a vector's entry or an expression."""

import re
from itertools import pairwise

from msgspec import Struct

from grader.marking.errors import Unreadable
from grader.marking.syntax.ambiguity import refuse_ambiguity
from grader.marking.syntax.brackets import split_outside, unwrapped
from grader.marking.syntax.grammar import hundredths, parse
from grader.marking.syntax.names import Vocabulary
from grader.marking.syntax.tokens import Token, tokenise
from problems.formula import Formula

_DOTS = "Dots do not say how it goes on. Type a fraction such as 1/3, or round it."

_SEPARATOR = re.compile(r";|(?<![0-9]),|,(?![0-9])")
_PAIR = re.compile(r"[-+]?[0-9]+,(?:0|[1-9][0-9]*)")
_NUMPY_PAIR = re.compile(r"\[ ?-?[0-9][0-9.e+-]* -[0-9][0-9.e+-]* ?\]")
_PRECISION = (
    r"(?:to )?[0-9]{1,2} ?(?:s\.? ?f|d\.? ?p|sig\.? ?figs?|significant figures?|decimal places?)\.?"
)
_ROUNDING_NOTE = re.compile(rf"(?<=[^ ])(?: ?\({_PRECISION}\)|(?<=[0-9)%]) {_PRECISION})$", re.I)


class Term(Struct, frozen=True, gc=False):
    formula: Formula
    has_percent: bool = False


def parse_term(text: str, names: Vocabulary, *, comma_is_decimal: bool = False) -> Term:
    if "..." in text:
        raise Unreadable(_DOTS)
    if text[-1] not in "0123456789" and not names.names:  # with variables, 2dp may be a product
        text = _ROUNDING_NOTE.sub("", text)
    if text[0] in "([{":
        _refuse_vector(text, comma_is_decimal)
    tokens = tokenise(text, names, comma_is_decimal)
    if len(tokens) > 1:
        refuse_ambiguity(text, tokens)
        if tokens[-1].kind == "×":  # "100×", a factor
            tokens.pop()
    if "%" not in text:
        return Term(parse(tokens))
    return Term(_with_percent(tokens), has_percent=True)


def _refuse_vector(text: str, comma_is_decimal: bool) -> None:
    inside = unwrapped(text)
    if inside == text:
        return
    a_pair = _PAIR.fullmatch(inside) and not comma_is_decimal
    if a_pair or split_outside(inside, _SEPARATOR)[1] or _NUMPY_PAIR.search(text):
        raise Unreadable(
            "This looks like a vector, and one value is wanted. Type it alone, such as 2.5."
        )


def _with_percent(tokens: list[Token]) -> Formula:
    """A lone % at the end applies to all before it, so 1/4% is 0.25%."""
    *body, last = tokens
    if not body or last.kind != "%" or any(token.kind == "%" for token in body):
        return parse(tokens)
    formula = parse(body)
    if _adds_outside_brackets(body):
        raise Unreadable(
            "The % could apply to the last number or to the whole sum. "
            "Add brackets, as in (100-25)% or 1-(25%)."
        )
    return hundredths(formula)


def _adds_outside_brackets(tokens: list[Token]) -> bool:
    depth = 0
    for before, token in pairwise(tokens):
        depth += (before.kind == "open") - (before.kind == "close")
        after_a_value = before.kind in ("number", "fraction", "name", "close")
        if not depth and after_a_value and token.kind in ("+", "-"):
            return True
    return False
