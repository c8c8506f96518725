"""Bringing a course's students into line with the LMS's list of its members."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection, func, select, update

from grader.classroom import audit
from grader.classroom.access import Actor, Need
from grader.classroom.audit import Subject
from grader.classroom.errors import Refused
from grader.classroom.lms import contexts, members, platforms
from grader.classroom.lms.contexts import Context
from grader.classroom.lms.launches import Person
from grader.classroom.lms.members import Member, Unlinked
from grader.classroom.lms.platforms import Platform
from grader.classroom.school import School
from grader.storage.tables import lms as tables
from grader.storage.tables.people import students

FRESH_FOR = timedelta(hours=1)
RETRY_AFTER = timedelta(minutes=2)  # if the worker that took it on is killed
BATCH = 50  # people to a transaction, so that students' answers are not kept waiting


@dataclass(frozen=True)
class Synced:
    listed: int
    added: int
    withdrawn: int


def refresh(school: School, context: Context) -> None:
    """Have newcomers added in the background, unless that was done lately."""
    is_fresh = context.synced_at and context.synced_at > school.now() - FRESH_FOR
    if context.members_url and not is_fresh:
        _note(school, context.course_id, sync_due_at=school.now())


def request(school: School, actor: Actor, course_id: int) -> None:
    """Have a full sync, which also withdraws, done in the background."""
    source(school, actor, course_id)
    _note(school, course_id, sync_due_at=school.now(), sync_withdraws=True)


def take_due(school: School) -> tuple[int, bool] | None:
    """A course whose sync is now this worker's to do, and whether it withdraws."""
    columns = tables.contexts.c
    is_due = columns.sync_due_at <= school.now()
    with school.database.read() as connection:
        context_id = connection.scalar(select(columns.id).where(is_due).limit(1))
    if context_id is None:
        return None
    taken = (
        update(tables.contexts)
        .where(is_due, columns.id == context_id)
        .values(sync_due_at=school.now() + RETRY_AFTER)
        .returning(columns.course_id, columns.sync_withdraws)
    )
    with school.database.write() as connection:
        row = connection.execute(taken).first()
    return (row.course_id, row.sync_withdraws) if row else None


def source(school: School, actor: Actor, course_id: int) -> tuple[Platform, str]:
    """Whom to ask for the list, and where."""
    context = contexts.of_course(school, actor, course_id, Need.EDIT)
    if context is None or context.members_url is None:
        raise Refused("No LMS has offered a list of this course's members (Names and Roles).")
    with school.database.read() as connection:
        return platforms.load(connection, context.platform_id), context.members_url


def record_fault(school: School, course_id: int, fault: str) -> None:
    _note(school, course_id, sync_due_at=None, sync_withdraws=False, sync_fault=fault)


def apply(
    school: School, actor: Actor, course_id: int, people: list[Person], *, withdraw: bool
) -> Synced:
    """With `withdraw`, students who came from the LMS and are no longer in it are withdrawn."""
    learners = [person for person in people if person.role == "student"]
    with school.database.write() as connection:
        unlinked = Unlinked(connection, contexts.hold(connection, actor, course_id, Need.EDIT))
        before = _size(connection, course_id)
    for start in range(0, len(learners), BATCH):
        with school.database.write() as connection:
            context = contexts.hold(connection, actor, course_id, Need.EDIT)
            for person in learners[start : start + BATCH]:
                members.enrol(school, context, person, unlinked)
    with school.database.write() as connection:
        context = contexts.hold(connection, actor, course_id, Need.EDIT)
        gone = _gone(connection, context, learners) if withdraw else []
        for member in gone:
            members.set_departed(connection, member, True)
            subject = Subject(course_id, student_id=member.student_id)
            audit.record(
                school, actor, subject, "Withdrew the student, who has left the LMS course."
            )
        _note(school, course_id, sync_fault=None, synced_at=school.now())
        if withdraw or not context.sync_withdraws:  # else a full sync was asked for meanwhile
            _note(school, course_id, sync_due_at=None, sync_withdraws=False)
        return Synced(len(learners), _size(connection, course_id) - before, len(gone))


def _gone(connection: Connection, context: Context, learners: list[Person]) -> list[Member]:
    present = {person.subject for person in learners}
    enrolled = (
        select(tables.members)
        .filter_by(course_id=context.course_id, issuer=context.issuer)
        .join(students, students.c.id == tables.members.c.student_id)
        .where(~students.c.withdrawn)
    )
    return [Member(*row) for row in connection.execute(enrolled) if row.subject not in present]


def _size(connection: Connection, course_id: int) -> int:
    size = select(func.count()).where(students.c.course_id == course_id)
    return connection.execute(size).scalar_one()


def _note(school: School, course_id: int, **columns: object) -> None:
    with school.database.write() as connection:
        connection.execute(update(tables.contexts).filter_by(course_id=course_id), columns)
