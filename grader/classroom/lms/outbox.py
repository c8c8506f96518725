"""Scores on their way to an LMS.

A change of score sets `scores.unsent` in its own transaction, and that is all that it pays.
`collect` turns those flags into pending deliveries, which `turns` hands out to be sent.
"""

from datetime import datetime

from sqlalchemy import Connection, bindparam, select, update

from grader.classroom import quizzes
from grader.classroom.lms import reports
from grader.classroom.school import School
from grader.storage.database import upsert
from grader.storage.tables.lms import deliveries, line_items
from grader.storage.tables.quizzes import scores

BATCH = 200


def reconsider(connection: Connection, **whose: int) -> None:
    """Look again at a quiz's or a student's scores, if where or whether they go has changed."""
    connection.execute(update(scores).filter_by(**whose), {"unsent": True})


_UNSENT = (
    select(scores.c.quiz_id, scores.c.student_id)
    .where(scores.c.unsent, scores.c.quiz_id.in_(select(line_items.c.quiz_id)))
    .limit(BATCH)
)
_SEEN = update(scores).filter_by(quiz_id=bindparam("quiz"), student_id=bindparam("student"))
_UNRELEASED = deliveries.c.state == reports.UNRELEASED.state
_HELD_QUIZZES = select(line_items.c.id, line_items.c.quiz_id).where(
    line_items.c.id.in_(select(deliveries.c.line_item_id).where(_UNRELEASED))
)


def collect(school: School) -> None:
    """Queue the scores that have changed, and those that have been released."""
    now = school.now()
    with school.database.read() as connection:
        more = connection.execute(_UNSENT).first() is not None
        held = connection.execute(_HELD_QUIZZES).all()
        freed = [row.id for row in held if quizzes.load(connection, row.quiz_id).is_released(now)]
    while more:
        with school.database.write() as connection:
            more = _queue_batch(connection, now) == BATCH
    for line_item_id in freed:
        released = update(deliveries).where(_UNRELEASED).filter_by(line_item_id=line_item_id)
        with school.database.write() as connection:
            connection.execute(released.values(state="pending", reason=None))


def _queue_batch(connection: Connection, now: datetime) -> int:
    # A row that a submit holds is left for the next round, so this never waits or deadlocks.
    changed = connection.execute(_UNSENT.with_for_update(key_share=True, skip_locked=True)).all()
    if not changed:
        return 0
    seen = [{"quiz": quiz, "student": student, "unsent": False} for quiz, student in changed]
    connection.execute(_SEEN, seen)
    targets = select(line_items).where(line_items.c.quiz_id.in_({row.quiz_id for row in changed}))
    queued = [
        {"line_item_id": item.id, "student_id": student_id, "state": "pending", "due_at": now}
        for item in connection.execute(targets)
        for quiz_id, student_id in changed
        if quiz_id == item.quiz_id
    ]
    again = upsert(connection.dialect.name, deliveries).on_conflict_do_update(
        index_elements=["line_item_id", "student_id"], set_={"state": "pending", "reason": None}
    )
    if queued:
        connection.execute(again, queued)
    return len(changed)
