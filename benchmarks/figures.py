"""The CPU cost of figures and of the lab's results: ``python -m benchmarks.figures``.

Each call has a new rate, so the cache of drawn figures never helps.
"""

import random
import time
from collections.abc import Callable
from functools import partial

from grader.web.lab_form import LETTERS, LabForm
from grader.web.lab_results import Results
from problems.figures import specs
from problems.figures.rendering import render
from problems.item import Figure

CALLS = 200


def race(eta: float, constructor: Callable[..., Figure] = specs.contours) -> Figure:
    optimizers = [specs.Optimizer(rule, eta) for rule in ("gd", "momentum-scaled", "adam")]
    return constructor(specs.Loss((1, 10)), (-4, 2), optimizers, 20)


def lab(eta: float, steps: int) -> Results:
    query = {f"{letter}-rule": "adam" for letter in LETTERS}
    form = LabForm(query | {"A-eta": str(eta), "steps": str(steps)})
    assert form.experiment
    return Results(form.experiment)


def main() -> None:
    jobs: dict[str, Callable[[float], object]] = {
        "specify three paths": race,
        "specify three lettered paths": partial(race, constructor=specs.lettered_paths),
        "draw three paths": lambda eta: render(race(eta)),
        "draw three lettered paths": lambda eta: render(race(eta, specs.lettered_paths)),
        "the lab, four paths of 20 steps": partial(lab, steps=20),
        "the lab, four paths of 200 steps": partial(lab, steps=200),
    }
    rates = random.Random(0)
    for name, job in jobs.items():
        began = time.process_time()
        for _ in range(CALLS):
            job(rates.uniform(0.01, 0.09))
        print(f"{name:34}{(time.process_time() - began) / CALLS * 1000:7.3f} ms")


if __name__ == "__main__":
    main()
