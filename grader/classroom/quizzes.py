"""Finding quizzes. `setting` makes and changes them."""

from datetime import datetime
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, bindparam, select

from grader.classroom.access import Actor, Need, require, require_course
from grader.classroom.errors import NotFound
from grader.classroom.plans import Plan
from grader.classroom.school import School
from grader.storage.tables.quizzes import quizzes

Release = Literal["auto", "held", "released"]


@lru_cache(maxsize=256)  # more than a course has, since its pages go through them all many times
def _decoded(plan: str) -> Plan:
    return Plan.model_validate_json(plan)


class Quiz(Struct, frozen=True):
    id: int
    course_id: int
    stored_plan: str
    release: Release
    extra_time_s: int
    last_end_at: datetime | None

    @property
    def plan(self) -> Plan:
        return _decoded(self.stored_plan)

    def is_released(self, now: datetime) -> bool:
        """Whether what was kept back for the close can now be shown."""
        if self.release == "auto":
            return self.last_end_at is not None and now > self.last_end_at
        return self.release == "released"


QUIZZES = select(quizzes)
_BY_ID = QUIZZES.where(quizzes.c.id == bindparam("id"))
_LOCKED = {
    None: _BY_ID,
    "share": _BY_ID.with_for_update(read=True),
    "update": _BY_ID.with_for_update(key_share=True),
}


def load(
    connection: Connection, quiz_id: int, lock: Literal["share", "update"] | None = None
) -> Quiz:
    if row := connection.execute(_LOCKED[lock], {"id": quiz_id}).first():
        return Quiz(*row)
    raise NotFound("quiz")


def load_all(connection: Connection, course_id: int) -> list[Quiz]:
    listed = QUIZZES.where(quizzes.c.course_id == course_id).order_by(quizzes.c.id)
    return [Quiz(*row) for row in connection.execute(listed)]


def load_to_edit(connection: Connection, actor: Actor, quiz_id: int) -> Quiz:
    quiz = load(connection, quiz_id, lock="update")
    require(connection, actor, quiz.course_id, Need.EDIT, "quiz")
    return quiz


def get(school: School, actor: Actor, quiz_id: int, need: Need = Need.VIEW) -> Quiz:
    with school.database.read() as connection:
        quiz = load(connection, quiz_id)
        require(connection, actor, quiz.course_id, need, "quiz")
    return quiz


def in_course(school: School, actor: Actor, course_id: int) -> list[Quiz]:
    with school.database.read() as connection:
        require_course(connection, actor, course_id, Need.VIEW)
        return load_all(connection, course_id)
