"""Which students an LMS can recognise in a file, and by what."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from grader.classroom.people.matching import Person
from grader.classroom.reports.gradebook import Gradebook
from grader.classroom.students import Student
from grader.exchange.spreadsheet import looks_like_formula

Handle = Literal["canvas_id", "number", "username", "email"]


@dataclass(frozen=True)
class Recipient:
    student: Student
    roster_fields: dict[str, str]
    handles: dict[Handle, str]  # only those that are theirs alone


def of(book: Gradebook) -> list[Recipient]:
    """A handle that two students share is neither's, unless one of them typed it on joining."""
    enrolled = book.enrolment()
    handles = {student_id: _handles(person) for student_id, (person, _) in enrolled.items()}
    claimed = _tally(handles.values())
    vouched = _tally(handles[each] for each, (_, joined) in enrolled.items() if not joined)
    recipients = []
    for student in book.listing.found:
        if student.id not in enrolled:
            continue  # erased a moment ago
        holders = claimed if student.self_joined else vouched
        theirs = handles[student.id].items()
        own = {kind: text for kind, text in theirs if holders[kind, text.casefold()] < 2}
        recipients.append(Recipient(student, enrolled[student.id][0].roster_fields, own))
    return recipients


def _handles(person: Person) -> dict[Handle, str]:
    given: dict[Handle, str | None] = {
        "canvas_id": person.roster_fields.get("canvas_id"),
        "number": person.external_id if person.has_own_id else None,
        "username": person.roster_fields.get("username"),
        "email": person.email,
    }
    return {kind: text for kind, text in given.items() if text and _can_be_found(text)}


def _can_be_found(handle: str) -> bool:
    """A formula would be written with an apostrophe, and an id of 0 is only a placeholder."""
    return not looks_like_formula(handle) and handle != "0"


def _tally(handles: Iterable[dict[Handle, str]]) -> Counter[tuple[Handle, str]]:
    return Counter((kind, text.casefold()) for theirs in handles for kind, text in theirs.items())
