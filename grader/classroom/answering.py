"""What a student does inside an open attempt: submit, ask for a hint, flag an item."""

from datetime import datetime

from msgspec import Struct

from grader.classroom import attempts, audit, drafts, log
from grader.classroom.access import Actor, Need
from grader.classroom.attempts import Attempt
from grader.classroom.drafts import Answers, TooLate
from grader.classroom.errors import Refused
from grader.classroom.fields import Input, Prose
from grader.classroom.progress import ItemProgress, Result, Rules, Submission, tries_left
from grader.classroom.school import School
from grader.marking import Unreadable, read
from grader.storage.database import upsert
from grader.storage.tables.quizzes import flags
from problems.item import Item, Part

MAX_SUBMISSIONS = 2000  # to one item of one attempt


class Flag(Input):
    note: Prose = ""


class Submitted(Struct, frozen=True):
    """`results` are the true ones: pass them through `reviewing` before a student sees them."""

    attempt: Attempt
    item: Item
    results: dict[str, Result]
    at: datetime


def submit(
    school: School, actor: Actor, attempt_id: int, position: int, typed: Answers
) -> Submitted:
    """Durable when it returns. A part with no try left refuses the whole submission."""
    now = school.now()
    with school.database.write() as connection:
        attempt, item = attempts.load_with_item(
            connection, actor, attempt_id, position, Need.EDIT, lock=True
        )
        typed.require_parts_of(item)
        if attempt.is_open(now):
            progress = attempt.progress[position - 1]
            admit(progress, item, attempt.scheme.rules, typed.answers)
            submission = Submission(
                answers=typed.answers,
                submitted_at=now,
                sequence=typed.sequence or max(typed.sequence_at(now), progress.sequence),
                hints=progress.hints,
            )
            results = log.mark_and_append(connection, attempt, position, item, submission)
            attempts.store(connection, attempt, now)
            return Submitted(attempt, item, results, now)
        drafts.keep(connection, attempt, position, typed, now)
    raise TooLate


def admit(progress: ItemProgress, item: Item, rules: Rules, answers: dict[str, str]) -> None:
    if progress.submissions >= MAX_SUBMISSIONS:
        raise Refused(f"An item takes at most {MAX_SUBMISSIONS} submissions.")
    for part in item.parts:
        if part.id in answers and lacks_a_try(progress, part, rules, answers[part.id]):
            raise Refused(f"Part “{part.id}” has no tries left, so nothing was submitted.")


def lacks_a_try(progress: ItemProgress, part: Part, rules: Rules, typed: str) -> bool:
    """Unreadable text and a value that was tried before need no try."""
    state = progress.of(part.id)
    if tries_left(rules, part, state) != 0:
        return False
    try:
        return read(part, typed).identity not in state.values
    except Unreadable:
        return False


def reveal_hint(school: School, actor: Actor, attempt_id: int, position: int, seen: int) -> int:
    """Reveal the hint after the first `seen`, so that asking twice costs once. Returns how many."""
    now = school.now()
    with school.database.write() as connection:
        attempt, item = attempts.load_with_item(
            connection, actor, attempt_id, position, Need.EDIT, lock=True
        )
        progress = attempt.progress[position - 1]
        if not attempt.is_open(now):
            raise Refused("This attempt is over.")
        if not attempt.scheme.hints:
            raise Refused("This quiz gives no hints.")
        if seen < progress.hints:
            return progress.hints
        if progress.hints == len(item.hints):
            raise Refused("There are no more hints for this item.")
        progress.hints += 1
        attempts.store(connection, attempt, now)
        summary = f"Saw hint {progress.hints} of item {position}."
        audit.record(school, actor, attempt.subject_at(position), summary, routine=True)
        return progress.hints


def flag(school: School, actor: Actor, attempt_id: int, position: int, raised: Flag) -> None:
    """Ask the teacher to look at an item, during the attempt or after. Again, it reopens."""
    fresh = {"note": raised.note, "raised_at": school.now(), "reply": None, "resolved_at": None}
    with school.database.write() as connection:
        attempt, _ = attempts.load_with_item(connection, actor, attempt_id, position, Need.EDIT)
        connection.execute(
            upsert(connection.dialect.name, flags)
            .values(attempt_id=attempt_id, position=position, **fresh)
            .on_conflict_do_update(index_elements=list(flags.primary_key), set_=fresh)
        )
        summary = f"Flagged item {position}. {raised.note}".strip()
        audit.record(school, actor, attempt.subject_at(position), summary)
