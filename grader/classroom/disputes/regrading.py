"""Marking a quiz's attempts again from their logs, under its present tolerances, points and rules.

Each attempt is renewed whole, in a transaction of its own. So students are not kept waiting, and a
regrade that was cut short is finished by running it again.
"""

from functools import lru_cache

from msgspec import structs
from pydantic import Field
from sqlalchemy import Connection, select

from grader.classroom import attempts, audit, finishing, log, quizzes, setting, starting, windows
from grader.classroom.access import Actor, Need
from grader.classroom.attempts import Attempt, Scheme, encode
from grader.classroom.audit import Subject
from grader.classroom.errors import Invalid, Refused
from grader.classroom.fields import Input, validated
from grader.classroom.plans import EntryId, Plan, Points, ToleranceSetting
from grader.classroom.progress import Rules, totals
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.classroom.wording import plural, points
from grader.storage.tables import quizzes as tables
from problems.item import Item


class ItemAmendment(Input):
    """A field that is left out stays as it is."""

    points: Points = 1
    tolerance: ToleranceSetting | None = Field(None, description="Null takes the quiz's.")
    dropped: bool = False


class Amendment(Input):
    """Empty, it regrades under the quiz as it stands."""

    tolerance: ToleranceSetting | None = Field(None, description="The quiz's. Null is the default.")
    items: dict[EntryId, ItemAmendment] = Field({}, description="By the id of the quiz's item.")


def regrade(school: School, actor: Actor, quiz_id: int, amendment: Amendment) -> int:
    """Returns how many attempts' scores changed."""
    quiz = quizzes.get(school, actor, quiz_id, Need.EDIT)
    amended(school, quiz, amendment)
    subject = Subject(quiz.course_id, quiz_id)
    with school.database.write() as connection:
        latest = quizzes.load_to_edit(connection, actor, quiz_id).plan
        setting.replace_plan(school, actor, quiz_id, _applied(amendment, latest))
        audit.record(school, actor, subject, "Began a regrade.")
    changed = sum(_renew(school, actor, attempt_id) for attempt_id in attempt_ids(school, quiz))
    summary = f"Finished the regrade, which changed the score of {plural(changed, 'attempt')}."
    audit.record(school, actor, subject, summary)
    return changed


def outdated(school: School, actor: Actor, quiz_id: int) -> int:
    """How many attempts are marked by rules that the quiz no longer has."""
    quiz = quizzes.get(school, actor, quiz_id)
    sat = select(tables.attempts.c.student_id, tables.attempts.c.scheme).filter_by(quiz_id=quiz_id)

    @lru_cache  # most of a class share a scheme and a due time
    def differs(stored: str, rules: Rules) -> bool:
        scheme = attempts.decode_scheme(stored)
        return _renewed(scheme, quiz.plan, rules) != scheme

    with school.database.read() as connection:
        window_of = windows.by_student(connection, quiz)
        return sum(
            differs(stored, starting.rules_of(window_of[student_id]))
            for student_id, stored in connection.execute(sat)
        )


def amended(school: School, quiz: Quiz, amendment: Amendment) -> Quiz:
    """The quiz as the amendment would leave it. Nothing is stored."""
    if quiz.plan.mastery_streak:
        raise Refused("Mastery homework has no attempts to regrade.")
    plan = _applied(amendment, quiz.plan)
    if quiz.last_end_at is None or school.now() <= quiz.last_end_at:
        setting.try_out(school, quiz.course_id, plan)  # students can still start it
    return structs.replace(quiz, stored_plan=plan.model_dump_json())


def attempt_ids(school: School, quiz: Quiz) -> list[int]:
    finishing.close_overdue(school, quiz.course_id)
    listed = attempts.of_quiz(quiz.id).with_only_columns(tables.attempts.c.id)
    with school.database.read() as connection:
        return list(connection.scalars(listed))


def remarked(connection: Connection, attempt: Attempt, quiz: Quiz) -> tuple[Attempt, list[Item]]:
    """A copy of the attempt, marked again under this quiz, and its items."""
    rules = starting.rules_of(windows.load(connection, quiz, attempt.student_id))
    after = structs.replace(attempt, scheme=_renewed(attempt.scheme, quiz.plan, rules))
    items = attempts.load_items(connection, after)
    after.progress = log.replay(connection, after, items)
    after.score, after.max_score = totals(after.scheme.slots, after.progress)
    return after, items


def _applied(amendment: Amendment, plan: Plan) -> Plan:
    if unknown := [entry_id for entry_id in amendment.items if not plan.entry(entry_id)]:
        raise Invalid(f"This quiz has no item with the id “{unknown[0]}”.")
    changes = amendment.model_dump(exclude_unset=True)
    of_items = changes.pop("items", {})
    entries = [entry.model_dump() | of_items.get(entry.id, {}) for entry in plan.items]
    return validated(Plan, plan.model_dump() | changes | {"items": entries})


def _renewed(scheme: Scheme, plan: Plan, rules: Rules) -> Scheme:
    """The feedback mode and the time limit are how it was sat, so they stay."""
    entries = {entry.id: entry for entry in plan.items}
    slots = tuple(
        starting.slot_of(plan, entry, slot.parts) if (entry := entries.get(slot.entry)) else slot
        for slot in scheme.slots
    )
    rules = structs.replace(rules, feedback=scheme.rules.feedback)
    return structs.replace(scheme, rules=rules, slots=slots, hints=plan.hints)


def _renew(school: School, actor: Actor, attempt_id: int) -> bool:
    """Marks outside the lock, and again inside it only if the attempt has moved on meanwhile."""
    with school.database.read() as connection:
        seen = attempts.find(connection, attempt_id)
        after = seen and remarked(connection, seen, seen.quiz)[0]
    if after is None or after == seen:
        return False
    with school.database.write() as connection:
        attempt = attempts.find(connection, attempt_id, lock=True)
        if attempt is None:
            return False
        if attempt != seen:
            after, _ = remarked(connection, attempt, attempt.quiz)
        before = _marks(attempt)
        changed = (attempt.score, attempt.max_score) != (after.score, after.max_score)
        attempt.scheme, attempt.progress = after.scheme, after.progress
        attempts.store(connection, attempt, school.now(), scheme=encode(attempt.scheme))
        if changed:
            summary = f"Regraded from {before} to {_marks(attempt)}."
            audit.record(school, actor, attempt.subject, summary)
    return changed


def _marks(attempt: Attempt) -> str:
    return f"{points(attempt.score)} of {points(attempt.max_score)}"
