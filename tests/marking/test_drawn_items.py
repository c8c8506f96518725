"""The marker and the families agree."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.marking import join_entries, mark
from problems.catalogue import families
from problems.drawing import draw
from problems.options import DrawOptions

MATHS = re.compile(r"\$[^$]+\$")


def printed(item, part):
    """The last stage of the solution's line for a part, as LaTeX, and the line's whole equation."""
    equation = re.compile(
        rf"\${re.escape(part.label)} (?:=|\\approx) [^$]+\$(?: \$\{{\}}[^$]+\$)*$"
    )
    for line in reversed(item.solution):
        if found := equation.search(line):
            return [MATHS.findall(found[0])[-1], found[0]]
    return []


def typed_mistake(part, mistake):
    match part.kind:
        case "select":
            return ",".join(set(part.value) ^ {mistake.value[0]})
        case "choice":
            return mistake.value[0]
    return mistake.typed if part.kind == "expression" else join_entries(mistake.value)


@pytest.mark.parametrize("family", families().values(), ids=lambda family: family.id)
@settings(derandomize=True, database=None, max_examples=12, deadline=None)
@given(seed=st.integers(0, 2**32), steps=st.sampled_from([None, True]))
def test_keys_are_correct_and_mistakes_are_diagnosed_as_themselves(family, seed, steps):
    item = draw(family, seed, DrawOptions(steps=steps))
    for part in item.parts:
        for typed in (part.key, *printed(item, part)):
            marked = mark(item, part, typed)
            assert marked.verdict == "correct", (part.id, typed, marked.message)
        for mistake in part.mistakes:
            if typed := typed_mistake(part, mistake):  # unticking the only statement is no answer
                assert mark(item, part, typed).mistake == mistake.id, (part.id, typed)
