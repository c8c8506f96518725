"""A marked paper becomes a finished attempt, so its score goes wherever any other does."""

from pydantic import Field
from sqlalchemy import Connection, select, update

from grader.classroom import attempts, audit, finishing, quizzes, starting, windows
from grader.classroom.access import Actor, Need
from grader.classroom.attempts import Attempt
from grader.classroom.disputes import overriding
from grader.classroom.errors import Invalid, Refused
from grader.classroom.fields import Input
from grader.classroom.papers import stored
from grader.classroom.papers.stored import Paper, Printed
from grader.classroom.plans import MAX_ITEMS, Entry, Points, ToleranceSetting
from grader.classroom.progress import SCORE_DECIMALS
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.classroom.wording import plural, points
from grader.storage.tables.papers import papers

REASON = "Marked on paper, with the item as a whole."


class Marks(Input):
    points: list[Points] = Field(
        max_length=MAX_ITEMS, description="For each item in order, out of the points printed."
    )


def enter(school: School, actor: Actor, quiz_id: int, paper_id: int, marks: Marks) -> Paper:
    """Entering them again corrects them, and leaves alone the items whose points are the same."""
    course_id = quizzes.get(school, actor, quiz_id, Need.MARK).course_id
    finishing.close_overdue(school, course_id)
    with school.database.write() as connection:
        quiz = quizzes.load(connection, quiz_id, lock="share")
        connection.execute(select(papers.c.id).filter_by(id=paper_id).with_for_update())
        paper = stored.one_paper(school, actor, quiz_id, paper_id)
        [(_, printed)] = stored.contents(school, [paper])
        _check(quiz, printed, marks)
        attempt_id = paper.attempt_id or _hand_in(school, connection, quiz, paper, printed)
        attempt = attempts.load(connection, actor, attempt_id, Need.MARK, lock=True)
        before = _earned(attempt, printed)
        for position, (each, given) in enumerate(zip(printed, marks.points, strict=True), start=1):
            if paper.attempt_id and given in (was := before[position - 1], round(was, 2)):
                continue
            credit = overriding.credit_for(given, each.points)
            for part in each.item.parts:
                overriding.record(school, actor, attempt, position, part.id, credit, REASON)
        summary = f"Entered the marks of paper {paper_id}: {', '.join(map(points, marks.points))}."
        audit.record(school, actor, attempt.subject, summary, routine=not paper.attempt_id)
        return stored.one_paper(school, actor, quiz_id, paper_id)


def entered(school: School, paper: Paper, printed: list[Printed]) -> list[float] | None:
    """Each item's points as they stand, out of those printed."""
    with school.database.read() as connection:
        attempt = attempts.find(connection, paper.attempt_id) if paper.attempt_id else None
    return _earned(attempt, printed) if attempt else None


def excess(given: float, printed: Printed) -> str | None:
    if given > printed.points + overriding.ROUNDING:
        return f"The most for this item is {points(printed.points)}."
    return None


def _check(quiz: Quiz, printed: list[Printed], marks: Marks) -> None:
    if quiz.plan.mastery_streak:
        raise Refused("Mastery homework is scored from practice, so its papers take no marks.")
    if len(marks.points) != len(printed):
        raise Invalid(f"Give points for each item. This paper has {plural(len(printed), 'item')}.")
    for position, (given, each) in enumerate(zip(marks.points, printed, strict=True), start=1):
        if fault := excess(given, each):
            raise Invalid(f"Item {position}: {fault}")


def _earned(attempt: Attempt, printed: list[Printed]) -> list[float]:
    return [
        round(progress.share(slot) * each.points, SCORE_DECIMALS)
        for progress, slot, each in zip(
            attempt.progress, attempt.scheme.slots, printed, strict=True
        )
    ]


def _hand_in(
    school: School, connection: Connection, quiz: Quiz, paper: Paper, printed: list[Printed]
) -> int:
    """The quiz's dates and its limit on attempts do not apply: the paper has been sat."""
    latest = attempts.load_latest(connection, quiz.id, paper.student_id)
    window = windows.load(connection, quiz, paper.student_id)
    drawn = [(_entry(quiz, each), each.item) for each in printed]
    number, attempt = latest.number + 1 if latest else 1, None
    if latest is None or latest.finished_at:
        attempt = starting.freeze(connection, window, paper.student_id, number, drawn, school.now())
    if attempt is None:
        raise Refused(f"{paper.name} has an attempt open online, which must finish first.")
    attempts.store(connection, attempt, school.now(), finished_at=school.now())
    connection.execute(update(papers).filter_by(id=paper.id), {"attempt_id": attempt.id})
    return attempt.id


def _entry(quiz: Quiz, printed: Printed) -> Entry:
    """As it was when printed, whatever the quiz says now, unless it has been dropped since."""
    tolerance, now = printed.item.tolerance, quiz.plan.entry(printed.entry)
    return Entry.model_construct(
        id=printed.entry,
        family=printed.item.family,
        points=printed.points,
        dropped=now is not None and now.dropped,
        tolerance=ToleranceSetting(mode=tolerance.mode, amount=tolerance.amount),
    )
