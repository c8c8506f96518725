"""Written answers, in the order in which a teacher marks them."""

from dataclasses import dataclass

from sqlalchemy import func, select

from grader.classroom import attempts, finishing, quizzes
from grader.classroom.access import Actor
from grader.classroom.plans import WRITTEN, WRITTEN_PART
from grader.classroom.school import School
from grader.storage.tables import quizzes as tables


@dataclass(frozen=True)
class WrittenAnswer:
    attempt: int
    student: str  # the external id
    name: str
    item: str  # the id of the quiz's item
    position: int
    part: str
    typed: str
    max_points: float
    points: float | None  # None until it is marked
    comment: str
    is_waiting: bool  # not marked, or marked before the student had finished with it


def in_quiz(school: School, actor: Actor, quiz_id: int) -> list[WrittenAnswer]:
    """Those of finished attempts, oldest attempt first. Blank ones need no marking."""
    quiz = quizzes.get(school, actor, quiz_id)
    written = {entry.id for entry in quiz.plan.items if entry.family == WRITTEN}
    if not written:
        return []
    finishing.close_overdue(school, quiz.course_id)
    ended = (tables.attempts.c.quiz_id == quiz_id, tables.attempts.c.finished_at.is_not(None))
    place = (tables.overrides.c.attempt_id, tables.overrides.c.position)
    last_marked = select(*place, func.max(tables.overrides.c.created_at)).join(tables.attempts)
    answers = []
    with school.database.read() as connection:
        marks = connection.execute(last_marked.where(*ended).group_by(*place))
        marked_at = {(attempt_id, position): at for attempt_id, position, at in marks}
        listed = attempts.WITH_STUDENTS.where(*ended).order_by(tables.attempts.c.id)
        for row in connection.execute(listed):
            attempt = attempts.from_row(row)
            for position, slot in enumerate(attempt.scheme.slots, start=1):
                state = attempt.progress[position - 1].of(WRITTEN_PART)
                if slot.entry not in written or slot.dropped or state.typed is None:
                    continue
                marked = marked_at.get((attempt.id, position))
                is_stale = marked is None or marked < attempt.finished_at
                answers.append(
                    WrittenAnswer(
                        attempt=attempt.id,
                        student=row.external_id,
                        name=row.name,
                        item=slot.entry,
                        position=position,
                        part=WRITTEN_PART,
                        typed=state.typed,
                        max_points=slot.points,
                        points=None if state.override is None else state.override * slot.points,
                        comment=state.reason,
                        is_waiting=state.override is None or is_stale,
                    )
                )
    return answers
