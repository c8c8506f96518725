"""The log of what was done to a course, in words, for settling disputes."""

from dataclasses import dataclass

from sqlalchemy import insert

from grader.classroom.access import Actor
from grader.classroom.school import School
from grader.storage.tables.quizzes import events


@dataclass(frozen=True)
class Subject:
    """What an event is about. It is erased with any of them."""

    course_id: int
    quiz_id: int | None = None
    student_id: int | None = None
    attempt_id: int | None = None
    position: int | None = None  # of an item in that attempt


def record(
    school: School, actor: Actor, subject: Subject, summary: str, *, routine: bool = False
) -> None:
    """Call it inside the transaction that makes the change."""
    now = school.now()
    event = {**vars(subject), "author": actor.name, "summary": summary, "created_at": now}
    with school.database.write() as connection:
        connection.execute(insert(events), event | {"routine": routine})
