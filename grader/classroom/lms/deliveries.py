"""What a teacher sees of the scores that go back to the LMS, and sending them again."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import case, func, select, update

from grader.classroom import audit, quizzes
from grader.classroom.access import Actor, Need
from grader.classroom.audit import Subject
from grader.classroom.errors import Refused
from grader.classroom.fields import Input
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.storage.tables.lms import deliveries, line_items
from grader.storage.tables.people import students
from grader.storage.tables.quizzes import scores

Status = Literal["delivered", "pending", "held", "refused"]


class Resending(Input):
    only_refused: bool = False


@dataclass(frozen=True)
class Tally:
    quiz: Quiz
    is_linked: bool
    counts: Counter[Status]


@dataclass(frozen=True)
class Delivery:
    student: str  # their external id
    name: str
    status: Status
    reason: str | None
    score: float | None  # with `max_score`, as last sent
    max_score: float | None
    sent_at: datetime | None


# Every score that has a line item, whether or not the outbox has collected it yet.
_BOUND = scores.join(line_items, line_items.c.quiz_id == scores.c.quiz_id).outerjoin(
    deliveries,
    (deliveries.c.line_item_id == line_items.c.id)
    & (deliveries.c.student_id == scores.c.student_id),
)
_STATUS = case(
    (scores.c.unsent, "pending"),
    (deliveries.c.state.in_(("unreleased", "waiting")), "held"),
    (deliveries.c.state.in_(("delivered", "refused")), deliveries.c.state),
    else_="pending",
).label("status")


def tallies(school: School, actor: Actor, course_id: int) -> list[Tally]:
    listed = quizzes.in_course(school, actor, course_id)
    ours = line_items.c.quiz_id.in_([quiz.id for quiz in listed])
    each = select(line_items.c.quiz_id, _STATUS).select_from(_BOUND).where(ours).subquery()
    counts: dict[int, Counter[Status]] = defaultdict(Counter)
    with school.database.read() as connection:
        linked = set(connection.scalars(select(line_items.c.quiz_id).where(ours)))
        for quiz_id, status, count in connection.execute(
            select(each, func.count()).group_by(*each.c)
        ):
            counts[quiz_id][status] = count
    return [Tally(quiz, quiz.id in linked, counts[quiz.id]) for quiz in listed]


def of_quiz(school: School, actor: Actor, quiz_id: int) -> list[Delivery]:
    quizzes.get(school, actor, quiz_id)
    sent = (deliveries.c[name] for name in ("reason", "score", "max_score", "sent_at"))
    listed = (
        select(students.c.external_id, students.c.name, _STATUS, *sent)
        .select_from(_BOUND.join(students, students.c.id == scores.c.student_id))
        .where(line_items.c.quiz_id == quiz_id)
        .order_by(students.c.id, line_items.c.id)
    )
    with school.database.read() as connection:
        return [Delivery(*row) for row in connection.execute(listed)]


def resend(school: School, actor: Actor, quiz_id: int, which: Resending) -> int:
    """Queue scores again, and say how many. One that is held back stays held back."""
    quiz = quizzes.get(school, actor, quiz_id, Need.MARK)
    its_items = select(line_items.c.id).filter_by(quiz_id=quiz_id)
    states = ["refused"] if which.only_refused else ["refused", "pending", "sending", "delivered"]
    again = (
        update(deliveries)
        .where(deliveries.c.line_item_id.in_(its_items), deliveries.c.state.in_(states))
        .values(state="pending", reason=None, accepted=False, failures=0, due_at=school.now())
    )
    with school.database.write() as connection:
        if connection.scalar(its_items) is None:
            raise Refused(
                "No link in an LMS has opened this quiz, so its scores have nowhere to go."
            )
        audit.record(school, actor, Subject(quiz.course_id, quiz_id), "Resent scores to the LMS.")
        return connection.execute(again).rowcount
