import msgspec
import pytest

from problems.figures import specs, wording
from problems.figures.rendering import render
from problems.figures.specs import Loss, Optimizer
from problems.item import Figure, Item

RAVINE = Loss((1, 10))
RIVALS = [
    Optimizer("gd", 0.09),
    Optimizer("rmsprop", 0.3, beta2=0.9),
    Optimizer("momentum-unscaled", 0.02, 0.8),
]


def item(**figures):
    return Item(family="f", title="", params={}, prompt="", parts=(), solution=(), **figures)


def test_lettered_paths_are_described_by_shape_and_never_named():
    figure = specs.lettered_paths(RAVINE, (-4, 2), RIVALS, 15)
    _, zigzag, diagonal, overshoot = figure.alt.split("Path ")
    assert "w₂ changes sign 15 times, in swings that shrink" in zigzag
    assert "w₁ by 0.95 and w₂ by 0.95" in diagonal
    assert "w₁ overshoots zero once" in overshoot
    for secret in ("descent", "rmsprop", "momentum", "η", "β"):
        assert secret not in (figure.alt + render(figure)).lower()


def test_a_revealed_figure_names_each_letter():
    figure = specs.lettered_paths(RAVINE, (-4, 2), RIVALS, 15, reveal=True)
    assert "B: RMSProp, η = 0.3, β₂ = 0.9" in figure.alt
    assert "B: RMSProp, η = 0.3, β₂ = 0.9" in render(figure)


@pytest.mark.parametrize(("eta", "trend"), [(0.09, "shrink"), (0.1, "stay level"), (0.11, "grow")])
def test_swings_are_described_by_their_trend(eta, trend):
    assert (
        f"swings that {trend}"
        in specs.lettered_paths(RAVINE, (4, 4), [Optimizer("gd", eta)], 8).alt
    )


def test_a_figure_draws_the_same_once_frozen():
    figure = specs.contours(Loss((1, 3), 0.5, (-4, 12)), (5, 1), RIVALS, 6)
    assert render(msgspec.json.decode(msgspec.json.encode(figure), type=Figure)) == render(figure)


def test_only_a_solution_with_a_path_links_to_the_lab():
    path = specs.contours(RAVINE, (4, 1 / 3), [Optimizer("momentum-scaled", 0.045, 0.85)], 3)
    pathless = (specs.warm_up(0.9, 0.999, 3), specs.contours(RAVINE, (4, 4)))
    assert specs.lab_query(item(figures=(path,), solution_figures=pathless)) is None
    assert specs.lab_query(item(solution_figures=(*pathless, path))) == {
        "weights": "2",
        "steps": "3",
        "a1": "1",
        "a2": "10",
        "w1": "4",
        "w2": "0.3333333333333333",
        "A-rule": "momentum-scaled",
        "A-eta": "0.045",
        "A-beta": "0.85",
    }


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (-0.0, 6, "0"),
        (-2.5, 6, "−2.5"),
        (1500, 2, "1500"),
        (3e-7, 6, "3×10⁻⁷"),
        (1e12, 6, "1×10¹²"),
    ],
)
def test_numbers_read_as_a_person_writes_them(value, digits, text):
    assert wording.number(value, digits) == text


def test_a_loss_is_written_without_ones_or_zeros():
    assert wording.loss(Loss((1, 3), -1, (0, 12), 1)) == "L = w₁² − w₁w₂ + 3w₂² + 12w₂ + 1"
