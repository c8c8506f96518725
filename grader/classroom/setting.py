"""Making and changing quizzes."""

import secrets
from collections.abc import Collection, Sequence

from pydantic import Field
from sqlalchemy import delete, insert, select, update

from grader.classroom import audit, courses, differences, items, quizzes, scheduling, scores, stock
from grader.classroom.access import Actor, Need, require_course
from grader.classroom.audit import Subject
from grader.classroom.errors import Invalid, Refused
from grader.classroom.fields import Input
from grader.classroom.papers import stored as papers
from grader.classroom.plans import Entry, Plan
from grader.classroom.practice import streaks
from grader.classroom.questions import library
from grader.classroom.questions.library import Saved
from grader.classroom.quizzes import Quiz, Release
from grader.classroom.scheduling import Rescheduled
from grader.classroom.school import School
from grader.storage.tables import quizzes as tables

TIMING = ("opens_at", "due_at", "closes_at", "time_limit_s", "closes_public_pages")
RELEASE_SUMMARIES: dict[Release, str] = {
    "auto": "Set marks and solutions to be released when the last student's time is up.",
    "held": "Held back marks and solutions.",
    "released": "Released marks and solutions.",
}


class ReleaseChoice(Input):
    release: Release = Field(description="`auto` waits until the last student's time is up.")


def create(school: School, actor: Actor, course_id: int, plan: Plan) -> Quiz:
    with school.database.read() as connection:
        require_course(connection, actor, course_id, Need.EDIT)
    plan = _with_ids(plan)
    questions = library.used_in(school, course_id, plan)
    try_out(school, course_id, plan)
    return add_tried(school, actor, course_id, plan, questions)


def add_tried(
    school: School, actor: Actor, course_id: int, plan: Plan, questions: Collection[Saved]
) -> Quiz:
    """Store a plan that was tried out on these questions. It trusts its caller."""
    added = insert(tables.quizzes).values(course_id=course_id, plan=plan.model_dump_json())
    with school.database.write() as connection:
        library.require_unchanged(school, course_id, plan, questions)
        quiz_id = connection.execute(added.returning(tables.quizzes.c.id)).scalar_one()
        scheduling.reschedule(connection, quiz_id, school.now())
        stock.order(connection, quiz_id, plan, school.now())
        audit.record(school, actor, Subject(course_id, quiz_id), "Made the quiz.")
        return quizzes.load(connection, quiz_id)


def change(school: School, actor: Actor, quiz_id: int, plan: Plan) -> Rescheduled:
    """Attempts already drawn keep their items and rules. Only the dates reach them."""
    quiz = quizzes.get(school, actor, quiz_id, Need.EDIT)
    plan = _with_ids(plan, quiz.plan.items)
    questions = library.used_in(school, quiz.course_id, plan)
    try_out(school, quiz.course_id, plan)
    outcome = Rescheduled()
    with school.database.write() as connection:
        library.require_unchanged(school, quiz.course_id, plan, questions)
        before = replace_plan(school, actor, quiz_id, plan)
        if any(getattr(plan, name) != getattr(before, name) for name in TIMING):
            outcome = scheduling.reschedule(connection, quiz_id, school.now())
    scheduling.lift_penalties(school, quiz_id)
    return outcome


def replace_plan(school: School, actor: Actor, quiz_id: int, plan: Plan) -> Plan:
    """Store a plan and log how it differs from the one before, which is returned."""
    with school.database.write() as connection:
        quiz = quizzes.load_to_edit(connection, actor, quiz_id)
        before = quiz.plan
        if bool(plan.mastery_streak) != bool(before.mastery_streak):
            raise Refused("A quiz cannot become mastery homework, nor the reverse. Make a new one.")
        stored = {"plan": plan.model_dump_json()}
        connection.execute(update(tables.quizzes).filter_by(id=quiz_id), stored)
        stock.order(connection, quiz_id, plan, school.now())
        zone = courses.get(school, actor, quiz.course_id).zone
        if changes := differences.between(before, plan, zone):
            summary = f"Changed the quiz: {'; '.join(changes)}."
            audit.record(school, actor, Subject(quiz.course_id, quiz_id), summary)
        if plan.counting != before.counting:
            scores.recount(connection, quizzes.load(connection, quiz_id), school.now())
        if plan.mastery_streak:
            streaks.rescore(connection, quiz_id, school.now())
    return before


def set_release(school: School, actor: Actor, quiz_id: int, release: Release) -> None:
    with school.database.write() as connection:
        quiz = quizzes.load_to_edit(connection, actor, quiz_id)
        if quiz.plan.mastery_streak:
            raise Refused("Mastery homework shows its marks and solutions at once.")
        connection.execute(update(tables.quizzes).filter_by(id=quiz_id), {"release": release})
        audit.record(school, actor, Subject(quiz.course_id, quiz_id), RELEASE_SUMMARIES[release])


def remove(school: School, actor: Actor, quiz_id: int) -> None:
    if not is_started(school, quizzes.get(school, actor, quiz_id, Need.EDIT)):
        stock.discard(school, quiz_id)
    with school.database.write() as connection:
        quiz = quizzes.load_to_edit(connection, actor, quiz_id)
        if is_started(school, quiz):
            raise Refused("Students have started this quiz, so it cannot be deleted. Close it.")
        if papers.holders(connection, quiz_id):
            raise Refused("This quiz has papers, whose key would be lost. Delete their sets first.")
        connection.execute(delete(tables.quizzes).filter_by(id=quiz_id))
        audit.record(school, actor, Subject(quiz.course_id), f"Deleted “{quiz.plan.title}”.")


def is_started(school: School, quiz: Quiz) -> bool:
    anyone = select(tables.scores.c.student_id).filter_by(quiz_id=quiz.id).limit(1)
    with school.database.read() as connection:
        return connection.scalar(anyone) is not None


def try_out(school: School, course_id: int, plan: Plan) -> None:
    """Each item is drawn once, so that the teacher meets a fault before any student does."""
    for position, entry in enumerate(plan.items, start=1):
        if entry.dropped:
            continue
        if items.draw_entry(school, course_id, plan, entry).pinned and plan.mastery_streak:
            raise Invalid(
                f"Item {position}: Mastery homework needs fresh numbers each time, and this item "
                "is always the same. Leave a number unpinned."
            )


def new_entry_id() -> str:
    return secrets.token_hex(4)


def _with_ids(plan: Plan, earlier: Sequence[Entry] = ()) -> Plan:
    """An item sent without its id takes that of the next earlier item of its family."""
    unclaimed = [entry for entry in earlier if plan.entry(entry.id) is None]
    named = []
    for entry in plan.items:
        same = (each for each in unclaimed if each.family == entry.family)
        if not entry.id and (match := next(same, None)):
            unclaimed.remove(match)
            entry = entry.model_copy(update={"id": match.id})
        named.append(entry.model_copy(update={"id": entry.id or new_entry_id()}))
    return plan.model_copy(update={"items": named})
