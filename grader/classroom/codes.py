"""Students' personal codes, which stand in for passwords.

A code is derived from the server's secret and the student's nonce, so a slip can be printed again
without the code being stored.
"""

import hmac
import secrets
import unicodedata
from datetime import timedelta

from sqlalchemy import Connection, Row, bindparam, select, update

from grader.classroom import audit
from grader.classroom.access import Actor, Need, require, require_course
from grader.classroom.audit import Subject
from grader.classroom.errors import NotFound, Unauthenticated
from grader.classroom.links import digest
from grader.classroom.school import School
from grader.classroom.throttle import Throttle
from grader.storage.tables.people import students

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LOOK_ALIKES = str.maketrans("OIL", "011")
LENGTH = 12  # 60 bits

GUESSES = Throttle("code", failures=500, window=timedelta(minutes=5))


def normalised(typed: str) -> str:
    """A code as it was issued, whatever the case, spacing or look-alike letters."""
    plain = unicodedata.normalize("NFKC", typed).upper().translate(LOOK_ALIKES)
    return "".join(filter(str.isalnum, plain))


def code_for(school: School, nonce: str) -> str:
    noise = hmac.digest(school.secret.encode(), f"code:{nonce}".encode(), "sha256")
    code = "".join(ALPHABET[byte % len(ALPHABET)] for byte in noise[:LENGTH])
    return f"{code[:4]}-{code[4:8]}-{code[8:]}"


def fresh_columns(school: School) -> dict[str, str]:
    nonce = secrets.token_hex(12)
    return {"nonce": nonce, "code_digest": digest(normalised(code_for(school, nonce)))}


def in_course(school: School, actor: Actor, course_id: int) -> dict[int, str]:
    """Each student's code, by their id. A code lets its holder answer, so viewing is not enough."""
    nonces = select(students.c.id, students.c.nonce).where(students.c.course_id == course_id)
    with school.database.read() as connection:
        require_course(connection, actor, course_id, Need.EDIT)
        return {row.id: code_for(school, row.nonce) for row in connection.execute(nonces)}


def of_student(school: School, actor: Actor, student_id: int) -> str:
    with school.database.read() as connection:
        return code_for(school, _holder(connection, actor, student_id).nonce)


def reset(school: School, actor: Actor, student_id: int) -> str:
    """A new code. The old one, and every session that it began, stops working."""
    columns = fresh_columns(school)
    with school.database.write() as connection:
        subject = Subject(_holder(connection, actor, student_id).course_id, student_id=student_id)
        connection.execute(update(students).filter_by(id=student_id), columns)
        audit.record(school, actor, subject, "Reset the student's code.")
    return code_for(school, columns["nonce"])


def sign_in(school: School, typed: str, address: str) -> int:
    GUESSES.check(school, address)
    holder = select(students.c.id, students.c.withdrawn).where(
        students.c.code_digest == digest(normalised(typed))
    )
    with school.database.read() as connection:
        row = connection.execute(holder).first()
    if row is None:
        GUESSES.count_failure(school, address)
        raise Unauthenticated(
            "That code is not known. Check it, or ask your teacher for a new one."
        )
    if row.withdrawn:
        raise Unauthenticated("You have been withdrawn from this course. Ask your teacher.")
    return int(row.id)


_ENROLLED = select(students.c.name, students.c.course_id, students.c.nonce).where(
    students.c.id == bindparam("id"), ~students.c.withdrawn
)


def identify(school: School, student_id: int) -> tuple[Actor, str] | None:
    """The student, and the nonce that a session of theirs must hold."""
    with school.database.read() as connection:
        row = connection.execute(_ENROLLED, {"id": student_id}).first()
    if row is None:
        return None
    return Actor(name=row.name, student_id=student_id, course_id=row.course_id), row.nonce


def _holder(connection: Connection, actor: Actor, student_id: int) -> Row[int, str]:
    wanted = select(students.c.course_id, students.c.nonce).where(students.c.id == student_id)
    row = connection.execute(wanted).first()
    if row is None:
        raise NotFound("student")
    require(connection, actor, row.course_id, Need.EDIT, "student")
    return row
