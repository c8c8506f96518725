"""A student's requests with a million submissions stored, beside the same on an empty database.

The two servers run together and take turns. The full one holds a course of 3,000 students who have
sat 20 quizzes, and the empty one the same quizzes. The students who are timed join those courses.
"""

import sys
from random import Random

from sqlalchemy import func, insert, select

from benchmarks.support.crowd import Crowd
from benchmarks.support.site import any_items, new_room
from benchmarks.support.sitting import Sitting
from benchmarks.support.turns import Turns
from grader.classroom import setting
from grader.classroom.access import SERVER
from grader.storage.tables.quizzes import submissions

STUDENTS = 3000
SUBMISSIONS = 1_000_000
ROUNDS = 3


def fill(room):
    """Students repeat their answers, which changes no score, until there are enough."""
    (crowd := Crowd(room)).grow_to(STUDENTS)
    columns = [column for column in submissions.c if column.name != "id"]
    with room.school.database.write() as connection:
        while missing := SUBMISSIONS - connection.scalar(select(func.count(submissions.c.id))):
            again = select(*columns).limit(missing)
            connection.execute(insert(submissions).from_select(columns, again))
    return crowd.quizzes


def measure(sittings, rounds):
    turns = Turns(*(sitting.server for sitting in sittings))
    for _ in range(rounds):
        for (label, on_empty), (_, on_full) in zip(*(s.steps() for s in sittings), strict=True):
            turns.take(label, on_empty, on_full)
    return turns


def main():
    for backend in sys.argv[1:] or ["sqlite"]:
        with new_room(backend) as empty, new_room(backend) as full:
            for quiz in fill(full[0]):
                setting.create(empty[0].school, SERVER, empty[0].course_id, quiz.plan)
            items = any_items(Random())
            with empty[1], full[1]:
                sittings = [Sitting(room, server, items) for room, server in (empty, full)]
                measure(sittings, 1)  # to warm both up
                turns = measure(sittings, ROUNDS)
        turns.report(f"Server CPU per request, on {backend}", "empty", "a million")


if __name__ == "__main__":
    main()
