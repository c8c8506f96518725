"""Drawing a certified item."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, islice
from random import Random

import msgspec
from msgspec.structs import replace

from problems.errors import FamilyError, ParameterError, ProblemError, UnfairDraw
from problems.family import Family
from problems.freezing import freeze
from problems.item import Item, Params
from problems.options import DrawOptions
from problems.parameters import quoted
from problems.plans import FEW_ITEMS, Plan, WrongCase
from problems.text import joined
from problems.tolerance import DEFAULT
from problems.worksheet import Case

PLANS_KEPT = 210  # of about 55 kB each; the built-in families need 172 at their usual options
FREEZES_PER_CASE = 12
_DEFAULT = DrawOptions()


def draw(
    family: Family,
    seed: int,
    options: DrawOptions = _DEFAULT,
    *,
    unlike: Params | None = None,
    showing: str | None = None,
) -> Item:
    """The item for this seed.

    Its parameters differ from ``unlike`` if the pins leave any choice. ``showing`` is the id of a
    mistake that it must be able to diagnose.
    """
    return draw_with_case(family, seed, options, unlike=unlike, showing=showing)[0]


def draw_with_case(
    family: Family,
    seed: int,
    options: DrawOptions = _DEFAULT,
    *,
    unlike: Params | None = None,
    showing: str | None = None,
) -> tuple[Item, Case]:
    _check_names(family, options, showing)
    random = Random(f"{family.id} {seed}")
    repeat = None
    error: ProblemError = UnfairDraw(f"No {family.id} item with these options shows {showing}.")
    for plan in _plans(family, options, random):
        if showing and showing not in plan.showable:
            continue
        for candidate in islice(plan.candidates(random), FREEZES_PER_CASE):
            try:
                item = freeze(plan, candidate, random, showing)
            except UnfairDraw as unfair:
                error = unfair
                continue
            if showing and all(m.id != showing for part in item.parts for m in part.mistakes):
                continue
            if _shares_a_key(plan):
                item = replace(item, pinned=True)
            if item.params != unlike:
                return item, plan.sheet.case
            repeat = item, plan.sheet.case
    if repeat:
        return repeat
    raise error


def prepare(family: Family) -> None:
    """Does now the work that the first draw of each case would do, with the usual options."""
    for _ in _plans(family, _DEFAULT, Random(0)):
        pass
    draw(family, 0)


def _shares_a_key(plan: Plan) -> bool:
    """Whether one student's solution would give the answers to many of the others."""
    if any(plan.sheet.parameters[name].fixes_key for name in plan.options.pinned):
        return True
    return len(plan.samples) <= FEW_ITEMS and _gives_few_items(plan.family, plan.options)


def _gives_few_items(family: Family, options: DrawOptions) -> bool:
    """Whether a class would share a handful of sets of numbers, over all the cases in use."""
    samples: set[tuple[float, ...]] = set()
    _, in_use = next(groupby(_plans(family, options, Random(0)), key=lambda plan: plan.strain))
    for plan in in_use:
        samples |= plan.samples
        if len(samples) > FEW_ITEMS:
            return False
    return True


def _plans(family: Family, options: DrawOptions, random: Random) -> Iterator[Plan]:
    """The case that the seed picks, then the others, in case the options rule that one out."""
    cases = list(family.cases)
    for name, value in options.pinned.items():
        cases = [case for case in cases if str(case.get(name)) == str(value).strip()] or cases
    if options.tolerance == DEFAULT:  # only the very same object is left out of the cache's key
        options = replace(options, tolerance=DEFAULT)
    frozen_options = msgspec.json.encode(options, order="sorted")
    strained: list[Plan] = []
    errors: list[ProblemError] = []
    sound = False
    while cases:
        case = cases.pop(random.randrange(len(cases)))
        plan = _plan(family, tuple(case.items()), frozen_options)
        if isinstance(plan, ProblemError):
            errors.append(plan)
        elif plan.strain:
            strained.append(plan)
        else:
            sound = True
            yield plan
    if not sound and not strained:
        error = min(errors, key=lambda each: isinstance(each, WrongCase))
        raise type(error)(str(error))
    yield from sorted(strained, key=lambda plan: plan.strain)


@lru_cache(maxsize=PLANS_KEPT)
def _plan(
    family: Family, case: tuple[tuple[str, object], ...], options: bytes
) -> Plan | ProblemError:
    try:
        return Plan(family, dict(case), msgspec.json.decode(options, type=DrawOptions))
    except FamilyError:
        raise
    except ProblemError as error:
        return type(error)(str(error))  # a copy, so that the cache holds no traceback


def _check_names(family: Family, options: DrawOptions, showing: str | None) -> None:
    for name, value in options.pinned.items():
        names = [parameter.name for parameter in family.parameters]
        if name not in names:
            raise ParameterError(
                f"{family.id} has no parameter {quoted(name)}. It has {joined(names) or 'none'}."
            )
        entries = value if isinstance(value, list) else [value]
        if not all(isinstance(entry, str) for entry in entries):
            raise ParameterError(f'{name} must be text, such as "0.5", or a list of texts.')
        if len(entries) > 20 or sum(map(len, entries)) > 500:
            raise ParameterError(f"The value of {name} is too long.")
    if showing and showing not in family.mistakes:
        raise ParameterError(f"{family.id} has no mistake {quoted(showing)}.")
