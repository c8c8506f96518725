"""How a student stands in one family. It keeps only the latest evidence, so it never grows."""

from datetime import datetime

from msgspec import Struct, field, json
from sqlalchemy import Connection, bindparam, select

from grader.classroom.attempts import encode
from grader.storage.database import upsert
from grader.storage.tables.practice import skills

RECENT = 3  # items that mastery of a family is judged by
TO_OVERCOME = 2  # items in a row on which a mistake would have shown, and did not


class Habit(Struct, omit_defaults=True):
    """One mistake: when it was last made, and the latest times that it was avoided."""

    made_at: datetime | None = None
    avoided_at: list[datetime] = field(default_factory=list)

    @property
    def avoided(self) -> int:
        """How often since it was last made."""
        return sum(moment >= (self.made_at or moment) for moment in self.avoided_at)

    @property
    def is_overcome(self) -> bool:
        return self.avoided >= TO_OVERCOME

    def note_made(self, moment: datetime) -> None:
        self.made_at = max(moment, self.made_at or moment)

    def note_avoided(self, moment: datetime) -> None:
        self.avoided_at = sorted([*self.avoided_at, moment])[-TO_OVERCOME:]


class Skill(Struct, omit_defaults=True):
    practised: int = 0
    recent: list[tuple[datetime, bool]] = field(default_factory=list)  # right unaided, or not
    habits: dict[str, Habit] = field(default_factory=dict)  # by mistake

    @property
    def right(self) -> int:
        return sum(was_right for _, was_right in self.recent)

    @property
    def mastery(self) -> float:
        return self.right / RECENT

    def habit(self, mistake: str) -> Habit:
        return self.habits.setdefault(mistake, Habit())

    def note_item(self, moment: datetime, was_right: bool) -> None:
        in_order = sorted([*self.recent, (moment, was_right)], key=lambda result: result[0])
        self.recent = in_order[-RECENT:]

    def absorb(self, other: "Skill") -> None:
        self.practised += other.practised
        for result in other.recent:
            self.note_item(*result)
        for mistake, habit in other.habits.items():
            if habit.made_at:
                self.habit(mistake).note_made(habit.made_at)
            for moment in habit.avoided_at:
                self.habit(mistake).note_avoided(moment)


decode = json.Decoder(Skill).decode

_ALL = select(skills.c.family, skills.c.progress).where(skills.c.student_id == bindparam("student"))
_ONE = _ALL.where(skills.c.family == bindparam("family"))


def load_all(connection: Connection, student_id: int) -> dict[str, Skill]:
    """By family, from practice alone."""
    rows = connection.execute(_ALL, {"student": student_id})
    return {family: decode(progress) for family, progress in rows}


def load(connection: Connection, student_id: int, family: str) -> Skill:
    row = connection.execute(_ONE, {"student": student_id, "family": family}).first()
    return decode(row.progress) if row else Skill()


def store(connection: Connection, student_id: int, family: str, skill: Skill) -> None:
    progress = {"progress": encode(skill)}
    connection.execute(
        upsert(connection.dialect.name, skills)
        .values(student_id=student_id, family=family, **progress)
        .on_conflict_do_update(index_elements=list(skills.primary_key), set_=progress)
    )
