"""What a class's work on one quiz shows. Withdrawn and excused students are left out."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import Field

from grader.classroom import quizzes, scores
from grader.classroom.access import Actor
from grader.classroom.errors import Invalid
from grader.classroom.fields import Input, Line
from grader.classroom.people.directory import Search
from grader.classroom.reports import gradebook, item_statistics, misconceptions, spread, work
from grader.classroom.reports.gradebook import Gradebook
from grader.classroom.reports.item_statistics import ItemStatistics
from grader.classroom.reports.misconceptions import Misconception, WrongAnswer
from grader.classroom.reports.spread import Spread
from grader.classroom.reports.work import Answered, Sitting, Work
from grader.classroom.school import School

EXAMPLES = 8


class Scope(Input):
    section: Line | None = Field(None, description="Only the students of this section.")


class AnswerSearch(Scope):
    family: Line | None = None
    mistake: Line | None = Field(
        None, description="One of that family's. Without it: the answers that matched no mistake."
    )


@dataclass(frozen=True)
class Insight:
    sections: list[str]
    students: int
    started: int
    unmarked: int  # written answers
    spread: Spread | None  # of the scores that count, for students who have completed an attempt
    items: list[ItemStatistics]  # from first attempts that are complete
    misconceptions: list[Misconception]
    unmatched: int  # wrong answers that matched no mistake
    unmatched_examples: list[WrongAnswer]


def of_quiz(school: School, actor: Actor, quiz_id: int, scope: Scope) -> Insight:
    """An attempt is complete once it is finished, or has an answer to every part."""
    book = _gradebook(school, actor, quiz_id, scope)
    items, mistakes = item_statistics.Tally(), misconceptions.Tally()
    students = started = unmarked = 0
    shares = []
    for each in _work(book):
        students += 1
        started += each.cell.updated_at is not None
        mistakes.add(each)
        complete = [
            (sitting, given) for sitting, given in each.attempts if _is_complete(sitting, given)
        ]
        if not complete:
            continue
        counting = (item for _, given in complete for item in given if not item.slot.dropped)
        unmarked += sum(item.awaits_marking for item in counting)
        shares.append(scores.share((each.cell.score or 0, each.cell.max_score or 0)))
        items.add(complete[0][1])  # an attempt is finished before the next starts
    return Insight(
        sections=book.listing.sections,
        students=students,
        started=started,
        unmarked=unmarked,
        spread=spread.of(shares),
        items=items.results(book.columns[0].quiz.plan),
        misconceptions=mistakes.results(),
        unmatched=len(mistakes.unmatched),
        unmatched_examples=mistakes.unmatched[:EXAMPLES],
    )


def wrong_answers(
    school: School, actor: Actor, quiz_id: int, search: AnswerSearch
) -> tuple[Misconception | None, list[WrongAnswer]]:
    """A figure of the report, with one answer for each student behind it, by name.

    Without a mistake to look for, every standing wrong answer that matched none.
    """
    book = _gradebook(school, actor, quiz_id, search)
    if search.mistake and not search.family:
        raise Invalid("A mistake is found by its family too.")
    mistakes = misconceptions.Tally()
    for each in _work(book):
        mistakes.add(each)
    if search.family and search.mistake:
        key = search.family, search.mistake
        figure = next((m for m in mistakes.results() if (m.family, m.mistake) == key), None)
        return figure, mistakes.behind[key]
    unmatched = [answer for answer in mistakes.unmatched if search.family in (None, answer.family)]
    return None, sorted(unmatched, key=lambda answer: (answer.title, answer.part))


def _gradebook(school: School, actor: Actor, quiz_id: int, scope: Scope) -> Gradebook:
    course_id = quizzes.get(school, actor, quiz_id).course_id
    return gradebook.load(school, actor, course_id, Search(section=scope.section or ""), quiz_id)


def _work(book: Gradebook) -> Iterator[Work]:
    return (each for each in work.in_gradebook(book) if not each.cell.excused)


def _is_complete(sitting: Sitting, items: list[Answered]) -> bool:
    return sitting.is_finished or all(len(i.progress.standing) == i.slot.parts for i in items)
