import re

import pytest

from grader.web import paper_view
from grader.web.markup import markdown_line
from problems import catalogue
from problems.drawing import draw
from problems.item import Part
from problems.tolerance import DEFAULT, Tolerance


@pytest.mark.parametrize("family_id", catalogue.families())
def test_all_that_a_key_says_can_be_typeset(family_id):
    for seed in range(12):
        item = draw(catalogue.family(family_id), seed)
        for part in item.parts:
            said = [paper_view.key(part, item.tolerance)]
            said += [paper_view.mistaken_answer(part, mistake) for mistake in part.mistakes]
            assert all(said)
            for text in (*said, paper_view.margin(part, item.tolerance)):
                assert not re.search(r"[$\\]|<code>", markdown_line(text)), text


def test_a_long_key_is_shortened_only_if_the_tolerance_allows():
    part = Part(id="p", kind="number", key="0.0960792032", value=("0.0960792032",))
    assert paper_view.key(part, DEFAULT) == r"$\approx 0.0960792$"
    assert paper_view.key(part, Tolerance("decimals", "9")) == "$0.0960792032$"
