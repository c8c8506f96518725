"""More time, later dates or more attempts for one student, and more time for all."""

from zoneinfo import ZoneInfo

from pydantic import Field
from sqlalchemy import delete, insert, update

from grader.classroom import audit, courses, quizzes, scheduling, students, windows
from grader.classroom.access import Actor
from grader.classroom.audit import Subject
from grader.classroom.errors import Invalid, NotFound
from grader.classroom.fields import Input
from grader.classroom.lms import outbox
from grader.classroom.plans import MAX_TIME_S, Plan
from grader.classroom.scheduling import Rescheduled
from grader.classroom.school import School
from grader.classroom.windows import NO_EXTENSION, Extension
from grader.classroom.wording import duration, plural
from grader.classroom.zones import to_wall_clock
from grader.storage.tables import quizzes as tables


class ExtraTime(Input):
    extra_time_s: int = Field(ge=0, le=MAX_TIME_S, description="In all, not on top of the last.")


def extensions(school: School, actor: Actor, quiz_id: int) -> dict[int, Extension]:
    """By student."""
    quizzes.get(school, actor, quiz_id)
    with school.database.read() as connection:
        return windows.load_extensions(connection, quiz_id)


def extend(
    school: School, actor: Actor, quiz_id: int, student_id: int, extension: Extension
) -> Rescheduled:
    """Replace a student's extension. An empty one withdraws it."""
    whose = {"quiz_id": quiz_id, "student_id": student_id}
    with school.database.write() as connection:
        quiz = quizzes.load_to_edit(connection, actor, quiz_id)
        if students.load(connection, student_id).course_id != quiz.course_id:
            raise NotFound("student")
        zone = courses.get(school, actor, quiz.course_id).zone
        _require_later_dates(quiz.plan, extension, zone)
        connection.execute(delete(tables.extensions).filter_by(**whose))
        if extension != NO_EXTENSION:
            connection.execute(insert(tables.extensions), whose | extension.model_dump())
        terms = ", ".join(terms_of(extension, zone))
        summary = f"Set the extension: {terms}." if terms else "Withdrew the extension."
        audit.record(school, actor, Subject(quiz.course_id, quiz_id, student_id), summary)
        outcome = scheduling.reschedule(connection, quiz_id, school.now(), student_id)
        outbox.reconsider(connection, **whose)  # an excused student has no score in the LMS
    scheduling.lift_penalties(school, quiz_id, student_id)
    return outcome


def extend_everyone(school: School, actor: Actor, quiz_id: int, extra: ExtraTime) -> Rescheduled:
    """Set the extra time that everyone has, on top of their own. Setting it twice adds nothing."""
    with school.database.write() as connection:
        quiz = quizzes.load_to_edit(connection, actor, quiz_id)
        connection.execute(update(tables.quizzes).filter_by(id=quiz_id), extra.model_dump())
        outcome = scheduling.reschedule(connection, quiz_id, school.now())
        summary = f"Set everyone's extra time to {duration(extra.extra_time_s)}."
        summary = " ".join([summary, *in_words(outcome)])
        audit.record(school, actor, Subject(quiz.course_id, quiz_id), summary)
    scheduling.lift_penalties(school, quiz_id)
    return outcome


def terms_of(extension: Extension, zone: ZoneInfo) -> list[str]:
    terms = (
        extension.excused and "excused",
        extension.extra_time_s and f"{duration(extension.extra_time_s)} extra",
        extension.extra_attempts and plural(extension.extra_attempts, "extra attempt"),
        extension.due_at and f"due {to_wall_clock(extension.due_at, zone)}",
        extension.closes_at and f"closes {to_wall_clock(extension.closes_at, zone)}",
    )
    return [str(term) for term in terms if term]


def in_words(outcome: Rescheduled) -> list[str]:
    """A sentence for each kind of attempt that there was."""
    sentences = (
        (outcome.reopened, "Reopened {} that had run out of time."),
        (
            outcome.already_revealed,
            "Did not reopen {} whose solutions had been seen: give an extra attempt instead.",
        ),
        (
            outcome.still_over,
            "Did not reopen {} whose new deadline has passed too: give more time than that.",
        ),
    )
    return [text.format(plural(count, "attempt")) for count, text in sentences if count]


def _require_later_dates(plan: Plan, extension: Extension, zone: ZoneInfo) -> None:
    for name, usual, granted in (
        ("due time", plan.due_at, extension.due_at),
        ("closing time", plan.closes_at, extension.closes_at),
    ):
        if granted and not usual:
            raise Invalid(f"This quiz has no {name} to put off.")
        if granted and usual and granted < usual:
            raise Invalid(
                f"A student's {name} cannot be before the quiz's, {to_wall_clock(usual, zone)}."
            )
