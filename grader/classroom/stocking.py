"""The job that keeps each ordered quiz's `stock` full, and clears it away afterwards."""

from contextlib import suppress
from datetime import timedelta
from random import uniform

from sqlalchemy import delete, exists, select, update

from grader.classroom import quizzes, starting, stock
from grader.classroom.errors import Invalid, NotFound
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.storage.database import upsert
from grader.storage.tables import stock as tables
from grader.storage.tables.people import students
from grader.storage.tables.quizzes import attempts
from grader.storage.tables.stock import stock_orders

RECHECK = timedelta(seconds=30)  # for new students and edited questions; it is a worker's lease too
ITEMS_AT_A_TIME = 200
MOST_ITEMS = 50_000  # of one quiz; more are drawn as its students start


def fill_due(school: School) -> None:
    """A batch at a time, so that quizzes take turns and no transaction is long."""
    earliest = select(stock_orders).order_by(stock_orders.c.due_at).limit(1)
    while True:
        now = school.now()
        with school.database.read() as connection:
            order = connection.execute(earliest.where(stock_orders.c.due_at <= now)).first()
        if order is None:
            return
        move = update(stock_orders).filter_by(quiz_id=order.quiz_id)
        lease = now + RECHECK * uniform(0.5, 1)  # so that a restarted worker gets its turn
        with school.database.write() as connection:
            claimed = connection.execute(move.filter_by(due_at=order.due_at), {"due_at": lease})
        if not claimed.rowcount:
            continue
        # An item that cannot be drawn is reported to whoever starts.
        with suppress(NotFound, Invalid):
            if order.ends_at <= now:
                _clear_away(school, order.quiz_id)
            elif _draw_some(school, order.quiz_id):
                with school.database.write() as connection:
                    connection.execute(move.filter_by(due_at=lease), {"due_at": school.now()})


def _draw_some(school: School, quiz_id: int) -> bool:
    """Returns whether there was anything to do."""
    with school.database.read() as connection:
        quiz = quizzes.load(connection, quiz_id)
    recipe = stock.recipe(school, quiz)
    drawn = {}
    for student_id in _next_students(school, quiz, recipe):
        with starting.turn_to_draw():
            drawn[student_id] = stock.packed(starting.draw_for(school, quiz, None))
    if drawn:
        _store(school, quiz_id, recipe, drawn)
    return bool(drawn)


def _next_students(school: School, quiz: Quiz, recipe: str) -> list[int]:
    each = quiz.plan.items_per_student
    has_started = exists().where(
        attempts.c.quiz_id == quiz.id, attempts.c.student_id == students.c.id
    )
    waiting = (
        select(students.c.id)
        .where(students.c.course_id == quiz.course_id, ~students.c.withdrawn, ~has_started)
        .order_by(students.c.id)
        .limit(MOST_ITEMS // each)
        .subquery()
    )
    is_stocked = exists().where(*stock.USABLE, tables.stock.c.student_id == waiting.c.id)
    lacking = select(waiting.c.id).where(~is_stocked).limit(max(1, ITEMS_AT_A_TIME // each))
    with school.database.read() as connection:
        return list(connection.scalars(lacking, stock.usable(school, quiz.id, recipe)))


def _store(school: School, quiz_id: int, recipe: str, drawn: dict[int, str]) -> None:
    """Only what the quiz still asks, for those who are still there."""
    present = select(students.c.id).where(students.c.id.in_(drawn))
    held = present.with_for_update(read=True, key_share=True, skip_locked=True)
    drawn_at = max(school.now(), school.opened_at)  # in case the clock has been put back
    common = {"quiz_id": quiz_id, "recipe": recipe, "drawn_at": drawn_at}
    with school.database.write() as connection:
        if stock.recipe(school, quizzes.load(connection, quiz_id, lock="share")) != recipe:
            return
        rows = [
            {**common, "student_id": each, "items": drawn[each]}
            for each in connection.scalars(held)
        ]
        added = upsert(connection.dialect.name, tables.stock)
        renewed = {name: added.excluded[name] for name in ("recipe", "drawn_at", "items")}
        if rows:
            connection.execute(
                added.on_conflict_do_update(index_elements=["quiz_id", "student_id"], set_=renewed),
                rows,
            )


def _clear_away(school: School, quiz_id: int) -> None:
    stock.discard(school, quiz_id)
    ended = delete(stock_orders).where(stock_orders.c.ends_at <= school.now())
    with school.database.write() as connection:
        connection.execute(ended.filter_by(quiz_id=quiz_id))
