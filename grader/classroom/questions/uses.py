"""What depends on a question, and whether a new version of it would still serve."""

from collections import defaultdict
from dataclasses import dataclass, field

from sqlalchemy import Connection, select

from grader.classroom import items, quizzes
from grader.classroom.access import Actor, Need, require_course
from grader.classroom.errors import Refused
from grader.classroom.plans import Entry
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.storage.tables import quizzes as quiz_tables
from grader.storage.tables.practice import follow_ups
from problems.errors import ProblemError
from problems.family import Family
from problems.tolerance import DEFAULT


@dataclass
class Uses:
    quizzes: list[Quiz] = field(default_factory=list)
    follow_ups: dict[str, str] = field(default_factory=dict)  # each mistake's summary, by its id


def load(connection: Connection, course_id: int) -> defaultdict[str, Uses]:
    """By family."""
    found: defaultdict[str, Uses] = defaultdict(Uses)
    for quiz in quizzes.load_all(connection, course_id):
        for family in {entry.family for entry in quiz.plan.items}:
            found[family].quizzes.append(quiz)
    set_here = select(follow_ups).join(quiz_tables.quizzes).filter_by(course_id=course_id)
    for row in connection.execute(set_here):
        found[row.family].follow_ups[row.mistake] = row.summary
    return found


def in_course(school: School, actor: Actor, course_id: int) -> defaultdict[str, Uses]:
    with school.database.read() as connection:
        require_course(connection, actor, course_id, Need.VIEW)
        return load(connection, course_id)


def require_unused(uses: Uses) -> None:
    if uses.quizzes:
        title = uses.quizzes[0].plan.title
        raise Refused(f"The quiz “{title}” uses this question, so it cannot be deleted.")
    if uses.follow_ups:
        raise Refused("Follow-up practice is set on this question. Withdraw that first.")


def require_served(uses: Uses, family: Family) -> None:
    for quiz in uses.quizzes:
        for number, entry in enumerate(quiz.plan.items, start=1):
            is_drawn = entry.family == family.id and not entry.dropped
            if is_drawn and (fault := _fault(quiz, entry, family)):
                raise Refused(
                    f"This would break item {number} of the quiz “{quiz.plan.title}”. {fault} "
                    "Change that item first, or save this as a new question."
                )
    for mistake, summary in uses.follow_ups.items():
        if not any(_can_practise(family, mistake, steps) for steps in (None, True)):
            raise Refused(
                f"Follow-up practice is set for students who {summary}, and this would no longer "
                "give it to them. Withdraw that first, or save this as a new question."
            )


def _fault(quiz: Quiz, entry: Entry, family: Family) -> str:
    try:
        item = items.draw_from(family, entry, quiz.plan.tolerance_of(entry), seed=0)
    except ProblemError as error:
        return str(error)
    if item.pinned and quiz.plan.mastery_streak:
        return "Mastery homework needs fresh numbers each time."
    return ""


def _can_practise(family: Family, mistake: str, steps: bool | None) -> bool:
    entry = Entry(family=family.id, steps=steps)
    try:
        return not items.draw_from(family, entry, DEFAULT, seed=0, showing=mistake).pinned
    except ProblemError:
        return False
