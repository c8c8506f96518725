"""Finding a course's questions. `editing` makes and changes them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, select

from grader.classroom.access import Actor, Need, require_course
from grader.classroom.errors import NotFound, Refused
from grader.classroom.plans import Plan
from grader.classroom.questions import compiling
from grader.classroom.questions.definition import OwnQuestion
from grader.classroom.school import School
from grader.storage.tables.people import students
from grader.storage.tables.questions import questions
from problems.family import Family


@dataclass(frozen=True)
class Saved:
    id: int
    course_id: int
    stored: str
    in_practice: bool

    @property
    def question(self) -> OwnQuestion:
        return OwnQuestion.model_validate_json(self.stored)

    @property
    def family(self) -> Family:
        return compiling.compiled(compiling.family_id(self.id), self.stored)


_IN_COURSE = select(questions).filter_by(course_id=bindparam("course")).order_by(questions.c.id)
_SOME = _IN_COURSE.where(questions.c.id.in_(bindparam("ids", expanding=True)))
_TO_PRACTISE = (
    select(questions)
    .join(students, students.c.course_id == questions.c.course_id)
    .where(students.c.id == bindparam("student"), questions.c.in_practice)
    .order_by(questions.c.id)
)


def load_all(connection: Connection, course_id: int) -> list[Saved]:
    return [Saved(*row) for row in connection.execute(_IN_COURSE, {"course": course_id})]


def load(connection: Connection, course_id: int, question_id: int, *, lock: bool = False) -> Saved:
    query = _SOME.with_for_update() if lock else _SOME
    if row := connection.execute(query, {"course": course_id, "ids": [question_id]}).first():
        return Saved(*row)
    raise NotFound("question")


def in_course(school: School, actor: Actor, course_id: int) -> list[Saved]:
    """Oldest first."""
    with school.database.read() as connection:
        require_course(connection, actor, course_id, Need.VIEW)
        return load_all(connection, course_id)


def get(
    school: School, actor: Actor, course_id: int, question_id: int, need: Need = Need.VIEW
) -> Saved:
    with school.database.read() as connection:
        require_course(connection, actor, course_id, need)
        return load(connection, course_id, question_id)


def by_family(saved: Iterable[Saved]) -> dict[str, Family]:
    return {family.id: family for family in (each.family for each in saved)}


def to_practise(connection: Connection, student_id: int) -> dict[str, Family]:
    return by_family(
        Saved(*row) for row in connection.execute(_TO_PRACTISE, {"student": student_id})
    )


def used_in(school: School, course_id: int, plan: Plan) -> list[Saved]:
    """Inside a transaction, they stay as they are until it ends."""
    ids = [found for entry in plan.items if (found := compiling.question_id(entry.family))]
    if not ids:
        return []
    with school.database.read() as connection:
        held = _SOME.with_for_update(read=True)
        return [Saved(*row) for row in connection.execute(held, {"course": course_id, "ids": ids})]


def require_unchanged(school: School, course_id: int, plan: Plan, tried: Collection[Saved]) -> None:
    """Call it in the transaction that stores a plan, which was tried out before it began."""
    if set(used_in(school, course_id, plan)) != set(tried):
        raise Refused("One of this quiz's questions was changed just now. Save it again.")
