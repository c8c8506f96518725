"""Starting an attempt: check the rules, draw the items, freeze them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from sqlalchemy import Connection, insert

from grader.classroom import attempts, finishing, items, quizzes, scores, stock, students, windows
from grader.classroom.access import SERVER, Actor, Need, require
from grader.classroom.attempts import Attempt, Scheme, encode
from grader.classroom.errors import NotFound, Refused
from grader.classroom.items import Drawn
from grader.classroom.plans import Entry, Plan
from grader.classroom.progress import ItemProgress, Rules, Slot, totals
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.classroom.throttle import Throttle
from grader.classroom.windows import Window
from grader.storage.database import upsert
from grader.storage.tables import quizzes as tables
from problems.item import Params

ROOM_CODE_GUESSES = Throttle("room-code", failures=20, window=timedelta(minutes=5))
LONGEST_QUEUE_S = 1  # so that one slow quiz holds up no other

_drawing = threading.Lock()


def start(
    school: School, actor: Actor, quiz_id: int, student_id: int, room_code: str = ""
) -> tuple[Attempt, bool]:
    """The student's open attempt, and whether it is new."""
    with school.database.read() as connection:
        quiz = quizzes.load(connection, quiz_id)
        _authorise(connection, actor, quiz, student_id)
        window = windows.load(connection, quiz, student_id)
        latest = attempts.load_latest(connection, quiz_id, student_id)
    if latest and latest.is_overdue(school.now()):
        latest = finishing.close_if_overdue(school, latest.id)
    if latest and latest.finished_at is None:
        return latest, False
    used = latest.number if latest else 0
    if reason := refusal(window, used, school.now()):
        raise Refused(reason)
    if actor.is_student:
        _check_room_code(school, quiz, student_id, room_code)

    drawn = None if latest else stock.find(school, quiz, student_id)
    if drawn is None:
        with turn_to_draw():
            drawn = draw_for(school, quiz, latest)
    with school.database.write() as connection:
        current = quizzes.load(connection, quiz_id, lock="share")
        if windows.load(connection, current, student_id) == window and (
            attempt := freeze(connection, window, student_id, used + 1, drawn, school.now())
        ):
            return attempt, True
    # While these items were drawn, another tab started or the teacher changed the quiz or its time.
    return start(school, actor, quiz_id, student_id, room_code)


def draw_for(school: School, quiz: Quiz, latest: Attempt | None) -> Drawn:
    """One student's items, with other numbers than their latest attempt had."""
    before = _earlier_params(school, latest)
    return [
        (entry, items.draw_entry(school, quiz.course_id, quiz.plan, entry, before.get(entry.id)))
        for entry in items.choose_entries(quiz.plan)
    ]


def refusal(window: Window, attempts_used: int, now: datetime) -> str | None:
    """Why a new attempt cannot start now, if it cannot."""
    plan = window.quiz.plan
    if plan.mastery_streak:
        return (
            "This is mastery homework, which has no attempts. A student does it from their list "
            "of quizzes, once their personal link or an LMS has signed them in."
        )
    if window.extension.excused:
        return "This student is excused from this quiz."
    if reason := date_refusal(window, now, "quiz"):
        return reason
    if attempts_used >= window.attempts:
        return "There are no attempts left on this quiz."
    return None


def date_refusal(window: Window, now: datetime, noun: str) -> str | None:
    opens_at = window.quiz.plan.opens_at
    if opens_at and now < opens_at:
        return f"This {noun} has not opened yet."
    if window.closes_at and now > window.closes_at:
        return f"This {noun} has closed."
    return None


def rules_of(window: Window) -> Rules:
    plan = window.quiz.plan
    return Rules(
        feedback=plan.feedback,
        tries=plan.tries,
        follow_through=plan.follow_through,
        try_cost=plan.try_cost,
        hint_cost=plan.hint_cost,
        late_penalty=plan.late_penalty,
        due_at=window.due_at,
    )


def slot_of(plan: Plan, entry: Entry, parts: int) -> Slot:
    return Slot(entry.id, entry.points, parts, plan.tolerance_of(entry), entry.dropped)


@contextmanager
def turn_to_draw() -> Iterator[None]:
    """Starts queue among themselves, which leaves the interpreter to those already answering."""
    has_turn = _drawing.acquire(timeout=LONGEST_QUEUE_S)
    try:
        yield
    finally:
        if has_turn:
            _drawing.release()


def _authorise(connection: Connection, actor: Actor, quiz: Quiz, student_id: int) -> None:
    if not actor.is_student:
        require(connection, actor, quiz.course_id, Need.EDIT, "quiz")
    elif (actor.student_id, actor.course_id, actor.attempt_ids) != (
        student_id,
        quiz.course_id,
        None,
    ):
        raise NotFound("quiz")
    student = students.load(connection, student_id)
    if student.course_id != quiz.course_id:
        raise NotFound("student")
    if student.withdrawn:
        raise Refused("This student has been withdrawn from the course.")


def _check_room_code(school: School, quiz: Quiz, student_id: int, typed: str) -> None:
    if quiz.plan.room_code is None:
        return
    ROOM_CODE_GUESSES.check(school, str(student_id))
    if typed.casefold().split() != quiz.plan.room_code.casefold().split():
        ROOM_CODE_GUESSES.count_failure(school, str(student_id))
        raise Refused("That is not the room code. Your teacher gives it out in the room.")


def _earlier_params(school: School, latest: Attempt | None) -> dict[str, Params]:
    if latest is None:
        return {}
    with school.database.read() as connection:
        earlier = attempts.load_items(connection, latest)
    return {
        slot.entry: item.params for slot, item in zip(latest.scheme.slots, earlier, strict=True)
    }


def freeze(
    connection: Connection,
    window: Window,
    student_id: int,
    number: int,
    drawn: Drawn,
    now: datetime,
) -> Attempt | None:
    """None if the student already has an attempt of this number."""
    quiz, plan = window.quiz, window.quiz.plan
    scheme = Scheme(
        rules=rules_of(window),
        slots=tuple(slot_of(plan, entry, len(item.parts)) for entry, item in drawn),
        hints=plan.hints,
        time_limit_s=plan.time_limit_s,
    )
    progress = [ItemProgress() for _ in drawn]
    score, max_score = totals(scheme.slots, progress)
    row = {
        "quiz_id": quiz.id,
        "student_id": student_id,
        "number": number,
        "started_at": now,
        "score": score,
        "max_score": max_score,
        "scheme": encode(scheme),
        "progress": encode(progress),
        **window.deadlines(now, plan.time_limit_s),
    }
    added = upsert(connection.dialect.name, tables.attempts).on_conflict_do_nothing()
    attempt_id = connection.scalar(added.returning(tables.attempts.c.id), row)
    if attempt_id is None:
        return None
    frozen = [
        {"attempt_id": attempt_id, "position": position, "item": encode(item)}
        for position, (_, item) in enumerate(drawn, start=1)
    ]
    connection.execute(insert(tables.attempt_items), frozen)
    stock.use_up(connection, quiz.id, student_id)
    scores.begin(connection, quiz, student_id, now)
    if number > 1:
        scores.combine_attempts(connection, quiz, student_id, now)
    return attempts.load(connection, SERVER, attempt_id, Need.VIEW)
