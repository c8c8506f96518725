"""The CPU time of typesetting an item whose numbers are new, with and without the shape cache."""

import time
from collections.abc import Callable

from grader.web import markup
from problems import catalogue
from problems.drawing import draw
from problems.item import Item

WARM_UP, TIMED = range(40), range(1000, 1040)


def drawn(seeds: range) -> list[Item]:
    return [draw(family, seed) for seed in seeds for family in catalogue.families().values()]


def typeset(item: Item) -> None:
    markup.markdown(item.prompt)
    for line in item.solution:
        markup.markdown_line(line)


def typeset_afresh(item: Item) -> None:
    markup.shape_template.cache_clear()
    typeset(item)


def milliseconds_each(render: Callable[[Item], None], items: list[Item]) -> float:
    start = time.process_time()
    for item in items:
        render(item)
    return 1000 * (time.process_time() - start) / len(items)


def main() -> None:
    items = drawn(TIMED)
    milliseconds_each(typeset, drawn(WARM_UP))
    cached = milliseconds_each(typeset, items)
    afresh = milliseconds_each(typeset_afresh, items)
    print(
        f"A prompt and its solution: {cached:.2f} ms, against {afresh:.2f} ms with an empty cache"
    )
    print(f"The cache is {afresh / cached:.1f} times as fast")


if __name__ == "__main__":
    main()
