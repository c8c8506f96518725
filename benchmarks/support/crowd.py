"""A large class, quickly: a few simulated students work, and their rows are copied in bulk."""

from datetime import timedelta
from random import Random

from sqlalchemy import func, insert, literal, select

from benchmarks.support.site import any_items
from grader.classroom import answering, finishing
from grader.classroom.practice import follow_ups
from grader.classroom.practice.exercises import Focus
from grader.classroom.practice.follow_ups import Concern
from grader.classroom.ready_made import WRITTEN_QUESTIONS
from grader.classroom.reports import insight
from grader.classroom.reports.insight import Scope
from grader.classroom.simulation import roll
from grader.storage.tables import all_tables
from grader.storage.tables.people import students
from grader.storage.tables.quizzes import attempts
from tests.support.quizzing import type_in

MODELS = 10
ESSAY = {"family": "written", "prompt": WRITTEN_QUESTIONS["momentum"].prompt}
COPIED = ("attempt_items", "submissions", "drafts", "overrides", "flags", "scores", "events")
PRACTICE = ("practice_items", "practice_skills", "mastery_streaks", "follow_up_students")


class Crowd:
    """`MODELS` students who have sat 20 quizzes. The last is long, with an essay and a flag.

    `times` multiplies both the short quizzes and the long one's items.
    """

    def __init__(self, room, seed=None, times=1):
        self.room, self.random = room, Random(seed)
        plans = [any_items(self.random, 3) for _ in range(19)] * times
        plans.append([*any_items(self.random, 9) * times, ESSAY])
        with room.school.database.write():
            learners = roll.enrol(room.school, room.teacher, room.course_id, MODELS, Random(seed))
            due_at = room.school.now() + timedelta(days=1)  # for extra time to move
            self.quizzes = [
                room.quiz(plan, f"Quiz {n}", due_at=due_at) for n, plan in enumerate(plans, start=1)
            ]
            for learner in learners:
                for quiz in self.quizzes:
                    self.attempt = room.start(quiz, learner.actor)
                    if quiz is self.quizzes[-1]:
                        self._autosave()
                    learner.work_through(room.school, self.attempt)
                    finishing.finish(room.school, learner.actor, self.attempt.id)
            answering.flag(room.school, learner.actor, self.attempt.id, 1, answering.Flag())
        self.learners = learners
        self.model_ids = [learner.student_id for learner in learners]
        self.size = MODELS

    def _autosave(self):
        """As a browser does, before each submit."""
        for position, item in enumerate(self.room.items(self.attempt), start=1):
            typed = {part.id: "1" for part in item.parts}
            type_in(self.room, self.attempt, position, sequence=1, **typed)

    def practise(self):
        """Mastery homework, and a follow-up on the last quiz. Call it before growing."""
        room, last = self.room, self.quizzes[-1]
        self.mastery = room.quiz(any_items(self.random, 3), "Mastery", mastery_streak=3)
        for learner in self.learners:
            for entry in self.mastery.plan.items:
                learner.practise(room.school, Focus(quiz=self.mastery.id, entry=entry.id))
        commonest = insight.of_quiz(room.school, room.teacher, last.id, Scope()).misconceptions[0]
        self.concern = Concern(family=commonest.family, mistake=commonest.mistake)
        self.follow_up = follow_ups.set_for_class(room.school, room.teacher, last.id, self.concern)

    def grow_to(self, size):
        """Copies cannot sign in, but students added in the usual way afterwards can."""
        while self.size < size:
            with self.room.school.database.write() as connection:
                self._copy_models(connection)
            self.size += MODELS

    def _copy_models(self, connection):
        tables = all_tables().tables
        models = select(attempts.c.id).where(attempts.c.student_id.in_(self.model_ids))
        student_shift = _beyond(connection, students) - min(self.model_ids)
        attempt_shift = _beyond(connection, attempts) - min(connection.scalars(models))
        shifts = {"student_id": student_shift, "attempt_id": attempt_shift}
        mark = f"{self.size // MODELS}-"
        renamed = {
            "id": students.c.id + student_shift,
            "name": students.c.name + f" {self.size // MODELS}",
            **{name: mark + students.c[name] for name in ("external_id", "email", "code_digest")},
        }
        for model_id in self.model_ids:
            fields = literal({"username": f"{mark}{model_id}"}, students.c.roster_fields.type)
            changes = renamed | {"roster_fields": fields}
            _copy(connection, students, students.c.id == model_id, changes)
        changes = {
            "id": attempts.c.id + attempt_shift,
            "student_id": attempts.c.student_id + student_shift,
        }
        _copy(connection, attempts, attempts.c.student_id.in_(self.model_ids), changes)
        for table in map(tables.get, COPIED + PRACTICE):
            moved = {name: table.c[name] + by for name, by in shifts.items() if name in table.c}
            if "student_id" in table.c:
                _copy(connection, table, table.c.student_id.in_(self.model_ids), moved)
            else:
                _copy(connection, table, table.c.attempt_id.in_(models), moved)
        if connection.dialect.name == "postgresql":
            for table in (students, attempts):
                sequence = func.pg_get_serial_sequence(table.name, "id")
                connection.execute(select(func.setval(sequence, func.max(table.c.id))))


def _beyond(connection, table):
    return connection.scalar(select(func.max(table.c.id))) + 1


def _copy(connection, table, which, changes):
    """A row whose `id` is not among the changes is given the next one."""
    columns = {column.name: column for column in table.c if column.name != "id"} | changes
    rows = select(*columns.values()).where(which)
    connection.execute(insert(table).from_select(list(columns), rows))
