"""Deciding which of a course's students each row of a roster is about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.classroom.errors import Invalid
from grader.classroom.people.spelling import name_key, number_key

ID_AFTER_JOINING = "joined-"  # starts the id of a student who joined and gave no number
ID_FROM_LMS = "lms-"  # and of one whose LMS gave none
MAX_ALIKE = 25  # what more students than this share is a placeholder, and slow to compare
STAND_IN = "stand_in_id"  # in `roster_fields`: the id of a student whose roster gave none


@dataclass(frozen=True, slots=True)
class Person:
    """What a row says of someone, or what is stored about them."""

    external_id: str | None
    name: str | None
    email: str | None
    section: str | None
    roster_fields: dict[str, str]

    @property
    def handles(self) -> dict[str, str]:
        """What else belongs to one person alone, the most fit to be their id first."""
        handles = {
            "username": self.roster_fields.get("username"),
            "e-mail address": self.email,
            "Canvas id": self.roster_fields.get("canvas_id"),
        }
        return {kind: handle for kind, handle in handles.items() if handle}

    @property
    def best_id(self) -> str:
        return self.external_id or next(iter(self.handles.values()), self.name or "")

    @property
    def has_own_id(self) -> bool:
        """Whether their id is a student number, and not something that stands in for one."""
        if not self.external_id or self.external_id.startswith((ID_AFTER_JOINING, ID_FROM_LMS)):
            return False
        return self.external_id not in (self.email, self.name, self.roster_fields.get(STAND_IN))

    def goes_by(self, text: str) -> bool:
        """Whether that is their username or their e-mail address."""
        handles = (self.roster_fields.get("username"), self.email)
        return any(handle.casefold() == text.casefold() for handle in handles if handle)


@dataclass(frozen=True, slots=True)
class RosterRow:
    number: int  # as the teacher's spreadsheet shows it
    person: Person


def match(rows: Sequence[RosterRow], known: dict[int, Person]) -> dict[int, int]:
    """Students' ids by row number. Surer evidence is used first, across all the rows."""
    index = _Index(known)
    matched: dict[int, int] = {}
    row_of: dict[int, int] = {}
    for find in (index.by_id, index.by_similar_id, index.by_handle, index.by_name):
        for row in rows:
            if row.number in matched:
                continue
            candidates = sorted(set(find(row.person)))
            free = [student for student in candidates if student not in row_of]
            if len(free) > 1:
                raise _ambiguous(row, [known[student] for student in free])
            if free:
                _require_same_id(row, known[free[0]])
                matched[row.number], row_of[free[0]] = free[0], row.number
    return matched


class _Index:
    def __init__(self, known: dict[int, Person]) -> None:
        self.known = known
        self.ids = {person.external_id: student for student, person in known.items()}
        self.numbers = defaultdict(list)
        self.handles = defaultdict(list)
        self.names = defaultdict(list)
        for student, person in known.items():
            self.numbers[number_key(person.best_id)].append(student)
            self.names[name_key(person.name or "")].append(student)
            for kind, handle in person.handles.items():
                self.handles[kind, handle.casefold()].append(student)
        for alike in (*self.numbers.values(), *self.handles.values(), *self.names.values()):
            del alike[MAX_ALIKE:]

    def by_id(self, person: Person) -> Iterator[int]:
        if person.external_id in self.ids:
            yield self.ids[person.external_id]

    def by_similar_id(self, person: Person) -> Iterator[int]:
        for student in self.numbers.get(number_key(person.external_id or ""), ()):
            if _could_share_name(person, self.known[student]) or self._shares_handle(
                person, student
            ):
                yield student

    def by_handle(self, person: Person) -> Iterator[int]:
        holders: list[int] = []
        for kind, handle in person.handles.items():
            holders += self.handles.get((kind, handle.casefold()), ())
            if kind != "Canvas id":  # which could equal somebody's student number by chance
                holders += self._with_id(handle)
        if person.external_id:
            for kind in ("username", "e-mail address"):
                holders += self.handles.get((kind, person.external_id.casefold()), ())
        named = [student for student in holders if _could_share_name(person, self.known[student])]
        # Two people with their own ids and names can share an address, such as a parent's.
        yield from named or (s for s in holders if not _both_have_ids(person, self.known[s]))

    def by_name(self, person: Person) -> Iterator[int]:
        if person.best_id == person.name:  # they may have been renamed since it became their id
            yield from self._with_id(person.best_id)
        for student in self.names.get(name_key(person.name or ""), ()):
            other = self.known[student]
            shared_kinds = person.handles.keys() & other.handles.keys()
            differs = shared_kinds and not self._shares_handle(person, student)
            if not differs and not _both_have_ids(person, other):
                yield student

    def _with_id(self, text: str) -> Iterator[int]:
        for student in self.numbers.get(number_key(text), ()):
            if self.known[student].best_id.casefold() == text.casefold():
                yield student

    def _shares_handle(self, person: Person, student: int) -> bool:
        theirs = self.known[student].handles
        return any(
            handle.casefold() == theirs.get(kind, "").casefold()
            for kind, handle in person.handles.items()
        )


def _could_share_name(person: Person, other: Person) -> bool:
    """A student who was listed without a name goes by their address or id until one comes."""
    if not person.name or other.name in (other.email, other.external_id):
        return True
    return sorted(name_key(person.name).split()) == sorted(name_key(other.name or "").split())


def _both_have_ids(person: Person, other: Person) -> bool:
    """One list may use as its ids what another calls usernames, which is no disagreement."""
    if person.goes_by(other.best_id) or other.goes_by(person.best_id):
        return False
    return person.has_own_id and other.has_own_id


def _require_same_id(row: RosterRow, student: Person) -> None:
    given, stored = row.person.best_id, student.best_id
    if _both_have_ids(row.person, student) and number_key(given) != number_key(stored):
        raise Invalid(
            f"Row {row.number} gives the id {given} to {student.name}, who is in the course with "
            f"the id {stored}. Correct the file, or change the id on the student's page."
        )


def _ambiguous(row: RosterRow, candidates: list[Person]) -> Invalid:
    one, other = (f"{person.name} ({person.external_id})" for person in candidates[:2])
    return Invalid(
        f"Row {row.number} could be {one} or {other}, who are both in the course. "
        "Add a column of ids."
    )
