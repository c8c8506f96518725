"""Which student each person in an LMS course is.

Only a student number or the teacher links them to a record on the roster. A name or an e-mail
address, which people can often change for themselves, only ever prompts a question.
"""

import re
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, exists, func, insert, select, update

from grader.classroom import audit, merging, students
from grader.classroom.access import SERVER, Actor, Need, require_course
from grader.classroom.audit import Subject
from grader.classroom.errors import NotFound, Refused
from grader.classroom.lms import contexts, outbox
from grader.classroom.lms.contexts import Context
from grader.classroom.lms.launches import Person
from grader.classroom.school import School
from grader.classroom.students import Student, StudentDetails
from grader.storage.tables import people
from grader.storage.tables.lms import members

UNNAMED = "Unnamed student"


@dataclass(frozen=True)
class Member:
    id: int
    course_id: int
    issuer: str
    subject: str
    name: str
    email: str | None
    number: str | None
    student_id: int | None
    confirmed: bool
    departed: bool


@dataclass(frozen=True)
class Match:
    """Someone in the LMS, and a student on the roster who may be the same person."""

    member: Member
    student: Student
    is_sole: bool  # neither resembles anyone else


class Unlinked:
    """The students whom nobody in the LMS is known to be, found by what they resemble."""

    def __init__(self, connection: Connection, context: Context) -> None:
        unlinked = students.STUDENTS.where(
            people.students.c.course_id == context.course_id,
            ~exists().where(
                members.c.student_id == people.students.c.id, members.c.issuer == context.issuer
            ),
        )
        self._by_trait: dict[str, list[Student]] = defaultdict(list)
        for row in connection.execute(unlinked.order_by(people.students.c.id)):
            for trait in _traits(row.name, row.email, row.external_id):
                self._by_trait[trait].append(Student(*row))

    def resembling(self, member: Member) -> list[Student]:
        traits = _traits(member.name, member.email, member.number)
        return list({s.id: s for trait in traits for s in self._by_trait.get(trait, [])}.values())


def enrol(
    school: School, context: Context, person: Person, unlinked: Unlinked | None = None
) -> Member:
    """Find or make a person's record. Hold the context first.

    Given `unlinked`, someone who resembles one of them gets no record until the teacher decides.
    """
    with school.database.write() as connection:
        member = _remember(connection, context, person)
        if member.student_id is not None:
            return member
        if numbered := _by_number(connection, member):
            return _link(school, SERVER, member, numbered.id)
        if unlinked and unlinked.resembling(member):
            return member
        return _give_record(school, member)


def matches(school: School, actor: Actor, course_id: int) -> list[Match]:
    context = contexts.of_course(school, actor, course_id)
    if context is None:
        return []
    doubtful = select(members).filter_by(
        course_id=course_id, issuer=context.issuer, confirmed=False, departed=False
    )
    with school.database.read() as connection:
        unlinked = Unlinked(connection, context)
        found = [Member(*row) for row in connection.execute(doubtful.order_by(members.c.id))]
    pairs = [(member, student) for member in found for student in unlinked.resembling(member)]
    uses = Counter(person for pair in pairs for person in pair)
    return [Match(member, student, uses[member] == uses[student] == 1) for member, student in pairs]


def decide(
    school: School, actor: Actor, course_id: int, decisions: Iterable[tuple[int, int | None]]
) -> None:
    """For each member's id, the student who they are, or None if they are not on the roster."""
    with school.database.write() as connection:
        contexts.hold(connection, actor, course_id, Need.EDIT)
        for member_id, student_id in decisions:
            wanted = select(members).filter_by(id=member_id, course_id=course_id)
            if (row := connection.execute(wanted).first()) is None:
                raise NotFound("person in the LMS course")
            _decide(school, actor, Member(*row), student_id)


def linked_count(school: School, actor: Actor, context: Context) -> int:
    linked = select(func.count(members.c.id)).where(
        members.c.student_id.is_not(None), ~members.c.departed
    )
    with school.database.read() as connection:
        require_course(connection, actor, context.course_id, Need.VIEW)
        ours = linked.filter_by(course_id=context.course_id, issuer=context.issuer)
        return connection.execute(ours).scalar_one()


def set_departed(connection: Connection, member: Member, departed: bool) -> None:
    _change(connection, member, departed=departed)
    record = update(people.students).filter_by(id=member.student_id)
    connection.execute(record, {"withdrawn": departed})


def _decide(school: School, actor: Actor, member: Member, student_id: int | None) -> None:
    with school.database.write() as connection:
        if student_id is None:
            _change(connection, member, confirmed=True)
            if member.student_id is None:
                _give_record(school, member)
            return
        student = students.load(connection, student_id)
        if student.course_id != member.course_id:
            raise NotFound("student")
        if member.student_id == student_id:
            return
        if member.confirmed or _is_linked(connection, student, member.issuer):
            raise Refused(f"{member.name} or {student.name} is already matched with someone else.")
        if member.student_id is not None:
            merging.merge(school, actor, student_id, member.student_id)
        _link(school, actor, member, student_id)


def _remember(connection: Connection, context: Context, person: Person) -> Member:
    identity = {"course_id": context.course_id, "issuer": context.issuer, "subject": person.subject}
    told = {name: text for name in ("name", "email", "number") if (text := getattr(person, name))}
    row = connection.execute(select(members).filter_by(**identity)).first()
    if row is None:
        added = insert(members).values({**identity, "name": UNNAMED, **told}).returning(members)
        return Member(**connection.execute(added).mappings().one())
    member = Member(*row)
    if member.departed:
        set_departed(connection, member, False)
    if member.name == UNNAMED and person.name:
        unnamed = update(people.students).filter_by(id=member.student_id, name=UNNAMED)
        connection.execute(unnamed.values(name=person.name))
    is_news = any(getattr(member, name) != text for name, text in told.items())
    return _change(connection, member, **told) if is_news else member


def _by_number(connection: Connection, member: Member) -> Student | None:
    """Someone who joined by class code typed their own number, and may hold another's."""
    student = students.find(connection, member.course_id, member.number) if member.number else None
    if student is None or student.self_joined or _is_linked(connection, student, member.issuer):
        return None
    return student


def _is_linked(connection: Connection, student: Student, issuer: str) -> bool:
    link = select(members.c.id).filter_by(student_id=student.id, issuer=issuer)
    return connection.scalar(link) is not None


def _link(school: School, actor: Actor, member: Member, student_id: int) -> Member:
    with school.database.write() as connection:
        summary = f"Matched the student with {member.name} in the LMS."
        audit.record(school, actor, Subject(member.course_id, student_id=student_id), summary)
        outbox.reconsider(connection, student_id=student_id)
        return _change(connection, member, student_id=student_id, confirmed=True)


def _give_record(school: School, member: Member) -> Member:
    with school.database.write() as connection:
        # A bare subject could be someone else's student number: Moodle's are small integers.
        choices = (member.number, f"lms-{member.subject[:100]}", f"lms-{secrets.token_hex(8)}")
        free = next(c for c in choices if c and not students.find(connection, member.course_id, c))
        details = StudentDetails(external_id=free, name=member.name, email=member.email)
        student = students.add(school, SERVER, member.course_id, details)
        return _change(connection, member, student_id=student.id)


def _change(connection: Connection, member: Member, **columns: Any) -> Member:
    changed = update(members).filter_by(id=member.id).values(columns).returning(members)
    return Member(**connection.execute(changed).mappings().one())


def _traits(name: str, email: str | None, number: str | None) -> list[str]:
    """A name's words are sorted, since rosters often put the surname first."""
    words = " ".join(sorted(re.findall(r"\w+", name.casefold())))
    traits = {"number": number, "email": email and email.casefold(), "name": words}
    return [f"{kind}:{text}" for kind, text in traits.items() if text]
