"""The examples in docs/answers.md do what it says."""

import doctest
import re
from pathlib import Path

import pytest

from grader.marking import check

MANUAL = Path(__file__).parents[2] / "docs/answers.md"
VARIABLES = {"eta": (0.1, 1), "beta1": (0.5, 0.9), "t": (1, 6)}


def rows(section, header):
    """The code spans in the first and last cells of each row of a section's table."""
    text = MANUAL.read_text(encoding="utf-8").partition(f"### {section}")[2]
    table = text.partition(f"| {header} |")[2].partition("\n\n")[0]
    cells = [line.split("|")[1:-1] for line in table.splitlines()[2:]]
    assert cells
    return [[re.findall("`(.+?)`", cell) for cell in (row[0], row[-1])] for row in cells]


@pytest.mark.parametrize("kind", ["number", "vector", "expression"])
def test_each_form_has_the_value_shown(kind):
    for [key], forms in rows(f"{kind.title()}s", "Value"):
        for typed in forms:
            assert check(kind, key, typed, VARIABLES, {"mode": "exact"}).verdict == "correct", typed


def test_each_refusal_is_refused_and_its_remedy_is_read():
    for refused, remedies in rows("Numbers", "Typed"):
        for typed in refused + remedies:
            assert (check("number", "1", typed).verdict == "invalid") == (typed in refused), typed


def test_the_python_examples_run():
    results = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
