"""A class code, with which students add themselves to a course."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection, insert, select, update

from grader.classroom import audit, codes, students
from grader.classroom.access import Actor, Need, require_course
from grader.classroom.audit import Subject
from grader.classroom.errors import Refused, Throttled, Unauthenticated
from grader.classroom.fields import Email, Input, Line
from grader.classroom.people.matching import ID_AFTER_JOINING
from grader.classroom.people.spelling import name_key, number_key
from grader.classroom.school import School
from grader.classroom.throttle import Throttle
from grader.storage.tables import people as tables

LENGTH = 8  # 40 bits, and shorter than a personal code so that the two are not confused

GUESSES = Throttle("class-code", failures=300, window=timedelta(minutes=5))
# Counts successes too, or a code that got out could fill the course with made-up students.
JOINS = Throttle("joins", failures=2000, window=timedelta(hours=1))


class Newcomer(Input):
    name: Line
    external_id: Line | None = None
    email: Email | None = None


@dataclass(frozen=True)
class OpenCourse:
    id: int
    title: str
    code: str


def class_code(school: School, actor: Actor, course_id: int) -> str | None:
    with school.database.read() as connection:
        require_course(connection, actor, course_id, Need.EDIT)
        code = connection.scalar(select(tables.courses.c.join_code).filter_by(id=course_id))
    return _grouped(code) if code else None


def open_course(school: School, actor: Actor, course_id: int) -> str:
    """A new class code, which replaces any earlier one."""
    code = "".join(secrets.choice(codes.ALPHABET) for _ in range(LENGTH))
    _store(school, actor, course_id, code, "Made a class code.")
    return _grouped(code)


def close_course(school: School, actor: Actor, course_id: int) -> None:
    _store(school, actor, course_id, None, "Turned the class code off.")


def look_up(school: School, typed: str, address: str) -> OpenCourse:
    GUESSES.check(school, address)
    wanted = select(tables.courses.c.id, tables.courses.c.title).filter_by(
        join_code=codes.normalised(typed)
    )
    with school.database.read() as connection:
        row = connection.execute(wanted).first()
    if row:
        return OpenCourse(row.id, row.title, _grouped(codes.normalised(typed)))
    GUESSES.count_failure(school, address)
    if len(codes.normalised(typed)) == codes.LENGTH:
        raise Unauthenticated("That looks like a personal code. Use it on the sign-in page.")
    raise Unauthenticated("That class code is not known, or has been turned off. Ask your teacher.")


def join(school: School, typed: str, newcomer: Newcomer, address: str) -> int:
    """The id of a new student. It is never that of one who is already in the course."""
    course = look_up(school, typed, address)
    _count_join(school, f"{course.id} {address}")
    row = {
        **newcomer.model_dump(),
        "external_id": newcomer.external_id or f"{ID_AFTER_JOINING}{secrets.token_hex(4)}",
        "course_id": course.id,
        "self_joined": True,
        **codes.fresh_columns(school),
    }
    with school.database.write() as connection:
        students.lock_list(connection, course.id)
        if _is_listed(connection, course.id, newcomer):
            raise Refused(
                "Someone with these details is already in this course. If it is you, sign in with "
                "your personal code, or ask your teacher for it."
            )
        added = insert(tables.students).returning(tables.students.c.id)
        student_id: int = connection.execute(added, row).scalar_one()
        subject = Subject(course.id, student_id=student_id)
        audit.record(school, Actor(name=newcomer.name), subject, "Joined with the class code.")
    return student_id


def own_code(school: School, actor: Actor) -> str:
    """The personal code of the student who is signed in."""
    known = codes.identify(school, actor.student_id or 0)
    if known is None or actor.attempt_ids is not None:
        raise Unauthenticated("Sign in with your personal code.")
    return codes.code_for(school, known[1])


def _count_join(school: School, key: str) -> None:
    try:
        JOINS.check(school, key)
    except Throttled as error:
        message = "Too many people have joined from this network. Try later, or ask your teacher."
        raise Throttled(message, error.retry_after_s) from None
    JOINS.count_failure(school, key)


def _is_listed(connection: Connection, course_id: int, newcomer: Newcomer) -> bool:
    """A namesake may join only with a number or an address that tells the two apart."""
    number = number_key(newcomer.external_id or "")
    email, name = (newcomer.email or "").casefold(), name_key(newcomer.name)
    listed = tables.students.c
    everyone = select(listed.external_id, listed.email, listed.name).filter_by(course_id=course_id)
    for their_id, their_email, their_name in connection.execute(everyone):
        if number_key(their_id) in (number, email):
            return True
        if email and email == (their_email or "").casefold():
            return True
        if not (number or (email and their_email)) and name == name_key(their_name):
            return True
    return False


def _store(school: School, actor: Actor, course_id: int, code: str | None, summary: str) -> None:
    with school.database.write() as connection:
        require_course(connection, actor, course_id, Need.EDIT)
        connection.execute(update(tables.courses).filter_by(id=course_id), {"join_code": code})
        audit.record(school, actor, Subject(course_id), summary)


def _grouped(code: str) -> str:
    return f"{code[:4]}-{code[4:]}"
