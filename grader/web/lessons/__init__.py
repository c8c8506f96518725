"""One short lesson for each topic. Its text is the Markdown file of the same name."""

from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

from markupsafe import Markup

from grader.web.markup import markdown
from problems import catalogue
from problems.drawing import draw
from problems.figures.rendering import render
from problems.figures.specs import Loss, Optimizer, contours, figure_query, warm_up
from problems.figures.svg import data_uri
from problems.item import Figure, Item, Params
from problems.options import DrawOptions

_FIGURE_PLACE = "\n[figure]\n"
_RAVINE = Loss((1, 10))


@dataclass(frozen=True, kw_only=True)
class Lesson:
    topic: str
    summary: str
    figure: Figure
    caption: str
    family: str  # whose item, on the `pinned` numbers, is the worked example
    pinned: Params
    experiments: dict[str, Figure]  # a thing to try, and the paths that the lab opens with

    @property
    def title(self) -> str:
        return catalogue.TOPICS[self.topic]

    @cached_property
    def text(self) -> list[Markup]:
        """What comes before the figure, and what comes after it."""
        source = (files(__name__) / f"{self.topic}.md").read_text("utf-8")
        return [markdown(half) for half in source.split(_FIGURE_PLACE)]

    @property
    def picture(self) -> str:
        return data_uri(render(self.figure))

    @cached_property
    def example(self) -> Item:
        return draw(catalogue.family(self.family), 0, DrawOptions(pinned=self.pinned))

    def lab_queries(self) -> dict[str, dict[str, str] | None]:
        return {task: figure_query(figure) for task, figure in self.experiments.items()}


def _race(*optimizers: Optimizer, loss: Loss = _RAVINE, steps: int = 20) -> Figure:
    return contours(loss, (-4, 2), optimizers, steps)


_ZIGZAG = Optimizer("gd", 0.09)
_CAUTIOUS = Optimizer("gd", 0.02)
_MOMENTUM = Optimizer("momentum-unscaled", 0.02, beta=0.7)
_RMSPROP = Optimizer("rmsprop", 0.2, beta2=0.9)

_ALL = (
    Lesson(
        topic="curvature",
        summary="Why one steep direction makes every other direction slow.",
        figure=_race(_ZIGZAG, _CAUTIOUS),
        caption="Each ring joins points of equal loss, as on a map. Twenty steps at a rate near "
        "the bound zigzag across the ravine; twenty at a cautious rate stop far short.",
        family="stability-bound",
        pinned={"a": ["2", "25"]},
        experiments={
            "Raise η to 0.1, and then just past it": _race(_ZIGZAG),
            "Lower a₂ until the bowl is round, and find the η that needs one step": _race(
                _CAUTIOUS
            ),
        },
    ),
    Lesson(
        topic="momentum",
        summary="How a memory of past gradients speeds up the slow direction.",
        figure=_race(_CAUTIOUS, _MOMENTUM, steps=15),
        caption="The same rate, and fifteen steps each. Momentum overshoots the valley floor at "
        "first, but gathers speed along it.",
        family="momentum-step",
        pinned={
            "convention": "unscaled",
            "theta": "3",
            "v": "5",
            "g": "-2",
            "beta": "0.8",
            "eta": "0.1",
        },
        experiments={
            "Slide β from 0 to 0.99, and find the quickest": _race(_CAUTIOUS, _MOMENTUM, steps=40),
            "See momentum converge at a rate where plain descent diverges": _race(
                Optimizer("gd", 0.12), Optimizer("momentum-unscaled", 0.12, beta=0.5)
            ),
        },
    ),
    Lesson(
        topic="rmsprop",
        summary="How dividing by the gradient’s recent size evens out steep and shallow axes.",
        figure=_race(_ZIGZAG, _RMSPROP),
        caption="At the start the gradient on w₂ is five times the size of that on w₁. Plain "
        "descent follows it across the ravine; RMSProp’s first step is as long on both axes.",
        family="rmsprop-equality",
        pinned={"g": ["2", "40"], "e0": ["0", "0"], "beta2": "0.84", "eta": "0.1"},
        experiments={
            "Change a₂, and see which path takes no notice": _race(_CAUTIOUS, _RMSPROP),
            "Try it in a ravine that runs diagonally": _race(
                _CAUTIOUS, _RMSPROP, loss=Loss((3, 3), cross=-5)
            ),
        },
    ),
    Lesson(
        topic="adam",
        summary="Momentum and RMSProp together, and why their averages need correcting at first.",
        figure=warm_up(0.9, 0.999, 10),
        caption="The share of each average that has been filled. Each mark along the bottom is "
        "ten times the last.",
        family="adam-step",
        pinned={
            "theta": "2",
            "m": "0.3",
            "v": "0.009",
            "g": "-1",
            "beta1": "0.9",
            "beta2": "0.999",
            "eta": "0.1",
            "t": "2",
        },
        experiments={
            "Check in the table that Adam’s first step is η on each axis": _race(
                Optimizer("adam", 0.3)
            ),
            "Lower β₁ to 0, and watch the overshoot go": _race(
                _RMSPROP, Optimizer("adam", 0.3), steps=50
            ),
        },
    ),
)
LESSONS = {lesson.topic: lesson for lesson in _ALL}
