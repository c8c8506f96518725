"""An attempt as a teacher sees it: what was typed, how it was read and why it got its verdict."""

from dataclasses import dataclass
from datetime import datetime

from grader.classroom import attempts, drafts, finishing, log, students
from grader.classroom.access import Actor, Need
from grader.classroom.attempts import Attempt
from grader.classroom.disputes import flags, history, leftovers
from grader.classroom.disputes.flags import RaisedFlag
from grader.classroom.disputes.history import Event
from grader.classroom.disputes.leftovers import Prospect
from grader.classroom.drafts import Draft
from grader.classroom.errors import NotFound
from grader.classroom.log import Logged
from grader.classroom.progress import ItemProgress, Result, Rules, Slot, Source, advance
from grader.classroom.school import School
from grader.classroom.students import Student
from grader.marking import Unreadable, read
from grader.storage.tables import quizzes as tables
from problems.item import Item, Part


@dataclass(frozen=True)
class Step:
    """One part of one submission."""

    part: str
    at: datetime
    source: Source
    typed: str
    read_as: str | None  # None if it could not be read, or is a written answer
    then: Result
    now: Result  # under the attempt's present rules
    worth: float  # the share that it can earn, after the costs of tries, hints and lateness
    is_late: bool


@dataclass(frozen=True)
class ItemRecord:
    position: int
    item: Item
    slot: Slot
    progress: ItemProgress
    timeline: list[Step | Event]
    flag: RaisedFlag | None
    leftovers: list[Prospect]
    drafts: list[Draft]  # of an attempt that is still open


@dataclass(frozen=True)
class Record:
    attempt: Attempt
    student: Student
    attempt_ids: list[int]  # all of the student's on this quiz, in order
    events: list[Event]  # those that are about no one item
    items: list[ItemRecord]


def of(school: School, actor: Actor, attempt_id: int) -> Record:
    if actor.is_student:
        raise NotFound("attempt")
    with school.database.read() as connection:
        attempt = attempts.load(connection, actor, attempt_id, Need.VIEW)
    if attempt.is_overdue(school.now()):
        attempt = finishing.close_if_overdue(school, attempt_id)
    theirs = attempts.of_quiz(attempt.quiz.id, attempt.student_id)
    with school.database.read() as connection:
        student = students.load(connection, attempt.student_id)
        attempt_ids = list(connection.scalars(theirs.with_only_columns(tables.attempts.c.id)))
        items = attempts.load_items(connection, attempt)
        entries = log.load(connection, attempt_id)
        events = history.of_attempt(connection, attempt)
        raised = flags.load(connection, attempt_id)
        prospects = leftovers.prospects(connection, attempt, items)
        typing = [] if attempt.finished_at else drafts.unsubmitted(connection, attempt)
    records = [
        ItemRecord(
            position=position,
            item=item,
            slot=attempt.scheme.slots[position - 1],
            progress=attempt.progress[position - 1],
            timeline=_merged(
                _steps(item, attempt.scheme.rules, [e for e in entries if e.position == position]),
                [event for event in events if event.position == position],
            ),
            flag=raised.get(position),
            leftovers=[each for each in prospects if each.leftover.position == position],
            drafts=[draft for draft in typing if draft.position == position],
        )
        for position, item in enumerate(items, start=1)
    ]
    general = [event for event in events if event.position is None]
    return Record(attempt, student, attempt_ids, general, records)


def _steps(item: Item, rules: Rules, entries: list[Logged]) -> list[Step]:
    progress, steps = ItemProgress(), []
    for entry in entries:
        submission = entry.submission
        results = advance(progress, item, rules, submission)
        steps += [
            Step(
                part=part.id,
                at=submission.submitted_at,
                source=submission.source,
                typed=submission.answers[part.id],
                read_as=_reading(part, submission.answers[part.id]),
                then=entry.results[part.id],
                now=results[part.id],
                worth=progress.of(part.id).worth,
                is_late=rules.is_late(submission.submitted_at),
            )
            for part in item.parts
            if part.id in results
        ]
    return steps


def _reading(part: Part, typed: str) -> str | None:
    try:
        return None if part.kind == "written" else read(part, typed).text
    except Unreadable:
        return None


def _merged(steps: list[Step], events: list[Event]) -> list[Step | Event]:
    moments: list[Step | Event] = [*steps, *events]
    return sorted(moments, key=lambda each: each.at if isinstance(each, Step) else each.created_at)
