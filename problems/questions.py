"""Choices and select-alls: which options one student sees, and in what order."""

from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from problems.errors import ParameterError, UnfairDraw
from problems.item import Choice, Mistake, Part
from problems.lines import Option, Question
from problems.numbers import Numbers
from problems.parameters import quoted, split
from problems.text import joined

_SHUFFLES = 50


class Posed(NamedTuple):
    part: Part
    solution: list[str]
    shown: list[str]  # the options' own ids


class _Offer(NamedTuple):
    option: Option
    right: bool


def pose(question: Question, numbers: Numbers, random: Random, showing: str | None) -> Posed:
    if question.parameter in numbers.layout.sheet.pinned:
        offers = _pinned_offers(question, numbers)
    else:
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
    return Posed(part, solution, [offer.option.id for offer in offers])


def _pinned_offers(question: Question, numbers: Numbers) -> list[_Offer]:
    name, options = question.parameter, {option.id: option for option in question.options}
    offers: list[_Offer] = []
    for option_id in split(numbers.layout.sheet.pinned[name]):
        if not (option := options.get(option_id.lower())):
            raise ParameterError(
                f"{name} has no {quoted(option_id)}. Choose from {joined(list(options))}."
            )
        if any(offer.option.group == option.group for offer in offers):
            raise ParameterError(f"{name} repeats {option.id}, or has its opposite too.")
        offers.append(_Offer(option, numbers.holds(option.right)))
    if len({offer.right for offer in offers}) == 1:
        raise ParameterError(f"{name} must include both a true one and a false one.")
    return offers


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
