"""Written answers, in the order in which a teacher marks them."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import Raw, json
from sqlalchemy import func, select

from grader.classroom import attempts, finishing, quizzes
from grader.classroom.access import Actor
from grader.classroom.plans import WRITTEN, WRITTEN_PART
from grader.classroom.progress import ItemProgress, PartProgress, Slot
from grader.classroom.school import School
from grader.storage.tables import quizzes as tables
from grader.storage.tables.columns import as_document
from grader.storage.tables.people import students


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


_ATTEMPTS = select(
    tables.attempts.c.id,
    tables.attempts.c.finished_at,
    tables.attempts.c.scheme,
    as_document(tables.attempts.c.progress),
    students.c.external_id,
    students.c.name,
).join_from(tables.attempts, students)
_split = json.Decoder(list[Raw]).decode
_decode = json.Decoder(ItemProgress).decode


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
    listed = _ATTEMPTS.where(*ended).order_by(tables.attempts.c.id)
    answers = []
    with school.database.read() as connection:
        marks = connection.execute(last_marked.where(*ended).group_by(*place))
        marked_at = {(attempt_id, position): at for attempt_id, position, at in marks}
        for attempt_id, finished_at, scheme, progress, student, name in connection.execute(listed):
            for position, slot, state in _answered(written, scheme, progress):
                marked = marked_at.get((attempt_id, position))
                answers.append(
                    WrittenAnswer(
                        attempt=attempt_id,
                        student=student,
                        name=name,
                        item=slot.entry,
                        position=position,
                        part=WRITTEN_PART,
                        typed=state.typed or "",
                        max_points=slot.points,
                        points=None if state.override is None else state.override * slot.points,
                        comment=state.reason,
                        is_waiting=state.override is None or not marked or marked < finished_at,
                    )
                )
    return answers


def _answered(
    entries: set[str], scheme: str, progress: bytes
) -> Iterator[tuple[int, Slot, PartProgress]]:
    """Every mark given reads the whole class, so the other items' progress is left undecoded."""
    pairs = zip(attempts.decode_scheme(scheme).slots, _split(progress), strict=True)
    for position, (slot, stored) in enumerate(pairs, start=1):
        if slot.entry in entries and not slot.dropped:
            state = _decode(stored).of(WRITTEN_PART)
            if state.typed is not None:
                yield position, slot, state
