"""A student's requests with a million submissions stored, beside the same on an empty database.

The two servers run together and take turns. The full one holds a course of 3,000 students who have
sat 20 quizzes; the students who are timed join that course.
"""

import statistics
import sys
from random import Random

from sqlalchemy import func, insert, select

from benchmarks.support.crowd import Crowd
from benchmarks.support.site import any_items, new_room
from benchmarks.support.sitting import Sitting
from grader.storage.tables.quizzes import submissions

STUDENTS = 3000
SUBMISSIONS = 1_000_000
ROUNDS = 5


def fill(room):
    """Students repeat their answers, which changes no score, until there are enough."""
    Crowd(room).grow_to(STUDENTS)
    columns = [column for column in submissions.c if column.name != "id"]
    with room.school.database.write() as connection:
        while missing := SUBMISSIONS - connection.scalar(select(func.count(submissions.c.id))):
            again = select(*columns).limit(missing)
            connection.execute(insert(submissions).from_select(columns, again))


def main():
    for backend in sys.argv[1:] or ["sqlite"]:
        with new_room(backend) as empty, new_room(backend) as full:
            fill(full[0])
            items = any_items(Random())
            with empty[1], full[1]:
                sittings = [Sitting(room, server, items) for room, server in (empty, full)]
                rounds = [[each.round() for each in sittings] for _ in range(ROUNDS + 1)][1:]
        print(f"{f'Server CPU per request, on {backend}':40}    empty  a million")
        for label in rounds[0][0]:
            small, large = (statistics.median(r[side][label] for r in rounds) for side in (0, 1))
            print(f"  {label:38}{small * 1e3:6.2f} ms {large * 1e3:7.2f} ms {large / small:5.2f}×")


if __name__ == "__main__":
    main()
