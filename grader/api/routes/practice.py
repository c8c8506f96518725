"""Mastery homework, follow-up practice and students' records of practice."""

from dataclasses import dataclass
from datetime import datetime

from grader.api.calls import Calls
from grader.api.paging import Page, Paging, page
from grader.classroom import quizzes, students
from grader.classroom.access import Actor
from grader.classroom.monitoring import Status
from grader.classroom.practice import class_record, crediting, follow_ups, homework
from grader.classroom.practice.crediting import Grounds
from grader.classroom.practice.follow_ups import Concern, FollowUp
from grader.classroom.practice.homework import Homework
from grader.classroom.students import Student
from grader.serving.site import school

blueprint = Calls("Practice", __name__)

FOLLOW_UP = "/follow-ups/<int:follow_up_id>"
CREDIT = "/quizzes/<int:quiz_id>/items/<item_id>/credits/<path:external_id>"


@dataclass(frozen=True)
class ItemMastery:
    id: str
    family: str
    streak: int
    answered: int
    mastered_at: datetime | None
    points: float
    credit: str | None  # the reason, if a teacher counted it as mastered


@dataclass(frozen=True)
class StudentMastery:
    student: str
    name: str
    status: Status
    score: float | None
    max_score: float
    items: list[ItemMastery]


@dataclass(frozen=True)
class Practised:
    student: str
    practised: int


@dataclass(frozen=True)
class KnownMistake:
    family: str
    mistake: str
    summary: str
    has_overcome: bool


@dataclass(frozen=True)
class PracticeRecord:
    practised: int
    topics: dict[str, float]
    families: dict[str, float]
    mistakes: list[KnownMistake]


@blueprint.call("GET", "/quizzes/<int:quiz_id>/mastery")
def list_mastery(actor: Actor, quiz_id: int, query: Paging) -> Page[StudentMastery]:
    """List each student's streaks in mastery homework

    Mastery homework is a quiz with a `mastery_streak`. It has no attempts: students do it signed
    in, at `/practice/homework/{quiz_id}`. Its scores are in the course's feed like any other.
    """
    everyone = homework.of_class(school(), actor, quiz_id)
    return page(everyone, query, lambda row: row[0].id, lambda row: _mastery(*row))


@blueprint.call("PUT", CREDIT)
def credit_mastery(
    actor: Actor, quiz_id: int, item_id: str, external_id: str, body: Grounds
) -> StudentMastery:
    """Count an item of mastery homework as mastered"""
    return _credit(actor, quiz_id, item_id, external_id, body)


@blueprint.call("DELETE", CREDIT)
def lift_mastery_credit(actor: Actor, quiz_id: int, item_id: str, external_id: str) -> None:
    """Lift that credit, so that the student's streak decides again"""
    _credit(actor, quiz_id, item_id, external_id, None)


@blueprint.call("POST", "/quizzes/<int:quiz_id>/follow-ups", repeatable=True)
def set_follow_up(actor: Actor, quiz_id: int, body: Concern) -> FollowUp:
    """Set follow-up practice for the students who made a mistake

    Setting it again adds only those who have made the mistake since. It is 409 if nobody has made
    it, or if the quiz's marks are not yet released.
    """
    return follow_ups.set_for_class(school(), actor, quiz_id, body)


@blueprint.call("GET", "/courses/<int:course_id>/follow-ups")
def list_follow_ups(actor: Actor, course_id: int, query: Paging) -> Page[FollowUp]:
    """List a course's follow-ups"""
    found = follow_ups.in_course(school(), actor, course_id)
    return page(found, query, lambda each: each.id, lambda each: each)


@blueprint.call("GET", FOLLOW_UP)
def get_follow_up(actor: Actor, follow_up_id: int) -> FollowUp:
    """See who has overcome a follow-up's mistake"""
    return follow_ups.get(school(), actor, follow_up_id)


@blueprint.call("DELETE", FOLLOW_UP)
def withdraw_follow_up(actor: Actor, follow_up_id: int) -> None:
    """Withdraw a follow-up"""
    follow_ups.withdraw(school(), actor, follow_up_id)


@blueprint.call("GET", "/courses/<int:course_id>/practice")
def list_practice(actor: Actor, course_id: int, query: Paging) -> Page[Practised]:
    """List how many items each student has practised"""
    rows = class_record.practised(school(), actor, course_id)
    return page(
        rows, query, lambda row: row[0].id, lambda row: Practised(row[0].external_id, row[1])
    )


@blueprint.call("GET", "/courses/<int:course_id>/practice/<path:external_id>")
def get_practice_record(actor: Actor, course_id: int, external_id: str) -> PracticeRecord:
    """Read a student's progress

    Mastery of each topic and family runs from 0 to 1. Marks that the student may not see yet have
    no part in it.
    """
    student = students.by_external_id(school(), actor, course_id, external_id)
    record = class_record.of_student(school(), actor, student.id)
    return PracticeRecord(
        record.practised,
        {topic.id: topic.mastery for topic in record.topics},
        {family.id: skill.mastery for topic in record.topics for family, skill in topic.families},
        [
            KnownMistake(d.family, d.mistake, d.summary, d.habit.is_overcome)
            for d in record.diagnoses
        ],
    )


def _credit(
    actor: Actor, quiz_id: int, item_id: str, external_id: str, grounds: Grounds | None
) -> StudentMastery:
    course_id = quizzes.get(school(), actor, quiz_id).course_id
    student = students.by_external_id(school(), actor, course_id, external_id)
    theirs = crediting.set_credit(school(), actor, quiz_id, student.id, item_id, grounds)
    return _mastery(student, theirs)


def _mastery(student: Student, theirs: Homework) -> StudentMastery:
    items = [
        ItemMastery(
            g.entry.id,
            g.entry.family,
            g.streak,
            g.answered,
            g.mastered_at,
            g.points,
            g.credit.reason if g.credit else None,
        )
        for g in theirs.goals
    ]
    most = theirs.window.quiz.plan.max_score
    return StudentMastery(
        student.external_id, student.name, theirs.status, theirs.score, most, items
    )
