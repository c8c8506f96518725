"""Choices and select-alls: which options one student sees, and in what order."""

from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from problems.errors import UnfairDraw
from problems.item import Choice, Mistake, Part
from problems.lines import Option, Question
from problems.numbers import Numbers

_SHUFFLES = 50


class Posed(NamedTuple):
    part: Part
    solution: list[str]


class _Offer(NamedTuple):
    option: Option
    right: bool


def pose(question: Question, numbers: Numbers, random: Random, showing: str | None) -> Posed:
    offers = _offers(question, numbers, random, showing)
    ids = ascii_lowercase if question.lettered else [offer.option.id for offer in offers]
    labelled = dict(zip(ids, offers, strict=False))
    right = tuple(choice_id for choice_id, offer in labelled.items() if offer.right)
    part = Part(
        id=question.id,
        kind=question.kind,
        question=numbers.fill(question.question),
        key=",".join(right),
        value=right,
        choices=tuple(Choice(each, numbers.fill(o.option.text)) for each, o in labelled.items()),
        mistakes=_mistakes(question, labelled, right, numbers),
    )
    solution = []
    for choice, offer in zip(part.choices, offers, strict=True):
        because = numbers.fill(offer.option.because)
        if question.kind == "select":
            solution.append(f"**{offer.right}:** {choice.text} {because}".strip())
        elif offer.right:
            solution.append(f"{because} Answer: **{choice.text}**".strip())
    return Posed(part, solution)


def _offers(
    question: Question, numbers: Numbers, random: Random, showing: str | None
) -> list[_Offer]:
    groups: dict[str, list[_Offer]] = {}
    for option in question.options:
        groups.setdefault(option.group, []).append(_Offer(option, numbers.holds(option.right)))
    wanted = any(
        option.mistake_id == showing and not right
        for group in groups.values()
        for option, right in group
    )
    for _ in range(_SHUFFLES):
        offers = [random.choice(group) for group in groups.values()]
        if question.shuffle:
            offers = random.sample(offers, min(question.show or len(offers), len(offers)))
        right = sum(offer.right for offer in offers)
        fair = right == 1 if question.kind == "choice" else 0 < right < len(offers)
        shown = (offer.option.mistake_id for offer in offers if not offer.right)
        if fair and not (showing and wanted and showing not in shown):
            return offers
    raise UnfairDraw(f"{question.id} needs both right and wrong options to choose from.")


def _mistakes(
    question: Question, labelled: dict[str, _Offer], right: tuple[str, ...], numbers: Numbers
) -> tuple[Mistake, ...]:
    chosen: dict[str, list[str]] = {}
    for choice_id, (option, is_right) in labelled.items():
        if option.mistake_id and not is_right:
            chosen.setdefault(option.mistake_id, []).append(choice_id)
    wordings = numbers.layout.sheet.wordings
    ticked = right if question.kind == "select" else ()
    return tuple(
        Mistake(
            id=mistake_id,
            summary=wordings[mistake_id].summary,
            message=wordings.message((mistake_id,)),
            value=tuple(ids),
            typed=",".join(sorted([*ticked, ids[0]])),
        )
        for mistake_id, ids in chosen.items()
    )
