"""(Frozen item, typed text) → verdict. Pure: no SymPy, web or database. See docs/answers.md."""

from grader.marking.boxes import join_entries, split_entries
from grader.marking.checking import check
from grader.marking.errors import AuthorError, Unreadable
from grader.marking.expressions import parse_formula
from grader.marking.marked import Marked, Verdict
from grader.marking.marker import mark
from grader.marking.reading import Reading, read

__all__ = [
    "AuthorError",
    "Marked",
    "Reading",
    "Unreadable",
    "Verdict",
    "check",
    "join_entries",
    "mark",
    "parse_formula",
    "read",
    "split_entries",
]
