"""Teachers' accounts: the first run, signing in and passwords."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated

from pydantic import StringConstraints
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from grader.classroom import links, passwords
from grader.classroom.access import Actor
from grader.classroom.courses import adopt_unstaffed
from grader.classroom.errors import Forbidden, Invalid, NotFound, Refused, Unauthenticated
from grader.classroom.fields import Email, Input, Line, storable
from grader.classroom.school import School
from grader.classroom.throttle import Throttle
from grader.storage.database import upsert
from grader.storage.tables.people import teachers
from grader.storage.tables.server import links as link_rows

SETUP = "setup"
SETUP_LIFETIME = timedelta(days=1)
MIN_PASSWORD = 10

ONE_GUESSER = Throttle("password", failures=10, window=timedelta(minutes=15))
ONE_ACCOUNT = Throttle("password-account", failures=100, window=timedelta(minutes=15))
ONE_ADDRESS = Throttle("password-address", failures=300, window=timedelta(minutes=15))

Password = Annotated[str, StringConstraints(min_length=MIN_PASSWORD, max_length=200)]


class NewTeacher(Input):
    name: Line
    email: Email
    password: Password

    def hashed(self) -> "Hashed":
        """Slow, so do it before a transaction begins."""
        return Hashed(self.name, self.email.casefold(), passwords.hashed(self.password))


@dataclass(frozen=True)
class Hashed:
    name: str
    email: str
    password_hash: str


class NewPassword(Input):
    password: Password


@dataclass(frozen=True)
class Account:
    id: int
    name: str
    email: str | None
    is_admin: bool


def setup_token(school: School) -> str | None:
    """A link that creates the first teacher, while there is none."""
    with school.database.read() as connection:
        if _has_admin(connection):
            return None
    return links.issue(school, SETUP, SETUP_LIFETIME)


def create_first(school: School, token: str, teacher: NewTeacher) -> int:
    """The first teacher administers the server, and gets the courses that scripts made."""
    hashed = teacher.hashed()
    with school.database.write() as connection:
        links.redeem(school, SETUP, token)
        connection.execute(delete(link_rows).where(link_rows.c.purpose == SETUP))
        teacher_id = create(connection, hashed, is_admin=True)
        adopt_unstaffed(connection)
    return teacher_id


def create(connection: Connection, teacher: Hashed, *, is_admin: bool = False) -> int:
    row = {**vars(teacher), "is_admin": is_admin, "nonce": _nonce()}
    added = upsert(connection.dialect.name, teachers).values(row).on_conflict_do_nothing()
    teacher_id: int | None = connection.scalar(added.returning(teachers.c.id))
    if teacher_id is None:
        raise Refused(f"There is already an account for {teacher.email}. Sign in with it.")
    return teacher_id


def create_without_password(connection: Connection, name: str) -> int:
    """A teacher whom an LMS vouches for."""
    added = insert(teachers).values(name=name, nonce=_nonce())
    return int(connection.execute(added.returning(teachers.c.id)).scalar_one())


def sign_in(school: School, email: str, password: str, address: str) -> int:
    email = storable(email).strip().casefold()
    limits = ((ONE_GUESSER, f"{email} {address}"), (ONE_ACCOUNT, email), (ONE_ADDRESS, address))
    failures = max(throttle.check(school, key) for throttle, key in limits)
    with school.database.read() as connection:
        row = connection.execute(select(teachers).where(teachers.c.email == email)).first()
    is_suspect = failures >= ONE_GUESSER.failures
    stored = row.password_hash if row else None
    if passwords.matches(stored, password, may_wait=not is_suspect) and row:
        return int(row.id)
    for throttle, key in limits:
        throttle.count_failure(school, key)
    raise Unauthenticated("That e-mail address and password do not match.")


def change_password(school: School, actor: Actor, current: str, new: NewPassword) -> None:
    email = email_of(school, actor)
    if email is None:
        raise Refused("You sign in through your LMS, so you have no password here.")
    try:
        sign_in(school, email, current, address=f"teacher {actor.teacher_id}")
    except Unauthenticated:
        raise Invalid("That is not your current password.") from None
    set_password(school, email, new)


def set_password(school: School, email: str, new: NewPassword) -> None:
    """Also ends every session that the old password began."""
    change = (
        update(teachers)
        .where(teachers.c.email == email.strip().casefold())
        .values(password_hash=passwords.hashed(new.password), nonce=_nonce())
    )
    with school.database.write() as connection:
        if not connection.execute(change).rowcount:
            raise NotFound(f"teacher as {email}")


def email_of(school: School, actor: Actor) -> str | None:
    with school.database.read() as connection:
        email: str | None = connection.scalar(
            select(teachers.c.email).where(teachers.c.id == actor.teacher_id)
        )
    return email


def everyone(school: School, actor: Actor) -> list[Account]:
    if not actor.runs_server:
        raise Forbidden("Only the server's administrator sees every account.")
    listed = select(teachers.c.id, teachers.c.name, teachers.c.email, teachers.c.is_admin)
    with school.database.read() as connection:
        return [Account(*row) for row in connection.execute(listed.order_by(teachers.c.id))]


_BY_ID = select(teachers.c.name, teachers.c.is_admin, teachers.c.nonce).where(
    teachers.c.id == bindparam("id")
)


def identify(school: School, teacher_id: int) -> tuple[Actor, str] | None:
    """The teacher, and the nonce that a session of theirs must hold."""
    with school.database.read() as connection:
        row = connection.execute(_BY_ID, {"id": teacher_id}).first()
    if row is None:
        return None
    return Actor(name=row.name, teacher_id=teacher_id, is_admin=row.is_admin), row.nonce


def _nonce() -> str:
    return secrets.token_hex(8)


def _has_admin(connection: Connection) -> bool:
    return connection.scalar(select(teachers.c.id).where(teachers.c.is_admin).limit(1)) is not None
