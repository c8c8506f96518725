import subprocess
import sys
from pathlib import Path

import pytest

from grader.marking import AuthorError, check

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("essay", "1", "1"), "kind must be"),
        (("number", "1,000", "1"), "key cannot be read.*thousands"),
        (("number", "1/0", "oops"), "key cannot be read.*division by zero"),
        (("vector", "(1, )x", "1"), "key cannot be read"),
        (("choice", "", "a"), "key cannot be read"),
        (("expression", "a + b", "a", {"a": (0, 1)}), "“b” is not a name"),
        (("expression", "sqrt(a)", "a", {"a": (-2, -1)}), "square root"),
        (("expression", "a", "a", {"a": (1, 0)}), "range of a"),
        (("expression", "a", "a", {"a": (0, float("inf"))}), "range of a"),
        (("expression", "a", "a", {"a": 3}), "range of a"),
        (("expression", "a", "a", {"a": (0, 1, "odd")}), "range of a"),
        (("expression", "a", "a", {"a": (0.2, 0.8, "whole")}), "no whole number"),
        (("expression", "1", "1", {"a b": (0, 1)}), "cannot name"),
        (("expression", "1", "1", {"exp": (0, 1)}), "cannot name"),
        (("expression", "1", "1", {"beta1": (0, 1), "β_1": (0, 1)}), "spellings of one name"),
        (("expression", "1", "1", {f"a{n}": (0, 1) for n in range(33)}), "at most 32"),
        (("number", "1", "1", None, {"mode": "loose"}), "mode must be"),
        (("number", "1", "1", None, {"mode": "decimals"}), "digits"),
        (("number", "1", "1", None, 0.01), "tolerance is such as"),
    ],
)
def test_a_faulty_question_is_the_authors_error(arguments, cause):
    with pytest.raises(AuthorError, match=cause):
        check(*arguments)


def test_marking_imports_nothing_heavy():
    script = "import sys, grader.marking; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    modules = set(run.stdout.split())
    assert "grader.marking" in modules
    assert not modules & {"sympy", "numpy", "flask", "sqlalchemy"}
