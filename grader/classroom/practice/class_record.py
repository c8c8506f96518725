"""What a class has practised, for its teacher."""

from collections import defaultdict

from sqlalchemy import select

from grader.classroom import students
from grader.classroom.access import Actor
from grader.classroom.practice import record, skills
from grader.classroom.practice.record import Record
from grader.classroom.school import School
from grader.classroom.students import Student
from grader.storage.tables import people
from grader.storage.tables import practice as tables


def practised(school: School, actor: Actor, course_id: int) -> list[tuple[Student, int]]:
    """Everyone who is not withdrawn, with how many items they have practised."""
    enrolled = students.in_course(school, actor, course_id)
    theirs = select(tables.skills).join(people.students).filter_by(course_id=course_id)
    counts: defaultdict[int, int] = defaultdict(int)
    with school.database.read() as connection:
        for row in connection.execute(theirs):
            counts[row.student_id] += skills.decode(row.progress).practised
    return [(student, counts[student.id]) for student in enrolled if not student.withdrawn]


def of_student(school: School, actor: Actor, student_id: int) -> Record:
    """The same record that the student sees."""
    students.get(school, actor, student_id)
    with school.database.read() as connection:
        return record.load(connection, student_id, school.now())
