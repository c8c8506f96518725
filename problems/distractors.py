"""Numeric parts posed as multiple choice, with their mistakes as the wrong choices.

The key's rank among the choices is drawn first. Where the mistakes cannot fill a side, made-up
values do. Where choices have several entries, each entry has four values or two pairs, so that
counting them tells nothing. Of the sets tried, the one where the key stands out least is used.
"""

from collections import Counter
from collections.abc import Sequence
from math import copysign, exp, floor, isclose, log, log10
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from msgspec.structs import replace

from problems.errors import UnfairDraw
from problems.item import Choice, Mistake, Part
from problems.notation import relation, vector_latex
from problems.precision import precision_asked
from problems.tolerance import DEFAULT, Tolerance, exact

CHOICES = 4
_SETS_TRIED = 16
_WIDEST_RATIO = 1e4


class _Entry(NamedTuple):
    """One of the numbers that make up a choice."""

    key: float
    margin: float
    places: int  # needed to show it
    start: float
    part: int


class _Answer(NamedTuple):
    values: tuple[float, ...]
    mistake: Mistake | None = None


def as_choice(
    parts: Sequence[Part], tolerance: Tolerance, random: Random, showing: str | None
) -> Part:
    entries = [entry for i, part in enumerate(parts) for entry in _entries(i, part, tolerance)]
    key = _Answer(tuple(entry.key for entry in entries))
    mistaken = _mistaken_answers(parts, key)
    ranked = len(entries) - len(parts[-1].value)
    sides: tuple[list[_Answer], list[_Answer]] = [], []
    for answer in mistaken:
        gap = answer.values[ranked] - key.values[ranked]
        sides[gap > 0 if gap else random.random() < 0.5].append(answer)
    wanted = [[a for a in side if a.mistake and a.mistake.id == showing] for side in sides]
    needed = wanted if any(wanted) else sides
    ranks = [r for r in range(CHOICES) if (r and needed[0]) or (r < CHOICES - 1 and needed[1])]
    rank = random.choice(ranks or range(CHOICES))

    best: tuple[float, list[_Answer], list[list[str]]] | None = None
    for attempt in range(_SETS_TRIED * 8):
        if best and attempt >= _SETS_TRIED:
            break
        answers = [key]
        for side, count, direction in zip(sides, (rank, CHOICES - 1 - rank), (-1, 1), strict=True):
            real = min(count, len(side)) - (attempt % 2 and random.random() < 0.7)
            answers += random.sample(side, max(real, 0))
            for _ in range(count - max(real, 0)):
                answers.append(_made_up(entries, mistaken, ranked, direction, random))
        for index in range(len(entries)):
            _pair_off(answers, index, showing)
        texts = _written(entries, answers)
        if _distinct(entries, texts):
            score = _score(answers, texts, showing)
            best = best if best and best[0] >= score else (score, answers, texts)
    if best is None:
        raise UnfairDraw(f"No wrong choices for {parts[0].id} can be told from the right one.")
    return _part(parts, entries, list(zip(best[1], best[2], strict=True)), random)


def _entries(index: int, part: Part, tolerance: Tolerance) -> list[_Entry]:
    keys = tuple(map(exact, part.value))
    precision = precision_asked(part, tolerance) or precision_asked(part, DEFAULT)
    assert precision
    return [
        _Entry(
            float(key),
            float(margin),
            0 if part.form == "count" else max(precision.places(float(key)), 0),
            float(exact(part.start[at])) if part.start else 0.0,
            index,
        )
        for at, (key, margin) in enumerate(zip(keys, part.margins(tolerance, keys), strict=True))
    ]


def _mistaken_answers(parts: Sequence[Part], key: _Answer) -> list[_Answer]:
    by_part = [{mistake.id: mistake for mistake in part.mistakes} for part in parts]
    answers = []
    for mistake_id, mistake in {i: m for each in by_part[::-1] for i, m in each.items()}.items():
        values = tuple(
            float(exact(entry))
            for part, mistakes in zip(parts, by_part, strict=True)
            for entry in mistakes.get(mistake_id, part).value
        )
        pairs = zip(values, key.values, strict=True)
        if all(not x or not y or 1 / _WIDEST_RATIO < abs(x / y) < _WIDEST_RATIO for x, y in pairs):
            answers.append(_Answer(values, mistake))
    return answers


def _made_up(
    entries: list[_Entry], mistaken: list[_Answer], ranked: int, direction: int, random: Random
) -> _Answer:
    """As far from the key as a mistake might be, and no more or less round than the key."""
    model = random.choice(mistaken).values if mistaken else None
    stretch = random.uniform(0.3, 1.6)
    # Like most mistakes, it makes every entry larger in size, or every entry smaller.
    outwards = direction * copysign(1, entries[ranked].key - entries[ranked].start)
    values = []
    for index, entry in enumerate(entries):
        if entry.part != entries[ranked].part and model and random.random() < 0.5:
            values.append(model[index])
            continue
        size = entry.key - entry.start
        ratio = (model[index] - entry.start) / size if model and size else 1
        spread = min(max(abs(log(ratio)), 0.15), 1) if ratio > 0 and ratio != 1 else 0.5
        shift = size * (exp(outwards * stretch * spread) - 1) if size else outwards * stretch
        places = len(f"{entry.key:.{entry.places}f}".partition(".")[2].rstrip("0"))
        if abs(shift) < 10**-places / 2 and random.random() < 0.5:
            places = min(places + 1, entry.places)
        shift += copysign(entry.margin + 10**-places / 2, shift)
        values.append(round(entry.key + shift, places))
    return _Answer(tuple(values))


def _pair_off(answers: list[_Answer], index: int, showing: str | None) -> None:
    """If some answers share this entry, changes the least useful one to make two pairs."""
    column = [answer.values[index] for answer in answers]
    alone = [at for at, value in enumerate(column) if column.count(value) == 1]
    if len(alone) not in (1, 2):
        return

    def worth(at: int) -> tuple[bool, bool, bool]:
        mistake = answers[at].mistake
        return at == 0, bool(mistake and mistake.id == showing), bool(mistake)

    changed = min(alone if alone[1:] else set(range(CHOICES)) - {*alone}, key=worth)
    values = list(answers[changed].values)
    values[index] = next(column[at] for at in alone if at != changed)
    answers[changed] = _Answer(tuple(values))


def _written(entries: list[_Entry], answers: list[_Answer]) -> list[list[str]]:
    """Each answer's entries, with every answer to the same number of decimal places."""
    columns = []
    for index, entry in enumerate(entries):
        values = [answer.values[index] for answer in answers]
        smallest = min((abs(value) for value in values if value), default=1)
        places = max(entry.places, 1 - floor(log10(smallest)))
        column = [f"{value * (1 + 1e-13):z.{places}f}" for value in values]
        spare = min(places, *(len(text) - len(text.rstrip("0")) for text in column))
        columns.append([text[: len(text) - spare].removesuffix(".") for text in column])
    return [list(row) for row in zip(*columns, strict=True)]


def _distinct(entries: list[_Entry], texts: list[list[str]]) -> bool:
    return len(set(map(tuple, texts))) == len(texts) and all(
        any(
            abs(float(text) - e.key) > 1.01 * e.margin for text, e in zip(row, entries, strict=True)
        )
        for row in texts[1:]
    )


def _score(answers: list[_Answer], texts: list[list[str]], showing: str | None) -> float:
    """Real mistakes count for a set. An odd one out counts against it, and the key most of all."""
    mistakes = [answer.mistake.id for answer in answers if answer.mistake]
    score = 3.0 * len(mistakes) + 50 * bool(mistakes) + 100 * (showing in mistakes)
    lengths = [sum(map(len, row)) for row in texts]
    digits = [sum(len(t.replace(".", "").strip("-0")) for t in row) for row in texts]
    score -= sum(max(abs(length - lengths[0]) - len(texts[0]), 0) for length in lengths)
    for feature in (lengths, digits):
        for extreme in (min(feature), max(feature)):
            if feature.count(extreme) == 1:
                score -= 7 if feature[0] == extreme else 1
    for column in zip(*texts, strict=True):
        counts = Counter(column).values()
        if len(counts) == 1 or min(counts) < max(counts):  # given away, or hinted at
            score -= 16
    return score


def _part(
    parts: Sequence[Part],
    entries: list[_Entry],
    answers: list[tuple[_Answer, list[str]]],
    random: Random,
) -> Part:
    letters = random.sample(ascii_lowercase[:CHOICES], CHOICES)
    choices, mistakes = [], []
    sign = relation(
        all(all(map(isclose, answer.values, map(float, texts))) for answer, texts in answers)
    )
    for letter, (answer, texts) in zip(letters, answers, strict=True):
        equations = []
        for index, part in enumerate(parts):
            own = [text for text, entry in zip(texts, entries, strict=True) if entry.part == index]
            unit = r"\%" if part.form == "percent" else ""
            label = f"{part.label} {sign} " if part.label else ""
            equations.append(f"${label}{vector_latex(own)}{unit}$")
        choices.append(Choice(letter, ", ".join(equations)))
        if answer.mistake:
            mistakes.append(replace(answer.mistake, value=(letter,), follow=()))
    return Part(
        id="+".join(part.id for part in parts),
        kind="choice",
        question=" ".join(part.question for part in parts),
        key=letters[0],
        value=(letters[0],),
        choices=tuple(sorted(choices, key=lambda choice: choice.id)),
        mistakes=tuple(mistakes),
    )
