"""The made-up people of a simulated class."""

from itertools import count, cycle, islice
from random import Random

from grader.classroom import students
from grader.classroom.access import Actor
from grader.classroom.people import enrolling
from grader.classroom.people.matching import Person, RosterRow
from grader.classroom.people.spelling import folded
from grader.classroom.school import School
from grader.classroom.simulation.learners import Learner

# The lists' lengths share no factor, so every pair comes up before any is repeated.
FIRST_NAMES = (
    "Amara", "Bastien", "Chloé", "Dmitri", "Esi", "Farid", "Greta", "Hiro", "Inés", "Jonas",
    "Kavya", "Lucas", "Mei", "Nuno", "Olga", "Pita", "Rania", "Sven", "Zoë",
)  # fmt: skip
LAST_NAMES = (
    "Alder", "Birch", "Cedar", "Elm", "Fern", "Gorse", "Hazel", "Juniper", "Larch", "Maple",
    "Nettle", "Olive", "Poplar", "Rowan", "Sorrel", "Teasel", "Willow",
)  # fmt: skip


def enrol(
    school: School, teacher: Actor, course_id: int, size: int, random: Random
) -> list[Learner]:
    names = islice(zip(count(1), cycle(FIRST_NAMES), cycle(LAST_NAMES)), size)
    rows = [RosterRow(number, _person(number, first, last)) for number, first, last in names]
    enrolling.enrol(school, teacher, course_id, rows)
    return [
        Learner(
            student.id,
            Actor(name=student.name, student_id=student.id, course_id=course_id),
            skill=random.betavariate(2, 1.5),
            random=random,
        )
        for student in students.in_course(school, teacher, course_id)
    ]


def _person(number: int, first: str, last: str) -> Person:
    username = f"{folded(first[0] + last)}{number}"
    return Person(
        external_id=f"{4200 + number:07}",
        name=f"{first} {last}",
        email=f"{username}@example.edu",
        section="Monday" if number % 2 else "Thursday",
        roster_fields={"first_name": first, "last_name": last, "username": username},
    )
