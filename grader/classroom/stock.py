"""First attempts' items, drawn ahead so that a class can start together. `stocking` draws them."""

from datetime import datetime, timedelta
from hashlib import sha256

from msgspec import json
from sqlalchemy import Connection, bindparam, delete, select, update

from grader.classroom.attempts import encode
from grader.classroom.items import Drawn
from grader.classroom.plans import Plan
from grader.classroom.questions import library
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.storage.database import upsert
from grader.storage.tables.columns import as_document
from grader.storage.tables.stock import stock, stock_orders
from problems.item import Item

BEFORE_OPENING = timedelta(hours=1)
KEPT_IF_NEVER_CLOSED = timedelta(days=14)
DISCARDED_AT_A_TIME = 20
# What teachers change at the last minute, and no draw depends on.
NOT_IN_RECIPE = {"title", "room_code", "opens_at", "due_at", "closes_at", "time_limit_s"}

# Families' code changes only with a restart, so nothing drawn before one is used.
USABLE = (
    stock.c.quiz_id == bindparam("quiz"),
    stock.c.recipe == bindparam("wanted"),
    stock.c.drawn_at >= bindparam("since"),
)
_THEIRS = stock.c.student_id == bindparam("student")
_FIND = select(as_document(stock.c["items"])).where(*USABLE, _THEIRS)
_USE_UP = delete(stock).where(stock.c.quiz_id == bindparam("quiz"), _THEIRS)
_decode = json.Decoder(list[tuple[str, Item]]).decode


def order(connection: Connection, quiz_id: int, plan: Plan, now: datetime) -> None:
    """Call it wherever a plan is stored."""
    if not _is_started_together(plan):
        ended = {"due_at": now, "ends_at": now}
        connection.execute(update(stock_orders).filter_by(quiz_id=quiz_id), ended)
        return
    opens_at = max(plan.opens_at or now, now)
    times = {
        "due_at": opens_at - BEFORE_OPENING,
        "ends_at": plan.closes_at or opens_at + KEPT_IF_NEVER_CLOSED,
    }
    placed = upsert(connection.dialect.name, stock_orders).values(quiz_id=quiz_id, **times)
    connection.execute(placed.on_conflict_do_update(index_elements=["quiz_id"], set_=times))


def recipe(school: School, quiz: Quiz) -> str:
    """A digest of all that teachers can change about the quiz's draws."""
    questions = [saved.stored for saved in library.used_in(school, quiz.course_id, quiz.plan)]
    plan = quiz.plan.model_dump_json(exclude=NOT_IN_RECIPE)
    return sha256(json.encode([plan, questions])).hexdigest()


def usable(school: School, quiz_id: int, wanted: str) -> dict[str, object]:
    """The values for `USABLE`, given the `recipe` that is wanted."""
    return {"quiz": quiz_id, "wanted": wanted, "since": school.opened_at}


def packed(drawn: Drawn) -> str:
    return encode([(entry.id, item) for entry, item in drawn])


def find(school: School, quiz: Quiz, student_id: int) -> Drawn | None:
    if not _is_started_together(quiz.plan):
        return None
    theirs = {**usable(school, quiz.id, recipe(school, quiz)), "student": student_id}
    with school.database.read() as connection:
        stored = connection.scalar(_FIND, theirs)
    if stored is None:
        return None
    entries = {entry.id: entry for entry in quiz.plan.items}
    return [(entries[entry_id], item) for entry_id, item in _decode(stored)]


def use_up(connection: Connection, quiz_id: int, student_id: int) -> None:
    connection.execute(_USE_UP, {"quiz": quiz_id, "student": student_id})


def discard(school: School, quiz_id: int) -> None:
    """A few at a time, since other quizzes' answers wait for SQLite's lock."""
    some = select(stock.c.student_id).filter_by(quiz_id=quiz_id).limit(DISCARDED_AT_A_TIME)
    unused = delete(stock).filter_by(quiz_id=quiz_id).where(stock.c.student_id.in_(some))
    while True:
        with school.database.write() as connection:
            if not connection.execute(unused).rowcount:
                return


def _is_started_together(plan: Plan) -> bool:
    signs = plan.opens_at, plan.time_limit_s, plan.room_code, plan.feedback == "after-close"
    return any(signs) and not plan.mastery_streak
