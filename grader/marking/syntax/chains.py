"""Picks the answer out of labels, working and bounds: ``0 < η ≤ 2/54 = 0.037``."""

import re

from grader.marking.errors import Unreadable
from grader.marking.syntax.brackets import split_outside
from grader.marking.syntax.names import FUNCTIONS, Vocabulary
from grader.marking.syntax.tokens import TWO_ANSWERS, tokenise

_RELATION = re.compile(r"[!/]=|<>|=>|=<|->|[<>]=?|[:=~≈]?=~?|=?≈|[~≤≥≠→:]")
_ANY_RELATION = re.compile(r"[=<>~≈≤≥≠→:]")
_BELOW = frozenset(("<", "<=", "=<", "≤"))
_ABOVE = frozenset((">", ">=", "≥"))
_REFUSED = frozenset(("!=", "/=", "<>", "≠", "=>"))

# A name with its decorations: η_max, θ', eta max, w[0], v(t+1), η*, θ^(2).
_LABEL = re.compile(r"[^\W\d][\w' ]*(?:\^?\*|\^\w|[_^]?[({\[][\w +*,=-]*[)}\]])*'*")
_NOT_A_LABEL = re.compile(rf"(?:{'|'.join(FUNCTIONS)}|nan|inf|infinity)(?![a-z])", re.I)
_ALTERNATIVE = re.compile(r"\b(?:or|and|not)\b|[;±]|(?<![0-9]),|,(?![0-9])", re.I)
_VALUE_THEN_LABEL = re.compile(r"[-+]?[0-9.][0-9.,/]* ([^\W\d][\w']*)")
_DECIMAL = re.compile(r"[-+]?[0-9.,]+")
_ZERO = re.compile(r"0(?:[.,]0*)?")

_INEQUALITY = "This inequality does not give one value. Type the value alone, such as 0.25."


def final_term(text: str, names: Vocabulary, *, bounds: bool = True) -> str:
    """The term that counts. With ``bounds``, an upper bound on a label stands for its value."""
    if not _ANY_RELATION.search(text):
        return text
    terms, relations = split_outside(text, _RELATION)
    if not relations:
        return text
    _check_one_chain(terms, relations, names)
    sides = [[terms[0]]]  # of the inequalities; each is a run of equal terms
    for relation, term in zip(relations, terms[1:], strict=True):
        if relation in _BELOW or relation in _ABOVE:
            sides.append([])
        sides[-1].append(term)
    if len(sides) == 1:
        return _last_value(sides[0], names)
    if not bounds:
        raise Unreadable(_INEQUALITY)
    return _last_value(_upper_bound(sides, relations), names)


def label_of(text: str) -> str | None:
    """The label that ``text`` starts with, if it has one."""
    terms, relations = split_outside(text, _RELATION)
    return terms[0] if relations and _is_label(terms[0]) else None


def _is_label(term: str) -> bool:
    return bool(_LABEL.fullmatch(term)) and not _NOT_A_LABEL.match(term)


def _check_one_chain(terms: list[str], relations: list[str], names: Vocabulary) -> None:
    if not all(terms[1:]):
        raise Unreadable(f"A value is missing after “{relations[terms.index('', 1) - 1]}”. Add it.")
    for left, relation, right in zip(terms, relations, terms[1:], strict=False):
        if relation in _REFUSED:
            raise Unreadable(_INEQUALITY)
        if relation == ":" and not _is_label(left):
            raise Unreadable(
                "A colon could mean a ratio or a division. Type a fraction, as in 1/4."
            )
        if relation == "~" and _DECIMAL.fullmatch(left) and _DECIMAL.fullmatch(right):
            raise Unreadable(TWO_ANSWERS)
    if any(split_outside(term, _ALTERNATIVE)[1] for term in terms):
        raise Unreadable(TWO_ANSWERS)
    for term in terms[1:-1]:
        restarts = _is_label(terms[0]) and term.endswith(f" {terms[0]}")
        run_on = _VALUE_THEN_LABEL.fullmatch(term)
        if (run_on and not names.variable(run_on[1])) or (
            restarts and not names.variable(terms[0])
        ):
            raise Unreadable(TWO_ANSWERS)


def _upper_bound(sides: list[list[str]], relations: list[str]) -> list[str]:
    if _ABOVE.isdisjoint(relations):
        rising = sides
    elif _BELOW.isdisjoint(relations):
        rising = sides[::-1]
    else:
        raise Unreadable(_INEQUALITY)
    match rising:
        case [[label], bound] if not label or _is_label(label):
            return bound
        case [[low], [label], bound] if _ZERO.fullmatch(low) and _is_label(label):
            return bound
    raise Unreadable(_INEQUALITY)


def _last_value(terms: list[str], names: Vocabulary) -> str:
    """The last term, unless the label was put last, as in ``1/27 = η``."""
    if not terms[-1]:
        raise Unreadable(_INEQUALITY)
    label_is_last = len(terms) > 1 and terms[0] and not _is_label(terms[0]) and _is_label(terms[-1])
    if label_is_last and not _is_formula(terms[-1], names):
        return terms[-2]
    return terms[-1]


def _is_formula(term: str, names: Vocabulary) -> bool:
    try:
        tokenise(term, names, comma_is_decimal=False)
    except Unreadable:
        return False
    return bool(names.names)
