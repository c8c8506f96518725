"""Making, changing and deleting questions. Each is tried out before its transaction begins."""

from collections.abc import Sequence
from time import thread_time

from sqlalchemy import delete, insert, select, update

from grader.classroom import audit, courses, items
from grader.classroom.access import Actor, Need, require_course
from grader.classroom.audit import Subject
from grader.classroom.errors import Invalid, Refused
from grader.classroom.plans import Entry
from grader.classroom.questions import compiling, library, trial, uses
from grader.classroom.questions.definition import Faulty, OwnQuestion
from grader.classroom.questions.library import Saved
from grader.classroom.questions.trial import Trial
from grader.classroom.school import School
from grader.storage.tables import people
from grader.storage.tables.questions import questions

MOST_QUESTIONS = 200  # in a course
IMPORT_SECONDS = 20  # of processor time
ALWAYS_THE_SAME = "A question that is open for practice needs fresh numbers each time."


def preview(
    school: School, actor: Actor, course_id: int, question: OwnQuestion, seed: int
) -> Trial:
    courses.get(school, actor, course_id, Need.EDIT)
    return trial.try_out(question, seed)


def create(school: School, actor: Actor, course_id: int, question: OwnQuestion) -> Saved:
    """If the course has the very same question already, that one is returned."""
    courses.get(school, actor, course_id, Need.EDIT)
    return _add(school, actor, course_id, [trial.require_sound(question).question.stored])[0]


def create_all(
    school: School, actor: Actor, course_id: int, wanted: Sequence[OwnQuestion]
) -> list[Saved]:
    """All of them, or none."""
    courses.get(school, actor, course_id, Need.EDIT)
    deadline, sound = thread_time() + IMPORT_SECONDS, []
    for number, question in enumerate(wanted, start=1):
        if thread_time() > deadline:
            raise Invalid(f"These take too long to check at once. Import {number - 1} at a time.")
        try:
            sound.append(trial.require_sound(question).question.stored)
        except Faulty as fault:
            raise Invalid(f"Question {number}, “{question.title}”: {fault}") from None
    return _add(school, actor, course_id, sound)


def copy(school: School, actor: Actor, originals: Sequence[Saved], course_id: int) -> list[Saved]:
    """The course's own copy of each."""
    return _add(school, actor, course_id, [original.stored for original in originals])


def copy_all(school: School, actor: Actor, course_id: int, to_course_id: int) -> None:
    """The copies are open to practice where the originals are."""
    originals = library.in_course(school, actor, course_id)
    with school.database.write() as connection:
        pairs = zip(originals, copy(school, actor, originals, to_course_id), strict=True)
        opened = questions.c.id.in_([made.id for original, made in pairs if original.in_practice])
        connection.execute(update(questions).where(opened), {"in_practice": True})


def change(
    school: School, actor: Actor, course_id: int, question_id: int, question: OwnQuestion
) -> Saved:
    """Items that are already drawn stay as they are."""
    saved = library.get(school, actor, course_id, question_id, Need.EDIT)
    tried = trial.require_sound(question)
    family = compiling.compiled(saved.family.id, tried.question.stored)
    served = uses.in_course(school, actor, course_id)[family.id]
    uses.require_served(served, family)
    with school.database.write() as connection:
        saved = library.load(connection, course_id, question_id, lock=True)
        if uses.load(connection, course_id)[family.id] != served:
            raise Refused("A quiz that uses this question was changed just now. Save it again.")
        if saved.in_practice and tried.item and tried.item.pinned:
            raise Refused(f"{ALWAYS_THE_SAME} Close this one to practice first.")
        if saved.stored != tried.question.stored:
            changed = update(questions).filter_by(id=question_id)
            connection.execute(changed, {"definition": tried.question.stored})
            done = f"Changed the question “{family.title}”, for attempts from now on."
            logs = [Subject(course_id, quiz.id) for quiz in served.quizzes]
            for subject in logs or [Subject(course_id)]:
                audit.record(school, actor, subject, done)
        return library.load(connection, course_id, question_id)


def set_practice(
    school: School, actor: Actor, course_id: int, question_id: int, is_open: bool
) -> Saved:
    """Whether students may practise it at will, and so see its solution."""
    family = library.get(school, actor, course_id, question_id, Need.EDIT).family
    if is_open and items.preview(school, actor, course_id, Entry(family=family.id)).pinned:
        raise Refused(ALWAYS_THE_SAME)
    with school.database.write() as connection:
        connection.execute(update(questions).filter_by(id=question_id), {"in_practice": is_open})
        return library.load(connection, course_id, question_id)


def remove(school: School, actor: Actor, course_id: int, question_id: int) -> Saved:
    with school.database.write() as connection:
        require_course(connection, actor, course_id, Need.EDIT)
        saved = library.load(connection, course_id, question_id, lock=True)
        uses.require_unused(uses.load(connection, course_id)[saved.family.id])
        connection.execute(delete(questions).filter_by(id=question_id))
        done = f"Deleted the question “{saved.family.title}”."
        audit.record(school, actor, Subject(course_id), done)
    return saved


def _add(school: School, actor: Actor, course_id: int, definitions: list[str]) -> list[Saved]:
    course = select(people.courses.c.id).filter_by(id=course_id).with_for_update(key_share=True)
    with school.database.write() as connection:
        connection.execute(course)  # so that a form sent twice at once makes one question
        require_course(connection, actor, course_id, Need.EDIT)
        there = [saved.stored for saved in library.load_all(connection, course_id)]
        new = [each for each in dict.fromkeys(definitions) if each not in there]
        if len(there) + len(new) > MOST_QUESTIONS:
            raise Refused(f"A course has {MOST_QUESTIONS} questions at most. Delete some first.")
        for definition in new:
            connection.execute(
                insert(questions), {"course_id": course_id, "definition": definition}
            )
        by_content = {saved.stored: saved for saved in library.load_all(connection, course_id)}
    return [by_content[definition] for definition in definitions]
