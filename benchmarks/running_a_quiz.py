"""A quiz's pages, its regrade and its extra time, for 300 students and for ten times as many.

Each figure is CPU time. Beside it stands the longest that one transaction held the write lock,
which is all that a student's submit could have to wait.
"""

import time
from contextlib import contextmanager
from datetime import timedelta
from random import Random

from sqlalchemy import event, insert, select

from benchmarks.support.site import any_items, new_room, some_answer
from config import Settings
from grader.app import create_app
from grader.classroom import answering, drafts, extending, finishing, teachers
from grader.classroom.access import SERVER
from grader.classroom.disputes import forecast, regrading
from grader.storage.tables import quizzes as tables

SIZES = (300, 3000)
DIFFERENT_ATTEMPTS = 30  # the rest are copies, which cost the same to read and mark
ESSAY = {"id": "essay", "family": "written", "prompt": "Why?"}
PAGES = ("", "?status=finished&page=3", "/queue", "/written/essay", "/regrade", "/log", "/edit")


def sit(room, quiz, random):
    attempt = room.start(quiz, room.student())
    for position, item in enumerate(room.items(attempt), start=1):
        for record in (answering.submit, drafts.save, answering.submit):
            typed = {part.id: some_answer(random, part) or "Because." for part in item.parts}
            record(room.school, SERVER, attempt.id, position, drafts.Answers(answers=typed))
    return finishing.finish(room.school, SERVER, attempt.id)


def copy(connection, attempt, student_id):
    def rows(table, **which):
        found = connection.execute(select(table).filter_by(**which)).mappings()
        return [{name: value for name, value in row.items() if name != "id"} for row in found]

    theirs = {"student_id": student_id}
    [row] = rows(tables.attempts, id=attempt.id)
    [copy_id] = connection.execute(insert(tables.attempts), row | theirs).inserted_primary_key
    [score] = rows(tables.scores, student_id=attempt.student_id)
    connection.execute(insert(tables.scores), score | theirs)
    for table in (tables.attempt_items, tables.submissions, tables.drafts):
        copies = [row | {"attempt_id": copy_id} for row in rows(table, attempt_id=attempt.id)]
        connection.execute(insert(table), copies)


def sat_exam(room, size):
    random, later = Random(1), room.school.now() + timedelta(hours=1)
    rules = {"feedback": "after-close", "due_at": later, "closes_at": later}
    quiz = room.quiz([*any_items(random, 9), ESSAY], **rules)
    sat = [sit(room, quiz, random) for _ in range(DIFFERENT_ATTEMPTS)]
    with room.school.database.write() as connection:
        for _ in range(size - len(sat)):
            copy(connection, random.choice(sat), room.student().student_id)
    return quiz


def teachers_client(room):
    client = create_app(Settings(), room.school).test_client()
    teacher_id = room.teacher.teacher_id
    with client.session_transaction() as session:
        nonce = teachers.identify(room.school, teacher_id)[1]
        session.update(role="teacher", id=teacher_id, nonce=nonce)
    return client


@contextmanager
def timed(room, label, figures):
    holds = []

    def began(connection, _cursor, statement, *_):
        if statement == "BEGIN IMMEDIATE":
            holds.append(-time.process_time())

    def committed(_connection):
        holds[-1] += time.process_time()

    listeners = {"before_cursor_execute": began, "commit": committed}
    for name, listener in listeners.items():
        event.listen(room.school.database.engine, name, listener)
    start = time.process_time()
    yield
    figures.setdefault(label, []).append((time.process_time() - start, max(holds, default=0)))
    for name, listener in listeners.items():
        event.remove(room.school.database.engine, name, listener)


def measure(room, size, figures):
    quiz, client = sat_exam(room, size), teachers_client(room)
    asked = {f"/quizzes/ID{page}": (f"/quizzes/{quiz.id}{page}", {}) for page in PAGES}
    asked["the live view's refresh"] = (f"/quizzes/{quiz.id}", {"X-Requested-With": "fetch"})
    asked["an attempt's record"] = ("/attempts/1/record", {})
    for label, (path, headers) in asked.items():
        assert client.get(path, headers=headers).status_code == 200
        with timed(room, label, figures):
            client.get(path, headers=headers)
    theirs = (room.school, room.teacher, quiz.id)
    looser = regrading.Amendment(tolerance={"mode": "relative", "amount": "1%"})
    with timed(room, "a regrade's preview", figures):
        forecast.preview(*theirs, looser)
    with timed(room, "a regrade", figures):
        regrading.regrade(*theirs, looser)
    with timed(room, "extra time for all", figures):
        extending.extend_everyone(*theirs, extending.ExtraTime(extra_time_s=600))


def main():
    figures = {}
    for size in SIZES:
        with new_room() as (room, _):
            measure(room, size, figures)
    print(f"{'ms of CPU, by students':40}{SIZES[0]:>8}{SIZES[1]:>8}{'ratio':>7}{'lock':>7}")
    for label, ((small, _), (large, lock)) in figures.items():
        print(
            f"{label:40}{small * 1e3:8.0f}{large * 1e3:8.0f}{large / small:7.1f}{lock * 1e3:7.0f}"
        )


if __name__ == "__main__":
    main()
