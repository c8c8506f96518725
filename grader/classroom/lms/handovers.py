"""One-time codes, with which a teacher hands a course, or a copy of it, to a course in an LMS."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from sqlalchemy import Connection

from grader.classroom import audit, links
from grader.classroom.access import SERVER, Actor, Need, require_course
from grader.classroom.audit import Subject
from grader.classroom.errors import Forbidden, Invalid, NotFound, Refused
from grader.classroom.fields import Input, Line
from grader.classroom.lms import contexts, copies
from grader.classroom.school import School

PURPOSE = "lms-handover"
LIFETIME = timedelta(days=7)


class Presented(Input):
    code: Line


@dataclass(frozen=True)
class Handover:
    code: str
    ties: bool  # the course itself; otherwise it gives copies of the quizzes


def offer(school: School, actor: Actor, course_id: int) -> Handover:
    """A course that is already tied can only be copied."""
    ties = contexts.of_course(school, actor, course_id, Need.EDIT) is None
    with school.database.write() as connection:
        require_course(connection, actor, course_id, _need(ties))
        summary = f"Made a code that {'ties the course to' if ties else 'copies it for'} an LMS."
        audit.record(school, actor, Subject(course_id), summary)
        detail = {"course": course_id, "ties": ties, "teacher": actor.teacher_id}
        return Handover(links.issue(school, PURPOSE, LIFETIME, **detail), ties)


def accept(school: School, actor: Actor, course_id: int, presented: Presented) -> int:
    """Use a code in a tied course. Gives the course that its context is then tied to."""
    with school.database.write() as connection:
        context = contexts.hold(connection, actor, course_id, Need.EDIT)
        detail = _redeem(school, connection, presented.code)
        offered_id = int(detail["course"])
        if detail["ties"]:
            if not actor.is_teacher:
                raise Forbidden("A teacher must enter this code, to join the course's staff.")
            if contexts.of_course(school, SERVER, offered_id):
                raise Refused("That course has since been tied. Ask for a new code, to copy it.")
            if contexts.has_quizzes(connection, course_id):
                raise Refused(
                    "This course has quizzes, which would be stranded. Delete them first."
                )
            contexts.move(school, replace(actor, course_id=None), context, offered_id)
            return offered_id
    copies.copy_all(school, replace(SERVER, name=actor.name), offered_id, course_id)
    return course_id


def _need(ties: bool) -> Need:
    return Need.OWN if ties else Need.EDIT


def _redeem(school: School, connection: Connection, code: str) -> dict[str, Any]:
    """Its maker must still have the right, or one who is removed could let themselves back in."""
    try:
        detail = links.redeem(school, PURPOSE, code)
        maker = Actor(name="", teacher_id=detail["teacher"]) if detail.get("teacher") else SERVER
        require_course(connection, maker, detail["course"], _need(detail["ties"]))
    except (links.LinkGone, NotFound, Forbidden):
        raise Invalid("That code is wrong, used or out of date. Ask for a new one.") from None
    return detail
