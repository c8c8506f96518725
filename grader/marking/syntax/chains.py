"""Picks the answer out of labels, working and bounds: ``0 < η ≤ 2/54 = 0.037``."""

import re

from grader.marking.errors import Unreadable
from grader.marking.syntax.brackets import split_outside, unwrapped
from grader.marking.syntax.names import FUNCTIONS, Vocabulary
from grader.marking.syntax.tokens import TWO_ANSWERS, Token, tokenise

_ANY_RELATION = re.compile(r"[=<>~≈≤≥≠→:]")
_RELATION = re.compile(r"(?:[!/]=|<>|=>|=<|->|[<>:=~≈]=?|[≤≥≠→])(?: ?[~≈])?")
_BELOW = frozenset(("<", "<=", "=<", "≤"))
_ABOVE = frozenset((">", ">=", "≥"))
_REFUSED = frozenset(("!=", "/=", "<>", "≠"))
_ARROWS = frozenset(("~", "→", "->", "=>"))

# A name with its decorations: η_max, θ', eta max, w[0], v(t+1), η*, θ^(2).
_LABEL = re.compile(r"[^\W\d][\w' ]*(?:\^?\*|\^\w|[_^]?[({\[][\w +*,=-]*[)}\]])*'*")
_NOT_A_LABEL = re.compile(rf"(?i:{'|'.join(FUNCTIONS)}|nan|inf|infinity)(?![A-Za-z])|[α-ω] ?[α-ω]")
_ALTERNATIVE = re.compile(r"\b(?:or|and|not)\b|[;±]|(?<![0-9]),|,(?![0-9])", re.I)
_VALUE_THEN_LABEL = re.compile(r"[-+]?[0-9.,/]*[0-9] ([^\W\d][\w']*)")
_VALUE_ENDS = re.compile(r"[0-9)}] $")
_DECIMAL = re.compile(r"[-+]?[0-9.,]+")
_ZERO = re.compile(r"0(?:[.,]0*)?")

_INEQUALITY = "This inequality does not give one value. Type the value alone, such as 0.25."


def final_term(text: str, names: Vocabulary, *, bounds: bool = True) -> str:
    """The term that counts. With ``bounds``, an upper bound on a label stands for its value."""
    if not _ANY_RELATION.search(text):
        return text
    terms, relations = _chain(text)
    _check_relations(terms, relations, names)
    _check_one_chain(terms, names)
    sides = [[terms[0]]]  # of the inequalities; each is a run of equal terms
    for relation, term in zip(relations, terms[1:], strict=True):
        if relation in _BELOW or relation in _ABOVE:
            sides.append([])
        sides[-1].append(term)
    if len(sides) == 1:
        return _last_value(sides[0], names)
    if not bounds:
        raise Unreadable(_INEQUALITY)
    return _last_value(_upper_bound(sides, relations, names), names)


def label_of(text: str) -> str | None:
    """The label that ``text`` starts with, if it has one."""
    if not _ANY_RELATION.search(text):
        return None
    terms, relations = _chain(text)
    return terms[0] if relations and _LABEL.fullmatch(terms[0]) else None


def _chain(text: str) -> tuple[list[str], list[str]]:
    terms, relations = split_outside(unwrapped(text), _RELATION)
    # In "η < ~0.037" the last sign only says that the value is rounded.
    return terms, [relation.rstrip(" ~≈") or relation[0] for relation in relations]


def _check_relations(terms: list[str], relations: list[str], names: Vocabulary) -> None:
    for left, relation, right in zip(terms, relations, terms[1:], strict=False):
        if not right:
            raise Unreadable(f"A value is missing after “{relation}”. Type it, or remove the sign.")
        # After a label, => may be ≥ mistyped. After working, it can only lead on to a result.
        if relation in _REFUSED or (relation == "=>" and (not left or _is_label(left, names))):
            raise Unreadable(_INEQUALITY)
        if relation == ":" and not _is_label(left, names):
            raise Unreadable("A colon could mean a ratio or a range. Type a fraction, such as 1/4.")
        if relation in _ARROWS and _DECIMAL.fullmatch(left) and _DECIMAL.fullmatch(right):
            raise Unreadable(TWO_ANSWERS)


def _check_one_chain(terms: list[str], names: Vocabulary) -> None:
    for term in terms:
        if _ALTERNATIVE.search(term) and split_outside(term.rstrip(",;"), _ALTERNATIVE)[1]:
            raise Unreadable(TWO_ANSWERS)
    for term in terms[1:-1]:  # a second chain starts inside a term: "η=0.1 η=0.2"
        if run_on := _VALUE_THEN_LABEL.fullmatch(term):
            label = run_on[1]
        elif term.endswith(f" {terms[0]}") and _VALUE_ENDS.search(term.removesuffix(terms[0])):
            label = terms[0]
        else:
            continue
        if not names.variable(label):
            raise Unreadable(TWO_ANSWERS)


def _upper_bound(sides: list[list[str]], relations: list[str], names: Vocabulary) -> list[str]:
    if _ABOVE.isdisjoint(relations):
        rising = sides
    elif _BELOW.isdisjoint(relations):
        rising = sides[::-1]
    else:
        raise Unreadable(_INEQUALITY)
    match rising:
        case [[label], bound] if bound[-1] and (not label or _is_label(label, names)):
            return bound
        case [[low], [label], bound] if (
            bound[-1] and _ZERO.fullmatch(low) and _is_label(label, names)
        ):
            return bound
    raise Unreadable(_INEQUALITY)


def _last_value(terms: list[str], names: Vocabulary) -> str:
    """The last term, unless the label was put last, as in ``1/27 = η``."""
    first, last = terms[0], terms[-1]
    if len(terms) < 2 or not first or not _is_label(last, names) or _is_label(first, names):
        return last
    # A variable is a result if the working holds it, as in βg/β = g, and otherwise a label.
    variable = names.variable(last)
    if variable and any(token.text == variable for token in _tokens(terms[-2], names)):
        return last
    return terms[-2]


def _is_label(term: str, names: Vocabulary) -> bool:
    if not _LABEL.fullmatch(term) or _NOT_A_LABEL.match(term):
        return False
    return not names.names or len(_tokens(term, names)) < 2


def _tokens(term: str, names: Vocabulary) -> list[Token]:
    """Empty, if the term is not a formula in those names."""
    try:
        return tokenise(term, names, comma_is_decimal=False)
    except Unreadable:
        return []
