"""Changing an item into one that Moodle can mark, and saying what was changed."""

from random import Random

from msgspec.structs import replace

from grader.exchange.banks.windows import accepted
from grader.marking import read
from problems.distractors import as_choice
from problems.errors import UnfairDraw
from problems.item import Choice, Item, Part
from problems.tolerance import Tolerance

Posed = tuple[Part | None, str]  # with what to say of it, after its name

PART_MARKS = {
    "vector": "Moodle marks a vector entry by entry.",
    "select": "Moodle gives part marks for ticking only some of the true statements.",
}


def for_moodle(item: Item, random: Random) -> tuple[Item, list[str]]:
    """It can be left with no parts."""
    parts, notes = [], []
    for part in item.parts:
        posed, note = _posed(part, item.tolerance, random)
        parts += [posed] if posed else []
        notes += [f"Part {part.id} {note}"] if note else []
    notes += [PART_MARKS[part.kind] for part in parts if part.kind in PART_MARKS]
    return replace(item, parts=tuple(parts)), notes


def _posed(part: Part, tolerance: Tolerance, random: Random) -> Posed:
    match part.kind:
        case "written":
            return part, "is an essay question, which you mark in Moodle."
        case "expression":
            return _formula_as_choice(part, random)
        case "choice" | "select" if len(part.choices) < 2:
            return None, "is left out: Moodle needs two choices or more."
        case "choice" | "select":
            return part, ""
    if not all(window.can_be_written for window in accepted(part, tolerance)):
        return _number_as_choice(part, tolerance, random)
    return part, ""


def _formula_as_choice(part: Part, random: Random) -> Posed:
    label = f"{part.label} = " if part.label else ""

    def shown(typed: str) -> str:
        return f"${label}{read(part, typed).latex}$"

    key = shown(part.key)
    wrong = {text: m for m in part.mistakes if m.typed and (text := shown(m.typed)) != key}
    if not wrong:
        return None, "is left out: Moodle cannot mark a formula, and it has no mistake to offer."
    texts = [key, *wrong]
    random.shuffle(texts)
    posed = replace(
        part,
        kind="choice",
        question=f"{part.question} Choose it from these.".strip(),
        value=(key,),
        choices=tuple(Choice(text, text) for text in texts),
        mistakes=tuple(replace(mistake, value=(text,)) for text, mistake in wrong.items()),
    )
    return posed, "is posed as multiple choice: Moodle cannot mark a formula."


def _number_as_choice(part: Part, tolerance: Tolerance, random: Random) -> Posed:
    reason = "where its key has more digits than Moodle can check, as an exact 1/3 has."
    try:
        posed = as_choice([part], tolerance, random, None)
    except UnfairDraw:
        return None, f"is left out {reason}"
    return replace(posed, cell=part.cell), f"is posed as multiple choice {reason}"
