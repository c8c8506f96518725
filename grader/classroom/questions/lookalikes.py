"""Options that some numbers would make read the same, such as `{{a*b}}` and `{{a+b}}`."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import combinations
from operator import and_

from grader.classroom.questions.definition import QuestionOption
from grader.classroom.questions.placeholders import PLACEHOLDER
from problems.terms import Condition, Term, as_term

_NUMBER = r"(?:(?<![\w})])[-−])?[0-9]{1,30}(?:\.[0-9]{1,30})?"
_VALUE = re.compile(f"{PLACEHOLDER.pattern}|({_NUMBER})")
_UNSEEN = re.compile(r"[\s$]")


def pairs(
    options: Sequence[QuestionOption], term_of: Callable[[str], Term]
) -> Iterator[tuple[QuestionOption, QuestionOption, Condition]]:
    """Each two that differ only in their values, with the condition that they do differ."""

    def values(option: QuestionOption) -> Iterator[Term]:
        for formula, number in _VALUE.findall(option.text):
            yield term_of(formula) if formula else as_term(Fraction(number.replace("−", "-")))

    for one, other in combinations(options, 2):
        is_drawn = PLACEHOLDER.search(one.text) or PLACEHOLDER.search(other.text)
        if is_drawn and _wording(one) == _wording(other):
            same = map(Term.equals, values(one), values(other))
            yield one, other, ~reduce(and_, same)


def _wording(option: QuestionOption) -> str:
    return _UNSEEN.sub("", _VALUE.sub("\0", option.text))
