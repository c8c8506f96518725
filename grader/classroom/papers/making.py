"""Drawing a set of papers. No attempt is started, and none shares its draw."""

from pydantic import Field
from sqlalchemy import Connection, delete, insert

from grader.classroom import attempts, audit, quizzes, starting, students, windows
from grader.classroom.access import Actor, Need
from grader.classroom.attempts import encode
from grader.classroom.audit import Subject
from grader.classroom.errors import Invalid, Refused
from grader.classroom.fields import Input, Line
from grader.classroom.papers import stored
from grader.classroom.papers.stored import PaperSet
from grader.classroom.people import directory
from grader.classroom.people.directory import Search
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.classroom.students import Student
from grader.classroom.wording import plural
from grader.storage.tables.papers import paper_items, paper_sets, papers

MAX_ITEMS_IN_A_SET = 5000

Rows = list[dict[str, object]]


class Recipients(Input):
    section: Line | None = None
    student: Line | None = Field(None, description="An `external_id`, for one student alone.")
    again: bool = Field(False, description="Include students who already have a paper.")


def most_papers(quiz: Quiz) -> int:
    return MAX_ITEMS_IN_A_SET // quiz.plan.items_per_student


def waiting(school: School, actor: Actor, quiz: Quiz, wanted: Recipients) -> list[Student]:
    """Who is to get a paper, by section and then by name: nobody withdrawn or excused."""
    found = directory.search(school, actor, quiz.course_id, Search(section=wanted.section or ""))
    with school.database.read() as connection:
        granted = windows.load_extensions(connection, quiz.id)
        skipped = set() if wanted.again else stored.holders(connection, quiz.id)
    skipped |= {student_id for student_id, extension in granted.items() if extension.excused}
    chosen = (s for s in found.found if wanted.student in (None, s.external_id))
    return sorted((s for s in chosen if s.id not in skipped), key=lambda s: s.section or "")


def make(school: School, actor: Actor, quiz_id: int, wanted: Recipients) -> PaperSet:
    """If more students wait than a set can hold, the rest wait for the next."""
    quiz = quizzes.get(school, actor, quiz_id, Need.EDIT)
    if wanted.student:
        students.by_external_id(school, actor, quiz.course_id, wanted.student)
    chosen, most = waiting(school, actor, quiz, wanted), most_papers(quiz)
    if wanted.again and len(chosen) > most:
        raise Invalid(f"A set of this quiz holds {plural(most, 'paper')}. Choose one section.")
    drawn = {student.id: _draw(school, quiz, student) for student in chosen[:most]}

    with school.database.write() as connection:
        if quizzes.load_to_edit(connection, actor, quiz_id).stored_plan != quiz.stored_plan:
            raise Refused("The quiz was changed while its papers were drawn. Try again.")
        # A second click, or a change of roster, may have come while these were drawn.
        chosen = [each for each in waiting(school, actor, quiz, wanted) if each.id in drawn]
        if not chosen:
            raise Refused(_nobody(wanted))
        row = {"title": quiz.plan.title, "section": wanted.section, "made_at": school.now()}
        added = insert(paper_sets).values(quiz_id=quiz_id, **row).returning(paper_sets.c.id)
        set_id = connection.execute(added).scalar_one()
        for student in chosen:
            _store(connection, set_id, student, drawn[student.id])
        summary = f"Made set {set_id}, of {plural(len(chosen), 'paper')}."
        audit.record(school, actor, Subject(quiz.course_id, quiz_id), summary)
        return stored.one_set(school, actor, quiz_id, set_id)[0]


def discard(school: School, actor: Actor, quiz_id: int, set_id: int) -> None:
    with school.database.write() as connection:
        quiz = quizzes.load_to_edit(connection, actor, quiz_id)
        if stored.one_set(school, actor, quiz_id, set_id)[0].marked:
            raise Refused("Some of these papers are marked, so the set cannot be deleted.")
        connection.execute(delete(paper_sets).filter_by(id=set_id))
        summary = f"Deleted set {set_id} of papers."
        audit.record(school, actor, Subject(quiz.course_id, quiz_id), summary)


def _draw(school: School, quiz: Quiz, student: Student) -> Rows:
    with school.database.read() as connection:
        latest = attempts.load_latest(connection, quiz.id, student.id)
    return [
        {"position": position, "entry": entry.id, "points": entry.points, "item": encode(item)}
        for position, (entry, item) in enumerate(starting.draw_for(school, quiz, latest), start=1)
    ]


def _store(connection: Connection, set_id: int, student: Student, rows: Rows) -> None:
    paper = {
        "set_id": set_id,
        "student_id": student.id,
        "external_id": student.external_id,
        "name": student.name,
        "section": student.section,
    }
    paper_id = connection.execute(insert(papers).returning(papers.c.id), paper).scalar_one()
    connection.execute(insert(paper_items), [row | {"paper_id": paper_id} for row in rows])


def _nobody(wanted: Recipients) -> str:
    place = f"section “{wanted.section}”" if wanted.section else "the course"
    if wanted.student:
        return f"This student already has a paper, is excused or withdrawn, or is not in {place}."
    if wanted.again:
        return f"There is nobody in {place} to make a paper for."
    return f"Nobody in {place} is waiting for a paper."
