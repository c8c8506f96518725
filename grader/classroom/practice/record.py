"""A student's record: their practice, the quiz marks that they may see, and their follow-ups.

Quizzes are read afresh each time, so a regrade or a held release reaches the record at once.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection, bindparam, select

from grader.classroom import attempts, items
from grader.classroom.access import Actor
from grader.classroom.attempts import Attempt
from grader.classroom.practice import gate, skills
from grader.classroom.practice.skills import Habit, Skill
from grader.classroom.progress import ItemProgress
from grader.classroom.questions import library
from grader.classroom.reviewing import StudentView
from grader.classroom.school import School
from grader.storage.tables import practice as tables
from grader.storage.tables import quizzes as quiz_tables
from problems import catalogue
from problems.family import Family


@dataclass(frozen=True)
class Diagnosis:
    """A mistake that the student has made at some time."""

    family: str
    mistake: str
    title: str  # the family's
    summary: str
    habit: Habit
    is_follow_up: bool

    @property
    def topic(self) -> str | None:
        """A teacher's own question has none."""
        family = catalogue.families().get(self.family)
        return family.topic if family else None


@dataclass(frozen=True)
class Topic:
    id: str
    title: str
    families: list[tuple[Family, Skill]]

    @property
    def has_lesson(self) -> bool:
        return self.id in catalogue.TOPICS

    @property
    def mastery(self) -> float:
        return sum(skill.mastery for _, skill in self.families) / len(self.families)

    @property
    def mastered(self) -> int:
        return sum(skill.mastery == 1 for _, skill in self.families)


@dataclass(frozen=True)
class Record:
    skills: defaultdict[str, Skill]  # by family
    diagnoses: list[Diagnosis]  # the one made most recently comes first
    families: Mapping[str, Family]  # all that they may practise

    @property
    def practised(self) -> int:
        return sum(skill.practised for skill in self.skills.values())

    @property
    def to_overcome(self) -> list[Diagnosis]:
        return [each for each in self.diagnoses if not each.habit.is_overcome]

    @property
    def overcome(self) -> list[Diagnosis]:
        return [each for each in self.diagnoses if each.habit.is_overcome]

    @property
    def topics(self) -> list[Topic]:
        families = self.families.values()
        return [
            Topic(topic, title, [(f, self.skills[f.id]) for f in families if f.topic == topic])
            for topic, title in items.TOPICS.items()
            if any(family.topic == topic for family in families)
        ]

    def diagnosis(self, family: str, mistake: str | None) -> Diagnosis | None:
        return next((d for d in self.diagnoses if (d.family, d.mistake) == (family, mistake)), None)


_ATTEMPTS = attempts.ATTEMPTS.where(quiz_tables.attempts.c.student_id == bindparam("student"))
_FOLLOW_UPS = (
    select(tables.follow_ups, tables.follow_up_students.c.set_at)
    .join(tables.follow_up_students)
    .where(tables.follow_up_students.c.student_id == bindparam("student"))
)


def own(school: School, actor: Actor) -> Record:
    student_id = gate.admit(school, actor)
    with school.database.read() as connection:
        return load(connection, student_id, school.now())


def load(connection: Connection, student_id: int, now: datetime) -> Record:
    theirs = {"student": student_id}
    known = defaultdict(Skill, skills.load_all(connection, student_id))
    unreleased = set()
    for attempt in map(attempts.from_row, connection.execute(_ATTEMPTS, theirs)):
        if StudentView(attempt, now).shows_marks:
            _add_attempt(known, attempt, now)
        else:
            unreleased.add(attempt.quiz.id)
    set_for_them = {}
    for row in connection.execute(_FOLLOW_UPS, theirs):
        if row.quiz_id not in unreleased:
            habit = known[row.family].habit(row.mistake)
            habit.note_made(row.set_at)
            set_for_them[row.family, row.mistake] = Diagnosis(
                row.family, row.mistake, row.title, row.summary, habit, is_follow_up=True
            )
    families = {**catalogue.families(), **library.to_practise(connection, student_id)}
    diagnoses = [*set_for_them.values(), *_made_in(families, known, but=set_for_them)]
    diagnoses.sort(key=lambda diagnosis: diagnosis.habit.made_at or now, reverse=True)
    return Record(known, diagnoses, families)


def _add_attempt(known: defaultdict[str, Skill], attempt: Attempt, now: datetime) -> None:
    for slot, progress in zip(attempt.scheme.slots, attempt.progress, strict=True):
        entry = attempt.quiz.plan.entry(slot.entry)
        if entry is None or slot.dropped or not progress.standing:
            continue
        skill, moment = known[entry.family], _answered_at(attempt, progress, now)
        parts = progress.parts.values()
        is_right = [part.earned > 0 and len(part.values) <= 1 for part in parts if part.typed]
        if not all(is_right) or len(is_right) == slot.parts:
            skill.note_item(moment, all(is_right) and not progress.hints)
        for part in parts:
            for mistake in part.mistakes:
                skill.habit(mistake).note_made(moment)


def _answered_at(attempt: Attempt, progress: ItemProgress, now: datetime) -> datetime:
    """A sequence is the time of typing as the browser gave it, so it is kept within the attempt."""
    latest = (attempt.finished_at or now).timestamp()
    typed_at = datetime.fromtimestamp(min(progress.sequence / 1000, latest), UTC)
    return max(attempt.started_at, typed_at)


def _made_in(
    families: Mapping[str, Family], known: dict[str, Skill], but: Collection[tuple[str, str]]
) -> Iterator[Diagnosis]:
    for family in families.values():
        habits = known[family.id].habits if family.id in known else {}
        for mistake, habit in habits.items():
            if habit.made_at and mistake in family.mistakes and (family.id, mistake) not in but:
                summary = family.mistakes[mistake]
                yield Diagnosis(family.id, mistake, family.title, summary, habit, False)
