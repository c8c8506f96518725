import math
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from problems import catalogue
from problems.drawing import draw
from problems.figures import contours, specs
from problems.figures.rendering import render
from problems.figures.specs import Loss, Optimizer
from problems.paths import RULES
from problems.tolerance import exact

RAVINE = Loss((1, 10))
DESCENT = Optimizer("gd", 0.045)
TRACE = specs.contours(RAVINE, (4, 4), [DESCENT], 3, answer_part="w")
ARROW = specs.momentum_arrows("unscaled", [2], [4], [-1], 0.9, 0.1)
ARROWS = specs.momentum_arrows("scaled", [2, 1], [0.4, -0.3], [-1, -5], 0.9, 0.1)
PARABOLA = specs.contours(Loss((5,)), (3,), [DESCENT], 2)
FIGURES = [
    TRACE,
    ARROW,
    ARROWS,
    PARABOLA,
    specs.contours(RAVINE),
    specs.contours(Loss((1, 50, 4)), (4, 1, 2), [DESCENT], 3),
    specs.lettered_paths(RAVINE, (4, 4), [DESCENT, Optimizer("adam", 0.3)], 20),
    specs.axes_by_step(RAVINE, (4, 4), [DESCENT], 10),
    specs.momentum_arrows("pytorch", [1, 2, 3], [0, 0, 1], [0, 1, 1], 0.5, 0.1),
    specs.warm_up(0.9, 0.999, 1),
    specs.warm_up(0, 0.5, 10**6),
    specs.series({"Flat": [2]}, "η", "", levels={"Limit": 2}, marked_step=0),
]
SIZES = st.sampled_from([1e-9, 1e-3, 0.1, 1, 10, 1e4, 1e9])
SIGNED = st.builds(lambda size, sign: size * sign, SIZES, st.sampled_from([-1, 0, 1]))


def elements(image, name):
    return list(ElementTree.fromstring(image).iterfind(f".//{{*}}{name}"))


def words(image):
    return " ".join(text.text or "" for text in elements(image, "text"))


def assert_sound(image):
    """Well formed, small, and with no coordinate that a browser would choke on."""
    assert len(image.encode()) < 20_000
    assert not re.search(r"\b(nan|inf)\b", image)
    for line in elements(image, "polyline"):
        assert all(abs(float(size)) < 1e4 for size in re.split("[ ,]", line.get("points")))


def place(image, style):
    path = next(path for path in elements(image, "path") if path.get("class") == style)
    return tuple(map(float, re.findall(r"-?[\d.]+", path.get("transform"))[:2]))


@pytest.mark.parametrize("figure", FIGURES, ids=lambda figure: figure.kind)
def test_every_kind_is_a_sound_image(figure):
    assert_sound(render(figure))


@pytest.mark.parametrize("family", catalogue.families())
def test_every_familys_figures_are_sound_and_star_the_key(family):
    for item in (draw(catalogue.family(family), seed) for seed in range(8)):
        for figure in (*item.figures, *item.solution_figures):
            assert_sound(render(figure))
            if figure.answer_part:
                key = [float(exact(entry)) for entry in item.part(figure.answer_part).value]
                image = render(figure, key)
                style = "pointer " if "off the plot" in words(image) else ""
                right, answer = (place(image, style + name) for name in ("right", "answer"))
                assert right == pytest.approx(answer, abs=0.2)


def test_an_answer_is_plotted_to_scale_beside_the_right_one():
    image = render(TRACE, (2, -1))
    (left, bottom), (right, top) = place(image, "minimum"), place(image, "start")
    unit = (right - left) / 4
    assert bottom - top == pytest.approx(4 * unit, abs=0.2)
    assert place(image, "answer") == pytest.approx((left + 2 * unit, bottom + unit), abs=0.2)
    assert place(image, "right") == pytest.approx((left + 3.0143 * unit, bottom), abs=0.4)
    assert "Right answer: (3.0143, 0.004) Your answer: (2, −1)" in words(image)


@pytest.mark.parametrize("size", [500, -1e30, 1.7e308, math.inf])
@pytest.mark.parametrize(
    ("figure", "entries"), [(TRACE, 2), (ARROWS, 2), (ARROW, 1), (PARABOLA, 1)]
)
def test_a_far_answer_is_pointed_at_without_shrinking_the_picture(figure, entries, size):
    image = render(figure, [size] * entries)
    assert_sound(image)
    assert "off the plot" in words(image)
    assert place(image, "start") == place(render(figure), "start")


@pytest.mark.parametrize("figure", [TRACE, ARROWS])
def test_an_answer_of_the_wrong_length_is_left_out(figure):
    assert render(figure, (1, 2, 3)) == render(figure)


def test_contours_are_level_on_a_tilted_loss():
    loss = Loss((1, 4), cross=3)
    image = render(specs.contours(loss, (2, 1)))
    group = next(group for group in elements(image, "g") if group.find("{*}ellipse") is not None)
    turn = math.radians(float(re.search(r"rotate\((.*)\)", group.get("transform"))[1]))
    rx, ry = (float(group[-1].get(name)) for name in ("rx", "ry"))

    def level(angle):
        x, y = rx * math.cos(angle), ry * math.sin(angle)
        down = x * math.sin(turn) + y * math.cos(turn)
        return loss.value((x * math.cos(turn) - y * math.sin(turn), -down))

    assert [level(angle) for angle in range(1, 6)] == pytest.approx([level(0)] * 5, rel=0.01)


def test_three_weights_are_shown_on_the_shallowest_and_steepest():
    assert contours.plane(Loss((4, 50, 1))) == [1, 2]
    assert contours.plane(Loss((2, 2, 2))) == [0, 2]


def test_arrows_split_the_step_into_history_and_gradient():
    assert "history: −0.36 From the gradient: +0.1 Whole step: −0.26" in words(render(ARROW))
    assert "history: (−0.36, 0.27) From the gradient: (0.1, 0.5)" in words(render(ARROWS))


def test_a_diverging_path_says_so():
    image = render(specs.contours(RAVINE, (4, 4), [Optimizer("gd", 0.2)], 150))
    assert "(leaves the plot)" in words(image)


@pytest.mark.parametrize("beta", [0.5, 0.8, 0.9, 0.95])
def test_a_swing_that_levels_off_is_drawn_whole_and_a_diverging_one_is_not(beta):
    def steps_drawn(share):
        run = Optimizer("momentum-unscaled", share * (1 + beta) / 10, beta)
        image = render(specs.axes_by_step(Loss((10,)), (1,), [run], 25))
        return max(len(line.get("points").split()) for line in elements(image, "polyline"))

    assert steps_drawn(1.2) < steps_drawn(1) == 26


def test_labels_stay_text():
    image = render(specs.series({"<script>&": [1, 2]}, "a < b", ""))
    assert "<script>&" in words(image)
    assert not elements(image, "script")


@given(
    st.lists(st.tuples(SIZES, SIGNED, SIGNED), min_size=1, max_size=3),
    st.sampled_from(list(RULES)),
    SIZES,
)
def test_any_run_can_be_drawn(weights, rule, eta):
    a, linear, start = zip(*weights, strict=True)
    race = (Loss(a, 0, linear), start, [Optimizer(rule, eta), DESCENT], 12)
    for constructor in (specs.contours, specs.lettered_paths, specs.axes_by_step):
        assert_sound(render(constructor(*race), start))


@given(st.lists(st.tuples(SIGNED, SIGNED, SIGNED, SIGNED), min_size=1, max_size=3), SIZES)
def test_any_momentum_step_can_be_drawn(entries, eta):
    theta, v, g, answer = zip(*entries, strict=True)
    assert_sound(render(specs.momentum_arrows("averaged", theta, v, g, 0.9, eta), answer))
