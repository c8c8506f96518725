"""Applying a roster to a course, which adds and updates students but never deletes one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Literal

from sqlalchemy import Connection, bindparam, insert, select, update

from grader.classroom import audit, codes, students
from grader.classroom.access import Actor, Need, require_course
from grader.classroom.audit import Subject
from grader.classroom.errors import Invalid
from grader.classroom.people.matching import STAND_IN, Person, RosterRow, match
from grader.classroom.people.spelling import folded, name_key, number_key
from grader.classroom.school import School
from grader.storage.tables import people as tables

Effect = Literal["added", "updated", "unchanged"]


@dataclass(frozen=True, slots=True)
class Change:
    row: int
    after: Person
    before: Person | None = None
    student_id: int | None = None

    @property
    def effect(self) -> Effect:
        if self.before is None:
            return "added"
        same = replace(self.before, roster_fields=self.after.roster_fields) == self.after
        return "unchanged" if same else "updated"


@dataclass(frozen=True)
class Outcome:
    changes: list[Change]
    unlisted: int  # students who are in the course and not in the roster; they stay

    @property
    def counts(self) -> Counter[Effect]:
        return Counter(change.effect for change in self.changes)


def preview(school: School, actor: Actor, course_id: int, rows: Sequence[RosterRow]) -> Outcome:
    with school.database.read() as connection:
        require_course(connection, actor, course_id, Need.EDIT)
        known = _known(connection, course_id)
        joined = select(tables.students.c.id).filter_by(course_id=course_id, self_joined=True)
        unvouched = set(connection.scalars(joined))
    rows = _without_repeats(rows)
    matched = match(rows, known)
    needs_names = any(row.person.name for row in rows)
    changes = [
        Change(row.number, _updated(known[student], row.person), known[student], student)
        if (student := matched.get(row.number))
        else Change(row.number, _newcomer(row, needs_names))
        for row in rows
    ]
    _require_distinct_ids(changes, known)
    for change in changes:
        if change.student_id and change.student_id in unvouched:
            _require_like_name(change, known[change.student_id])
    return Outcome(changes, unlisted=len(known) - len(matched))


def enrol(school: School, actor: Actor, course_id: int, rows: Sequence[RosterRow]) -> Outcome:
    """All of the roster, or none of it."""
    with school.database.write() as connection:
        require_course(connection, actor, course_id, Need.EDIT)
        students.lock_list(connection, course_id)
        outcome = preview(school, actor, course_id, rows)
        changed = [
            {"student": change.student_id, **asdict(change.after)}
            for change in outcome.changes
            if change.before not in (None, change.after)
        ]
        added = [
            {"course_id": course_id, **asdict(change.after), **codes.fresh_columns(school)}
            for change in outcome.changes
            if change.before is None
        ]
        if changed:
            connection.execute(update(tables.students).filter_by(id=bindparam("student")), changed)
        if added:
            connection.execute(insert(tables.students), added)
        summary = f"Uploaded a roster: {len(added)} added, {outcome.counts['updated']} updated."
        audit.record(school, actor, Subject(course_id), summary)
    return outcome


def _known(connection: Connection, course_id: int) -> dict[int, Person]:
    columns = (tables.students.c[field.name] for field in fields(Person))
    listed = select(tables.students.c.id, *columns).filter_by(course_id=course_id)
    return {student: Person(*stored) for student, *stored in connection.execute(listed)}


def _without_repeats(rows: Sequence[RosterRow]) -> list[RosterRow]:
    """A student may be listed twice, as in two sections, if both rows are surely them."""
    first: dict[str, RosterRow] = {}
    for row in rows:
        person = row.person
        key = person.external_id or name_key(person.best_id)
        earlier = first.setdefault(key, row)
        if earlier is row:
            continue
        both = f"Rows {earlier.number} and {row.number} both have"
        if not person.external_id and not person.handles:
            raise Invalid(
                f"{both} the name {person.name}. If they are two people, add a column of ids or "
                "e-mail addresses."
            )
        if _disagree(earlier.person.name, person.name):
            raise Invalid(f"{both} {person.best_id}, but under different names.")
        if _disagree(earlier.person.email, person.email):
            raise Invalid(f"{both} {person.best_id}, but with different e-mail addresses.")
        first[key] = replace(earlier, person=_filled_in(earlier.person, person))
    return list(first.values())


def _disagree(one: str | None, other: str | None) -> bool:
    return bool(one and other and name_key(one) != name_key(other))


def _filled_in(person: Person, spare: Person) -> Person:
    return Person(
        external_id=person.external_id or spare.external_id,
        name=person.name or spare.name,
        email=person.email or spare.email,
        section=person.section or spare.section,
        roster_fields=spare.roster_fields | person.roster_fields,
    )


def _newcomer(row: RosterRow, needs_name: bool) -> Person:
    person = row.person
    if needs_name and not person.name:
        raise Invalid(f"Row {row.number} ({person.best_id}) has no name.")
    marked = {} if person.external_id else {STAND_IN: person.best_id}
    return replace(
        person,
        external_id=person.best_id,
        name=person.name or person.email or person.best_id,
        roster_fields=person.roster_fields | marked,
    )


def _updated(stored: Person, listed: Person) -> Person:
    merged = _filled_in(listed, stored)
    is_same_number = number_key(listed.best_id) == number_key(stored.best_id)
    gains_zeros = is_same_number and _zeros(listed.best_id) > _zeros(stored.best_id)
    gains_number = listed.has_own_id and not is_same_number and not stored.goes_by(listed.best_id)
    if gains_zeros or gains_number:
        return replace(merged, external_id=listed.best_id)
    return replace(merged, external_id=stored.external_id)


def _zeros(external_id: str) -> int:
    return len(external_id) - len(external_id.lstrip("0"))


def _require_distinct_ids(changes: list[Change], known: dict[int, Person]) -> None:
    listed = {change.student_id for change in changes}
    taken = {person.external_id: person for id_, person in known.items() if id_ not in listed}
    for change in changes:
        holder = taken.setdefault(change.after.external_id, change.after)
        if holder is not change.after:
            raise Invalid(
                f"Row {change.row} would give {change.after.name} the id {holder.external_id}, "
                f"which {holder.name} has. Give each of them an id of their own."
            )


def _require_like_name(change: Change, stored: Person) -> None:
    """Whoever joined under a classmate's number or address must not become that classmate."""
    typed, listed = (folded(person.name or "").split() for person in (stored, change.after))
    if set(typed).isdisjoint(listed):
        raise Invalid(
            f"Row {change.row} is {change.after.name}, but {stored.name} joined by class code "
            "with that id or address. Correct the details on that student's page first."
        )
