import re
from collections import Counter

import pytest

from grader.marking import mark
from problems.catalogue import family
from problems.drawing import draw
from problems.errors import ParameterError
from problems.options import DrawOptions

DRAWS = 200


def number_in(choice):
    return re.findall(r"-?\d+\.?\d*", choice.text)[-1]


@pytest.mark.parametrize(
    ("family_id", "part_id"),
    [("stability-bound", "eta_max"), ("momentum-step", "theta_new"), ("bias-correction", "ratio")],
)
def test_no_distractor_is_right_and_the_key_does_not_stand_out(family_id, part_id):
    seen = Counter()
    for seed in range(DRAWS):
        item = draw(family(family_id), seed, DrawOptions(multiple_choice=(part_id,)))
        if isinstance(item.params.get("theta"), list):
            continue
        typed = draw(family(family_id), 0, DrawOptions(item.params))
        part = item.part(part_id)
        numbers = {choice.id: number_in(choice) for choice in part.choices}
        verdicts = {each: mark(typed, typed.part(part_id), n) for each, n in numbers.items()}
        assert [each for each in numbers if verdicts[each].verdict == "correct"] == [part.key]
        assert part.mistakes

        key = numbers.pop(part.key)
        lengths = list(map(len, numbers.values()))
        seen["all"] += 1
        seen["position", part.key] += 1
        seen["rank", sum(float(other) < float(key) for other in numbers.values())] += 1
        seen["odd length"] += not min(lengths) <= len(key) <= max(lengths)
    shares = {name: count / seen["all"] for name, count in seen.items()}
    assert shares["odd length"] < 0.1
    assert all(0.13 < shares["position", letter] < 0.37 for letter in "abcd")
    assert all(0.13 < shares["rank", rank] < 0.37 for rank in range(4))


def test_a_pair_is_one_part_whose_wrong_choices_are_diagnosed():
    options = DrawOptions(multiple_choice=("v_new+theta_new",))
    item = draw(family("momentum-step"), 3, options, showing="old-velocity")
    (part,) = item.parts
    assert part.id == "v_new+theta_new"
    assert all("v'" in choice.text and r"\theta'" in choice.text for choice in part.choices)
    assert "old-velocity" in {mark(item, part, choice.id).mistake for choice in part.choices}


def test_a_pair_asks_for_both_values():
    options = DrawOptions(multiple_choice=("v_new+theta_new",))
    for seed in range(40):
        (part,) = draw(family("momentum-step"), seed, options).parts
        assert len({choice.text.split(", ")[0] for choice in part.choices}) > 1


@pytest.mark.parametrize(
    ("family_id", "part_id"),
    [
        ("momentum-step", "v_new+theta_new"),
        ("stability-bound", "eta_max+kappa"),
        ("adam-step", "m_new+v_new+theta_new"),
        ("shifted-bowl", "minimum"),
    ],
)
def test_no_entry_is_commoner_among_the_choices_than_another(family_id, part_id):
    for seed in range(40):
        part = draw(family(family_id), seed, DrawOptions(multiple_choice=(part_id,))).part(part_id)
        rows = [re.findall(r"-?\d+\.?\d*", choice.text) for choice in part.choices]
        for column in zip(*rows, strict=True):
            assert len(set(Counter(column).values())) == 1, rows
        assert part.mistakes


def test_nothing_follows_through_from_a_choice():
    item = draw(family("momentum-step"), 0, DrawOptions(multiple_choice=("v_new",)))
    assert item.part("theta_new").follow == ()


@pytest.mark.parametrize("parts", [("equal",), ("nothing",), ("step", "e_new+step")])
def test_only_numeric_parts_can_be_posed_and_only_once(parts):
    with pytest.raises(ParameterError, match=r"multiple.choice"):
        draw(family("rmsprop-equality"), 0, DrawOptions(multiple_choice=parts))
