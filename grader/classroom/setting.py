"""Making and changing quizzes."""

import secrets

from sqlalchemy import delete, insert, select, update

from grader.classroom import audit, items, quizzes, scheduling
from grader.classroom.access import Actor, Need, require_course
from grader.classroom.audit import Subject
from grader.classroom.errors import Refused
from grader.classroom.plans import Plan
from grader.classroom.quizzes import Quiz, Release
from grader.classroom.scheduling import Rescheduled
from grader.classroom.school import School
from grader.storage.tables import quizzes as tables

RELEASE_SUMMARIES: dict[Release, str] = {
    "auto": "Set marks and solutions to be released when the last student's time is up.",
    "held": "Held back marks and solutions.",
    "released": "Released marks and solutions.",
}


def create(school: School, actor: Actor, course_id: int, plan: Plan) -> Quiz:
    with school.database.read() as connection:
        require_course(connection, actor, course_id, Need.EDIT)
    plan = _ready(school, course_id, plan)
    added = insert(tables.quizzes).values(course_id=course_id, plan=plan.model_dump_json())
    with school.database.write() as connection:
        quiz_id = connection.execute(added.returning(tables.quizzes.c.id)).scalar_one()
        scheduling.reschedule(connection, quiz_id, school.now())
        audit.record(school, actor, Subject(course_id, quiz_id), "Made the quiz.")
        return quizzes.load(connection, quiz_id)


def change(school: School, actor: Actor, quiz_id: int, plan: Plan) -> Rescheduled:
    """Attempts already drawn keep their items and rules. Only the dates reach them."""
    course_id = quizzes.get(school, actor, quiz_id, Need.EDIT).course_id
    plan = _ready(school, course_id, plan)
    with school.database.write() as connection:
        before = quizzes.load_to_edit(connection, actor, quiz_id).plan
        if bool(plan.mastery_streak) != bool(before.mastery_streak):
            raise Refused("A quiz cannot become mastery homework, nor the reverse. Make a new one.")
        changed = [name for name, value in plan if value != getattr(before, name)]
        if changed:
            stored = {"plan": plan.model_dump_json()}
            connection.execute(update(tables.quizzes).filter_by(id=quiz_id), stored)
            summary = f"Changed the quiz: {', '.join(changed).replace('_', ' ')}."
            audit.record(school, actor, Subject(course_id, quiz_id), summary)
        return scheduling.reschedule(connection, quiz_id, school.now())


def set_release(school: School, actor: Actor, quiz_id: int, release: Release) -> None:
    with school.database.write() as connection:
        quiz = quizzes.load_to_edit(connection, actor, quiz_id)
        connection.execute(update(tables.quizzes).filter_by(id=quiz_id), {"release": release})
        audit.record(school, actor, Subject(quiz.course_id, quiz_id), RELEASE_SUMMARIES[release])


def remove(school: School, actor: Actor, quiz_id: int) -> None:
    started = select(tables.scores.c.student_id).filter_by(quiz_id=quiz_id).limit(1)
    with school.database.write() as connection:
        quiz = quizzes.load_to_edit(connection, actor, quiz_id)
        if connection.scalar(started) is not None:
            raise Refused("Students have started this quiz, so it cannot be deleted. Close it.")
        connection.execute(delete(tables.quizzes).filter_by(id=quiz_id))
        audit.record(school, actor, Subject(quiz.course_id), f"Deleted “{quiz.plan.title}”.")


def _ready(school: School, course_id: int, plan: Plan) -> Plan:
    """Each item is drawn once, so that the teacher meets a fault before any student does."""
    for entry in plan.items:
        if not entry.dropped:
            items.draw_entry(school, course_id, plan, entry)
    named = [
        entry.model_copy(update={"id": entry.id or secrets.token_hex(4)}) for entry in plan.items
    ]
    return plan.model_copy(update={"items": named})
