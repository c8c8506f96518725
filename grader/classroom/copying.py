"""Copying a quiz, or a whole course for next term. Students and their work are never copied."""

from dataclasses import dataclass
from datetime import timedelta
from zoneinfo import ZoneInfo

from pydantic import Field

from grader.classroom import courses, quizzes, setting
from grader.classroom.access import Actor, Need
from grader.classroom.courses import CourseDetails
from grader.classroom.fields import Input, Line, validated
from grader.classroom.plans import Plan
from grader.classroom.questions import editing, library
from grader.classroom.questions.library import Saved
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School

DATES = ("opens_at", "due_at", "closes_at")
MAX_SHIFT_DAYS = 3660


class CourseCopy(Input):
    title: Line
    shift_days: int | None = Field(
        None,
        ge=-MAX_SHIFT_DAYS,
        le=MAX_SHIFT_DAYS,
        description="Moves every date. Without it dates are cleared, unless a rule needs them.",
    )


class QuizCopy(Input):
    course: int = Field(ge=1, lt=2**63, description="The id of the course that gets the copy.")
    shift_days: int = Field(
        0, ge=-MAX_SHIFT_DAYS, le=MAX_SHIFT_DAYS, description="Moves its dates."
    )


@dataclass(frozen=True)
class Copied:
    course_id: int
    quiz_ids: dict[int, int]  # each copy's, by its original's


@dataclass(frozen=True)
class _Tried:
    """A copy's plan, tried out in the original's course before any transaction begins."""

    plan: Plan
    questions: list[Saved]


def copy_quiz(
    school: School, actor: Actor, quiz_id: int, to_course_id: int, shift_days: int | None = 0
) -> Quiz:
    """The copy's dates are moved by `shift_days`, or with None cleared."""
    original = quizzes.get(school, actor, quiz_id, Need.EDIT)
    courses.get(school, actor, to_course_id, Need.EDIT)
    tried = _try_out(school, actor, original, shift_days)
    if to_course_id == original.course_id:
        plan = tried.plan.model_copy(update={"title": f"{tried.plan.title[:190]} (copy)"})
        return setting.add_tried(school, actor, to_course_id, plan, tried.questions)
    return _add(school, actor, to_course_id, tried)


def copy_course(school: School, actor: Actor, course_id: int, copy: CourseCopy) -> Copied:
    original = courses.get(school, actor, course_id, Need.EDIT)
    details = CourseDetails(
        title=copy.title, timezone=original.timezone, missing_is_zero=original.missing_is_zero
    )
    tried = {
        quiz.id: _try_out(school, actor, quiz, copy.shift_days)
        for quiz in quizzes.in_course(school, actor, course_id)
    }
    with school.database.write():
        new_id = courses.create(school, actor, details)
        editing.copy_all(school, actor, course_id, new_id)
        quiz_ids = {old: _add(school, actor, new_id, each).id for old, each in tried.items()}
    return Copied(new_id, quiz_ids)


def _try_out(school: School, actor: Actor, original: Quiz, shift_days: int | None) -> _Tried:
    plan = _redated(original.plan, shift_days, courses.get(school, actor, original.course_id).zone)
    questions = library.used_in(school, original.course_id, plan)
    setting.try_out(school, original.course_id, plan)
    return _Tried(plan, questions)


def _add(school: School, actor: Actor, course_id: int, tried: _Tried) -> Quiz:
    """To another course, on its own copies of the questions."""
    with school.database.write():
        copies = editing.copy(school, actor, tried.questions, course_id)
        pairs = zip(tried.questions, copies, strict=True)
        moved = {old.family.id: new.family.id for old, new in pairs}
        entries = [
            entry.model_copy(update={"family": moved.get(entry.family, entry.family)})
            for entry in tried.plan.items
        ]
        plan = tried.plan.model_copy(update={"items": entries})
        return setting.add_tried(school, actor, course_id, plan, copies)


def _redated(plan: Plan, shift_days: int | None, zone: ZoneInfo) -> Plan:
    fields = plan.model_dump()
    # With no opening time, the copy would shut the public pages from now until it closes.
    fields["closes_public_pages"] = plan.closes_public_pages and plan.opens_at is not None
    if shift_days is not None:
        for name in DATES:
            # Added on the wall clock, so that 09:00 stays 09:00 across a clock change.
            moment = fields[name]
            fields[name] = moment and moment.astimezone(zone) + timedelta(days=shift_days)
    elif not _needs_dates(plan):
        fields |= dict.fromkeys(DATES)
    return validated(Plan, fields)


def _needs_dates(plan: Plan) -> bool:
    """Without its dates, an exam would be open to all and give its answers away."""
    return plan.feedback == "after-close" or plan.closes_public_pages or plan.late_penalty > 0
