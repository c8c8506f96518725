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


def copy_quiz(
    school: School, actor: Actor, quiz_id: int, to_course_id: int, shift_days: int | None = 0
) -> Quiz:
    """The copy's dates are moved by `shift_days`, or with None cleared."""
    original = quizzes.get(school, actor, quiz_id, Need.EDIT)
    zone = courses.get(school, actor, original.course_id).zone
    plan = _redated(original.plan, shift_days, zone)
    if to_course_id == original.course_id:
        plan = plan.model_copy(update={"title": f"{plan.title[:190]} (copy)"})
    else:
        plan = _with_own_questions(school, actor, plan, original.course_id, to_course_id)
    return setting.create(school, actor, to_course_id, plan)


def copy_course(school: School, actor: Actor, course_id: int, copy: CourseCopy) -> Copied:
    original = courses.get(school, actor, course_id, Need.EDIT)
    details = CourseDetails(
        title=copy.title, timezone=original.timezone, missing_is_zero=original.missing_is_zero
    )
    new_id = courses.create(school, actor, details)
    # Drawing items is too slow for one transaction, so a copy that fails is taken back instead.
    try:
        copy_questions(school, actor, course_id, new_id)
        quiz_ids = {
            quiz.id: copy_quiz(school, actor, quiz.id, new_id, copy.shift_days).id
            for quiz in quizzes.in_course(school, actor, course_id)
        }
    except Exception:
        courses.remove(school, actor, new_id, copy.title)
        raise
    return Copied(new_id, quiz_ids)


def copy_questions(school: School, actor: Actor, course_id: int, to_course_id: int) -> None:
    """All of them, open to practice where the originals are."""
    originals = library.in_course(school, actor, course_id)
    copies = editing.copy(school, actor, originals, to_course_id)
    for original, made in zip(originals, copies, strict=True):
        if original.in_practice:
            editing.set_practice(school, actor, to_course_id, made.id, is_open=True)


def _with_own_questions(
    school: School, actor: Actor, plan: Plan, course_id: int, to_course_id: int
) -> Plan:
    """The plan, on the other course's copies of the questions that it uses."""
    originals = library.used_in(school, course_id, plan)
    copies = editing.copy(school, actor, originals, to_course_id)
    moved = {old.family.id: new.family.id for old, new in zip(originals, copies, strict=True)}
    entries = [e.model_copy(update={"family": moved.get(e.family, e.family)}) for e in plan.items]
    return plan.model_copy(update={"items": entries})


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
