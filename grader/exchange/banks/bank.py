"""Drawing a bank's variants and writing them, one category at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import IO

from msgspec import json

from grader.classroom.errors import Invalid
from grader.classroom.wording import plural
from grader.exchange.banks import moodle_xml, posing
from problems.errors import ProblemError
from problems.item import Item

MAX_VARIANTS = 1000
PATIENCE = 200  # draws in a row that bring nothing new, after which there is taken to be no more
PATIENCE_WHEN_PINNED = 40


@dataclass(frozen=True)
class Source:
    """What one category is drawn from."""

    name: str
    draw: Callable[[int], Item]  # from a seed
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Category:
    name: str
    variants: int
    notes: list[str]  # each way in which it differs from what was asked for


@dataclass(frozen=True)
class Bank:
    title: str
    sources: Sequence[Source]
    count: int  # of variants from each source
    seed: int

    def require_at_most(self, questions: int) -> None:
        if self.count * len(self.sources) > questions:
            raise Invalid(
                f"A bank can have {questions:,} questions, so ask for at most "
                f"{plural(questions // len(self.sources), 'variant')} of each of "
                f"these {len(self.sources)}."
            )

    def outline(self) -> list[Category]:
        return [category for category, _ in map(self._drawn, self.sources)]

    def write(self, file: IO[bytes]) -> list[Category]:
        file.write(moodle_xml.OPENING.encode())
        categories = []
        for category, variants in map(self._drawn, self.sources):
            categories.append(category)
            file.write(moodle_xml.category([self.title, category.name], category.notes).encode())
            for number, item in enumerate(variants, start=1):
                name = f"{item.title} {number:0{len(str(self.count))}}"
                file.write(moodle_xml.question(name, item).encode())
        if not any(category.variants for category in categories):
            raise Invalid(f"There is nothing to export. {' '.join(categories[0].notes)}")
        file.write(moodle_xml.CLOSING.encode())
        return categories

    def _drawn(self, source: Source) -> tuple[Category, list[Item]]:
        random = Random(f"{self.seed} {source.name}")
        variants, notes = [], [*source.notes]
        try:
            for drawn in _distinct(source, self.count, random):
                item, changes = posing.for_moodle(drawn, random)
                variants += [item] if item.parts else []
                notes += changes
        except ProblemError as error:
            raise Invalid(f"{source.name}: {error}") from None
        if 0 < len(variants) < self.count:
            notes.append(f"Only {plural(len(variants), 'different variant')} could be drawn.")
        return Category(source.name, len(variants), list(dict.fromkeys(notes))), variants


def _distinct(source: Source, count: int, random: Random) -> Iterator[Item]:
    seen: set[bytes] = set()
    found, repeats, patience = 0, 0, PATIENCE
    while found < count and repeats < patience:
        item = source.draw(random.getrandbits(63))
        patience = PATIENCE_WHEN_PINNED if item.pinned else PATIENCE
        repeats += 1
        if seen.isdisjoint(identities := _identities(item)):
            seen.update(identities)
            found, repeats = found + 1, 0
            yield item


def _identities(item: Item) -> tuple[bytes, bytes]:
    """An item is a repeat if it looks the same, or has only other wrong choices or their order."""
    asked = (item.prompt, item.figures, [part.question for part in item.parts])
    choices = [sorted(choice.text for choice in part.choices) for part in item.parts]
    statements = [each for each, p in zip(choices, item.parts, strict=True) if p.kind == "select"]
    return json.encode((asked, choices)), json.encode((asked, item.params, statements))
