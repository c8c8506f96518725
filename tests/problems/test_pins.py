import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.marking import mark
from problems.catalogue import families, family
from problems.drawing import draw
from problems.errors import ParameterError, ProblemError
from problems.options import DrawOptions


def pinned(family_id, settings, seed=0):
    pins = dict(setting.split("=") for setting in settings.split())
    return draw(family(family_id), seed, DrawOptions(pins))


@pytest.mark.parametrize(
    ("family_id", "settings", "cause"),
    [
        ("momentum-step", "beta=1", "beta must be at least 0 and less than 1"),
        (
            "momentum-step",
            "eta=0,5",
            "eta takes one number here, not 2. Write decimals with a point",
        ),
        ("momentum-step", "eta=fast", "eta must be a number"),
        ("momentum-step", "eta=nan", "eta must be a number"),
        ("momentum-step", "eta=1/0", "eta must be a number"),
        ("momentum-step", "eta=0.1234567890123", "eta can have 12 significant digits"),
        ("momentum-step", "theta=1,2 g=3", "g takes 2 numbers"),
        ("momentum-step", "convention=damped", "convention must be unscaled, scaled or averaged"),
        ("momentum-step", "gamma=2", "no parameter 'gamma'. It has convention, theta"),
        ("stability-bound", "a=0,3", "a must be greater than 0"),
        ("stability-bound", "a=3", "a takes 2 or 3 numbers"),
        ("stability-bound", "a=1e999999,3", "a must be a number of ordinary size"),
        ("stability-bound", "a=1e30,3", "a must be between"),
        ("stability-bound", "a=" + "1," * 1000, "a is too long"),
        ("bias-correction", "t=0", "t must be a whole number"),
        ("bias-correction", "t=1.5", "t must be a whole number"),
        ("gd-trace", "steps=1000000000", "steps must be a whole number from 1 to 50"),
        ("rmsprop-equality", "g=0,4 e0=0,0", "step is undefined.* e0 and g"),
        ("momentum-direction", "g=0", "g must not be 0"),
        ("find-the-error", "source=adam-step a=1,2", "a cannot be set"),
        (
            "find-the-error",
            "line=1 mistake=step-added",
            "mistake must be one that is made on line 1",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_impossible_pins_are_refused_by_name(family_id, settings, cause):
    with pytest.raises(ParameterError, match=cause):
        pinned(family_id, settings)


def test_weak_pins_are_used_and_report_what_they_hide():
    item = pinned("momentum-step", "convention=unscaled theta=2 v=4 g=2 beta=0.5 eta=0.25")
    assert item.hidden_mistakes == ("old-velocity",)
    assert "old-velocity" not in {mistake.id for mistake in item.part("theta_new").mistakes}


def test_only_what_the_pin_hides_is_reported():
    for seed in range(20):
        assert pinned("bias-correction", "beta2=0.99", seed).hidden_mistakes == ()
        assert pinned("bias-correction", "t=1", seed).hidden_mistakes == ("power-of-complement",)


def test_partial_pins_leave_the_rest_to_vary():
    items = [pinned("momentum-step", "beta=0.9 theta=1,2,3", seed) for seed in range(10)]
    assert {item.params["beta"] for item in items} == {"0.9"}
    assert {len(item.params["g"]) for item in items} == {3}
    assert len({item.prompt for item in items}) == 10
    assert not any(item.pinned for item in items)


def test_pins_that_leave_few_items_count_as_pinned():
    assert pinned("bias-correction", "beta1=0.9 t=3").pinned


def test_pins_that_fix_the_key_count_as_pinned_though_the_numbers_vary():
    assert pinned("match-the-path", "order=123").pinned
    assert not pinned("match-the-path", "compare=rates").pinned
    items = [pinned("ravine-concepts", "statements=no-root,not-kappa-scales", n) for n in range(5)]
    assert {(item.pinned, item.parts[0].key) for item in items} == {(True, "b")}
    assert len({item.prompt for item in items}) > 1


def test_a_pin_that_rules_out_a_case_leaves_the_others():
    keys = {pinned("rmsprop-equality", "e0=0,0", seed).part("equal").key for seed in range(10)}
    assert keys == {"yes"}


def test_a_fully_pinned_item_may_repeat():
    options = DrawOptions({"a": ["3", "27"]})
    first = draw(family("stability-bound"), 0, options)
    assert draw(family("stability-bound"), 1, options, unlike=first.params).params == first.params


def test_a_fraction_is_shown_unrounded():
    item = pinned("gd-regime", "a=1,3 eta=1/3")
    assert r"\eta = \frac{1}{3}" in item.prompt
    assert [part.key for part in item.parts] == ["-1", "sustained"]


def test_a_weight_that_starts_at_its_minimum_has_no_progress_to_ask():
    item = pinned("gd-trace", "a=1,10 w0=4,0 eta=0.045 steps=3")
    assert [part.id for part in item.parts] == ["multipliers", "w", "progress"]


@settings(max_examples=300)
@given(st.data())
def test_any_pins_give_a_markable_item_or_a_clear_refusal(data):
    chosen = family(data.draw(st.sampled_from(list(families()))))
    number = st.sampled_from(["0", "1", "-1", "2", "0.5", "0.999999", "1/3", "7", "1e-12", "1e9"])
    pins = dict(draw(chosen, data.draw(st.integers(0, 9))).params)
    for name in data.draw(st.lists(st.sampled_from(sorted(pins)), max_size=3)):
        size = len(pins[name]) if isinstance(pins[name], list) else 1
        pins[name] = data.draw(st.lists(number, min_size=size, max_size=size).map(",".join))
    try:
        item = draw(chosen, 0, DrawOptions(pins))
    except ProblemError as error:
        assert "\n" not in str(error)
        return
    for part in item.parts:
        assert mark(item, part, part.key).verdict == "correct"
