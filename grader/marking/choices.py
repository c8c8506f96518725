"""Reads and marks choices and select-alls, whose answers are ids."""

from grader.marking.errors import Unreadable
from grader.marking.identity import shortened
from grader.marking.marked import CORRECT, INCORRECT, Marked
from grader.marking.syntax.limits import check_length
from problems.item import Part


def read_choices(part: Part, typed: str) -> list[str]:
    """The ids chosen, sorted. Any id is taken if the part does not list its choices."""
    check_length(typed)
    chosen = {piece.strip() for piece in typed.split(",")} - {""}
    if not chosen:
        raise Unreadable("Nothing was chosen. Choose an answer first.")
    known = {choice.id for choice in part.choices}
    folded = {choice.casefold(): choice for choice in known}
    ids = {piece if piece in known else folded.get(piece.casefold(), piece) for piece in chosen}
    if not known:
        ids = {piece.casefold() for piece in ids}
    if (known and not ids <= known) or not all(map(str.isprintable, ids)):
        raise Unreadable("That is not one of the choices. Choose from those shown.")
    if part.kind == "choice" and len(ids) > 1:
        raise Unreadable("More than one answer was chosen. Choose just one.")
    return sorted(ids)


def choices_identity(ids: list[str]) -> str:
    return shortened(",".join(ids))


def mark_choices(part: Part, typed: str) -> Marked:
    ids = read_choices(part, typed)
    identity = choices_identity(ids)
    if part.kind == "select":
        wrong = set(ids).symmetric_difference(part.value)
    else:
        wrong = set(ids).difference(part.value)
    if not wrong:
        return Marked("correct", CORRECT, identity=identity)
    for mistake in part.mistakes:
        if wrong.intersection(mistake.value):
            return Marked("incorrect", mistake.message, mistake.id, identity=identity)
    if part.kind == "select":
        message = "Not correct. Every true statement must be ticked, and no other."
        return Marked("incorrect", message, identity=identity)
    return Marked("incorrect", INCORRECT, identity=identity)
