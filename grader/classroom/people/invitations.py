"""One-time links that bring a teacher into a course, or only onto the server."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, and_, delete, select, update

from grader.classroom import audit, links, teachers
from grader.classroom.access import ALLOWED, Actor, Need, Role, require_course
from grader.classroom.audit import Subject
from grader.classroom.errors import Forbidden, NotFound
from grader.classroom.fields import Input, Line
from grader.classroom.links import LinkGone
from grader.classroom.school import School
from grader.classroom.teachers import NewTeacher
from grader.storage.database import upsert
from grader.storage.tables.people import courses, staff
from grader.storage.tables.server import links as link_rows

PURPOSE = "invitation"
LIFETIME = timedelta(days=7)


class NewInvitation(Input):
    role: Role = "teacher"
    label: Line | None = None  # who it is for, as a reminder in the list of unused ones


@dataclass(frozen=True)
class Pending:
    id: str
    role: Role
    label: str | None
    expires_at: datetime


@dataclass(frozen=True)
class Offer:
    course_id: int | None
    course_title: str | None
    role: Role
    inviter: str


def invite(school: School, actor: Actor, course_id: int | None, invitation: NewInvitation) -> str:
    """The link's token. With no course, it only makes an account."""
    _require_inviter(school, actor, course_id)
    if actor.course_id is not None:
        raise Forbidden(
            "An invitation makes an account on the server, which a course's token or a sign-in "
            "through an LMS cannot do."
        )
    detail = {"course_id": course_id, "inviter": actor.name, "inviter_id": actor.teacher_id}
    return links.issue(school, PURPOSE, LIFETIME, **detail, **invitation.model_dump())


def pending(school: School, actor: Actor, course_id: int | None) -> list[Pending]:
    _require_inviter(school, actor, course_id)
    unused = select(link_rows).where(_to(course_id), link_rows.c.expires_at > school.now())
    with school.database.read() as connection:
        return [
            Pending(row.digest, row.detail["role"], row.detail["label"], row.expires_at)
            for row in connection.execute(unused.order_by(link_rows.c.expires_at))
        ]


def revoke(school: School, actor: Actor, course_id: int | None, invitation_id: str) -> None:
    if all(each.id != invitation_id for each in pending(school, actor, course_id)):
        raise NotFound("invitation")
    with school.database.write() as connection:
        connection.execute(delete(link_rows).filter_by(digest=invitation_id))


def void_all_by(connection: Connection, course_id: int, teacher_id: int) -> None:
    """Or an owner who is removed could let themselves back in."""
    theirs = link_rows.c.detail["inviter_id"].as_integer() == teacher_id
    connection.execute(delete(link_rows).where(_to(course_id), theirs))


def offer(school: School, token: str) -> Offer:
    """What the link offers, leaving it unused."""
    detail = links.peek(school, PURPOSE, token)
    course_id = detail["course_id"]
    with school.database.read() as connection:
        title = connection.scalar(select(courses.c.title).filter_by(id=course_id))
    if course_id is not None and title is None:
        raise LinkGone
    return Offer(course_id, title, detail["role"], detail["inviter"])


def accept(school: School, token: str, teacher: int | NewTeacher) -> int:
    """Use the link for an account, given by its id, or for a new one. Returns the account's id."""
    account = teacher if isinstance(teacher, int) else teacher.hashed()
    with school.database.write() as connection:
        offered = offer(school, token)
        links.redeem(school, PURPOSE, token)
        teacher_id = account if isinstance(account, int) else teachers.create(connection, account)
        if offered.course_id is not None:
            _appoint(connection, offered.course_id, teacher_id, offered.role)
            known = teachers.identify(school, teacher_id)
            assert known
            summary = f"Accepted {offered.inviter}'s invitation as {offered.role}."
            audit.record(school, known[0], Subject(offered.course_id), summary)
    return teacher_id


def _appoint(connection: Connection, course_id: int, teacher_id: int, role: Role) -> None:
    """An invitation never lowers a role, so an owner can try their own link."""
    whose = {"course_id": course_id, "teacher_id": teacher_id}
    added = upsert(connection.dialect.name, staff).on_conflict_do_nothing()
    connection.execute(added, {**whose, "role": role})
    lower = [other for other, need in ALLOWED.items() if need < ALLOWED[role]]
    raised = update(staff).filter_by(**whose).where(staff.c.role.in_(lower))
    connection.execute(raised, {"role": role})


def _to(course_id: int | None) -> ColumnElement[bool]:
    course = link_rows.c.detail["course_id"].as_integer()
    return and_(link_rows.c.purpose == PURPOSE, course == course_id)


def _require_inviter(school: School, actor: Actor, course_id: int | None) -> None:
    if course_id is not None:
        with school.database.read() as connection:
            require_course(connection, actor, course_id, Need.OWN)
    elif not actor.runs_server:
        raise Forbidden("Only the server's administrator invites teachers without a course.")
