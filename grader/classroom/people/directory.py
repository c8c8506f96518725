"""Finding students in a course's list."""

from dataclasses import dataclass

from grader.classroom import attempts, codes, finishing, students
from grader.classroom.access import Actor
from grader.classroom.attempts import Attempt
from grader.classroom.people.spelling import folded
from grader.classroom.school import School
from grader.classroom.students import Student
from grader.storage.tables import quizzes as tables


@dataclass(frozen=True)
class Search:
    text: str = ""
    section: str = ""
    withdrawn: bool = False


@dataclass(frozen=True)
class Listing:
    found: list[Student]  # by name
    sections: list[str]
    enrolled: int
    withdrawn: int


def search(school: School, actor: Actor, course_id: int, wanted: Search) -> Listing:
    """Done here and not in SQL, because SQLite ignores case and accents in ASCII alone."""
    everyone = students.in_course(school, actor, course_id)
    words = folded(wanted.text).split()
    found = [
        student
        for student in everyone
        if student.withdrawn == wanted.withdrawn
        and wanted.section in ("", student.section)
        and _mentions(student, words)
    ]
    withdrawn = sum(student.withdrawn for student in everyone)
    return Listing(
        found=sorted(found, key=lambda student: folded(student.name)),
        sections=sorted({student.section for student in everyone if student.section}),
        enrolled=len(everyone) - withdrawn,
        withdrawn=withdrawn,
    )


def with_codes(
    school: School, actor: Actor, course_id: int, wanted: Search
) -> list[tuple[Student, str]]:
    found = search(school, actor, course_id, wanted).found
    by_student = codes.in_course(school, actor, course_id)
    return [(student, by_student[student.id]) for student in found if student.id in by_student]


def work_of(school: School, actor: Actor, student_id: int) -> list[Attempt]:
    """A student's attempts, the latest first."""
    finishing.close_overdue(school, students.get(school, actor, student_id).course_id)
    theirs = attempts.ATTEMPTS.where(tables.attempts.c.student_id == student_id)
    with school.database.read() as connection:
        rows = connection.execute(theirs.order_by(tables.attempts.c.id.desc()))
        return [attempts.from_row(row) for row in rows]


def _mentions(student: Student, words: list[str]) -> bool:
    if not words:
        return True
    text = folded(f"{student.name} {student.external_id} {student.email or ''}")
    return all(word in text for word in words)
