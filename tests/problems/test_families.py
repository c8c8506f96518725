"""What every family must do. A new one is picked up with no edit here."""

import dataclasses
import json
import re
from functools import cache
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from grader.commands.fairness import faults
from grader.marking import mark
from grader.web.markup import markdown
from problems.catalogue import families, family
from problems.describe import describe_item, describe_part
from problems.drawing import draw, draw_with_case, prepare
from problems.figures.rendering import render
from problems.formula import entry_name, evaluate
from problems.item import Item
from problems.options import DrawOptions
from problems.tolerance import Tolerance, exact

EXAMPLES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "data/worked-examples.jsonl").read_text().splitlines()
]
CORE_PARTS = {
    "stability-bound": ["eta_max", "kappa"],
    "momentum-step": ["v_new", "theta_new"],
    "rmsprop-equality": ["e_new", "step", "equal"],
    "bias-correction": ["c1", "c2", "ratio"],
}
every_family = pytest.mark.parametrize("family_id", families())


@cache
def sample(family_id):
    return [draw_with_case(family(family_id), seed) for seed in range(20)]


def items(family_id, count=20):
    return [item for item, _ in sample(family_id)[:count]]


def numeric(item):
    return [part for part in item.parts if part.kind in ("number", "vector")]


def texts(item):
    yield from (item.prompt, *item.solution, *item.hints)
    for part in item.parts:
        yield from (part.question, *(choice.text for choice in part.choices))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["family"])
def test_worked_examples(example):
    item = draw(family(example["family"]), 0, DrawOptions(example["params"]))
    described = describe_item(item)
    values = {part["id"]: part["value"] for part in described["parts"]}
    assert described["params"].items() >= example["params"].items()
    assert item.pinned
    for part_id, answer in example["answers"].items():
        assert values[part_id] == (
            answer if isinstance(answer, str) else pytest.approx(answer, rel=1e-9)
        )
        assert mark(item, item.part(part_id), str(answer)).verdict == "correct"


@pytest.mark.parametrize("family_id", CORE_PARTS)
def test_the_core_four_ask_exactly_their_public_parts(family_id):
    for item in items(family_id):
        assert [part.id for part in item.parts] == CORE_PARTS[family_id]


@every_family
def test_draws_are_fair(family_id):
    for item, case in sample(family_id):
        assert faults(family(family_id), case, item) == []
        assert not item.pinned


@every_family
@pytest.mark.parametrize(
    "options",
    [
        DrawOptions(steps=True),
        DrawOptions(steps=False),
        DrawOptions(tolerance=Tolerance.of("relative", "2%")),
        DrawOptions(tolerance=Tolerance.of("significant", 3)),
    ],
    ids=["steps", "final", "relative", "significant"],
)
def test_draws_are_fair_with_other_options(family_id, options):
    for seed in range(3):
        item, case = draw_with_case(family(family_id), seed, options)
        # Where other options leave two mistakes alike in nearly every draw, one is left off.
        assert faults(family(family_id), case, replace(item, hidden_mistakes=())) == []


def test_a_prepared_family_is_not_solved_again():
    solved = []

    def solve(sheet):
        solved.append(sheet.case)
        family("gd-regime").solve(sheet)

    counted = dataclasses.replace(family("gd-regime"), solve=solve)
    prepare(counted)
    solved.clear()
    for seed in range(30):
        draw(counted, seed, DrawOptions(tolerance=Tolerance.of("relative", "0.5%")))
    assert solved == []


@every_family
def test_an_item_survives_storage(family_id):
    for item in items(family_id, 5):
        stored = msgspec.json.encode(item)
        thawed = msgspec.json.decode(stored, type=Item)
        assert msgspec.json.encode(thawed) == stored
        assert all(mark(thawed, part, part.key).verdict == "correct" for part in thawed.parts)


@every_family
def test_an_items_params_can_be_pinned_to_give_the_same_question(family_id):
    for item in items(family_id, 3):
        again = draw(family(family_id), 99, DrawOptions(item.params))
        assert (again.params, again.prompt) == (item.params, item.prompt)
        assert [part.value for part in numeric(again)] == [part.value for part in numeric(item)]
        selects = [[part for part in each.parts if part.kind == "select"] for each in (again, item)]
        assert selects[0] == selects[1]


@every_family
def test_the_next_attempt_differs(family_id):
    first = items(family_id)[0]
    assert draw(family(family_id), 0) == first
    assert draw(family(family_id), 0, unlike=first.params).params != first.params


@every_family
def test_a_mistake_can_be_targeted(family_id):
    seen = {m.id for item in items(family_id) for part in item.parts for m in part.mistakes}
    assert seen and seen <= family(family_id).mistakes.keys()
    for mistake_id in seen:
        item = draw(family(family_id), 1, showing=mistake_id)
        assert mistake_id in {m.id for part in item.parts for m in part.mistakes}


@every_family
def test_following_through_from_right_answers_gives_the_keys(family_id):
    for item in items(family_id, 5):
        answers = {
            entry_name(part.id, index): exact(entry)
            for part in numeric(item)
            for index, entry in enumerate(part.value)
        }
        for part in numeric(item):
            for formula, entry in zip(part.follow, part.value, strict=False):
                assert float(evaluate(formula, answers)) == pytest.approx(float(exact(entry)))


@every_family
def test_each_key_is_marked_correct_as_the_solution_prints_it(family_id):
    for item in items(family_id):
        endings = [re.split(r"=|\\approx|such as", line)[-1].strip(" $") for line in item.solution]
        for part in numeric(item):
            typed = [re.sub(r"\\;|\\(begin|end){pmatrix}", "", each) for each in endings]
            verdicts = (mark(item, part, each.replace(r"\\", ",")).verdict for each in typed)
            assert "correct" in verdicts, (part.id, item.solution)


@every_family
def test_text_and_figures_render(family_id):
    for item in items(family_id, 4):
        for text in texts(item):
            shown = re.sub(r"<annotation.*?</annotation>|<[^>]*>", "", markdown(text))
            assert not re.search(r"[\\$\0]", shown), text
        for figure in (*item.figures, *item.solution_figures):
            assert "<svg" in render(figure)


@every_family
def test_a_student_is_sent_no_answer(family_id):
    allowed = {
        "id",
        "kind",
        "question",
        "label",
        "precision",
        "size",
        "form",
        "choices",
        "variables",
    }
    item = items(family_id)[0]
    for part in item.parts:
        assert describe_part(part, item.tolerance, key=False).keys() <= allowed


@every_family
def test_any_numeric_part_can_be_multiple_choice(family_id):
    for part in numeric(items(family_id)[0]):
        item = draw(family(family_id), 0, DrawOptions(multiple_choice=(part.id,)))
        posed = item.part(part.id)
        assert len({choice.text for choice in posed.choices}) == 4
        verdicts = [mark(item, posed, choice.id).verdict for choice in posed.choices]
        assert sorted(verdicts) == ["correct", "incorrect", "incorrect", "incorrect"]
