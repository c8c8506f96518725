"""All that a family's file needs to import. docs/authoring.md shows it in use."""

from problems import optimizers as rules
from problems.family import Family, cases, family
from problems.lines import Step
from problems.numbers import Numbers
from problems.parameters import (
    ANY,
    DECAY,
    NOT_NEGATIVE,
    NOT_ZERO,
    POSITIVE,
    SHARE,
    Domain,
    Parameter,
    whole,
)
from problems.terms import (
    Condition,
    Term,
    as_term,
    ceil,
    exp,
    floor,
    from_formula,
    largest,
    ln,
    rounded,
    significant,
    smallest,
    sqrt,
    total,
    vector,
)
from problems.text import joined, late, listing, when
from problems.worksheet import Worksheet

__all__ = [
    "ANY",
    "DECAY",
    "NOT_NEGATIVE",
    "NOT_ZERO",
    "POSITIVE",
    "SHARE",
    "Condition",
    "Domain",
    "Family",
    "Numbers",
    "Parameter",
    "Step",
    "Term",
    "Worksheet",
    "as_term",
    "cases",
    "ceil",
    "exp",
    "family",
    "floor",
    "from_formula",
    "joined",
    "largest",
    "late",
    "listing",
    "ln",
    "rounded",
    "rules",
    "significant",
    "smallest",
    "sqrt",
    "total",
    "vector",
    "when",
    "whole",
]
