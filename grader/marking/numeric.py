"""Marks a number or a vector: against its key, then by follow-through, then for a diagnosis."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.marking.agreement import Values, entries_off
from grader.marking.diagnosis import Suspect, diagnose, is_coarse, listed_suspects, vicinity
from grader.marking.follow_through import Working
from grader.marking.identity import identity_of
from grader.marking.marked import CORRECT, INCORRECT, Marked
from grader.marking.numbers import Number
from problems.item import Part
from problems.precision import precision_sentence
from problems.tolerance import Tolerance

FOLLOWS_A_SLIP = (
    "Correct, given your earlier answer. That one was not right, but a slip costs only once."
)
FOLLOWS_ROUNDING = "Correct, given your rounded earlier answer."
FOLLOWS_UNREWARDED = (
    "Not correct. It follows from your earlier answer, but cannot earn marks from that one. "
    "Check the earlier part first."
)


def mark_numbers(
    part: Part,
    tolerance: Tolerance,
    key: Values,
    answer: Sequence[Number],
    working: Working | None = None,
) -> Marked:
    identity = identity_of([number.value for number in answer])
    off = entries_off(part, tolerance, answer, key)
    if not off:
        return Marked("correct", CORRECT, identity=identity)

    coarse = is_coarse(part, answer, key, off)
    span = vicinity(part, tolerance, answer)
    reworked: list[Suspect] = []
    followed = None
    if working and part.form != "range":
        reworking = working.rework(part)
        followed = working.followed(part, reworking, answer)
        if followed and working.earns_marks(part, reworking, answer, followed):
            message = FOLLOWS_A_SLIP if reworking.from_wrong_answer else FOLLOWS_ROUNDING
            return Marked("correct", message, follow_through=True, identity=identity)
        reworked = working.suspects(part, span)
        if reworking.allowed and not followed:
            coarse = coarse or any(
                is_coarse(part, answer, result, entries_off(part, tolerance, answer, result))
                for result in reworking.results
            )
        if not reworking.from_wrong_answer:
            followed = None

    suspects = listed_suspects(part, span) + reworked
    entries = _entries_sentence(off, len(answer))
    if suspect := diagnose(part, tolerance, answer, suspects, coarse=coarse):
        return Marked("incorrect", suspect[0].message + entries, suspect[0].id, identity=identity)
    if coarse:
        message = _coarse_message(part, tolerance, key)
    else:
        message = FOLLOWS_UNREWARDED if followed else _plain_message(part, answer[0])
    return Marked("incorrect", message + entries, identity=identity)


def _coarse_message(part: Part, tolerance: Tolerance, key: Values) -> str:
    keyed = replace(part, value=tuple(map(str, key)))
    return f"This is rounded too coarsely. {precision_sentence(keyed, tolerance)}"


def _plain_message(part: Part, number: Number) -> str:
    if part.form == "count" and number.value.denominator != 1:
        return f"{INCORRECT} A count is a whole number."
    if part.form == "percent" and 0 < number.value < 1:
        return f"{INCORRECT} This part asks for a percentage, so this was read as less than 1%."
    return INCORRECT


def _entries_sentence(off: list[int], size: int) -> str:
    if size == 1:
        return ""
    *others, last = (str(index + 1) for index in off)
    if not others:
        return f" Entry {last} is off."
    return f" Entries {', '.join(others)} and {last} are off."
