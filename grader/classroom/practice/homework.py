"""Mastery homework, as its students and their teacher see it."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from sqlalchemy import Connection

from grader.classroom import items, quizzes, starting, students, windows
from grader.classroom.access import SERVER, Actor
from grader.classroom.errors import NotFound
from grader.classroom.monitoring import Status
from grader.classroom.plans import Entry
from grader.classroom.practice import exercises, gate, streaks
from grader.classroom.practice.exercises import Exercise
from grader.classroom.practice.streaks import Credit, Streaks
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.classroom.students import Student
from grader.classroom.windows import Window


@dataclass(frozen=True)
class Goal:
    """How one student stands on one entry of the homework."""

    entry: Entry
    streak: int
    answered: int
    mastered_at: datetime | None
    is_late: bool
    points: float
    credit: Credit | None


@dataclass(frozen=True)
class Homework:
    window: Window
    streaks: Streaks

    @cached_property
    def goals(self) -> list[Goal]:
        plan = self.window.quiz.plan
        return [
            Goal(
                entry,
                (streak := streaks.of_entry(self.streaks, entry)).length,
                streak.answered,
                streak.mastered_at(plan),
                streaks.is_late(self.window, streak),
                streaks.points(self.window, entry, streak),
                streak.credit,
            )
            for entry in plan.items
            if not entry.dropped
        ]

    @property
    def score(self) -> float | None:
        return streaks.totals(self.window, self.streaks)[0] if self.streaks else None

    @property
    def is_unfinished(self) -> bool:
        """Started, with something left to master."""
        return bool(self.streaks) and not streaks.is_complete(self.window.quiz.plan, self.streaks)

    @property
    def status(self) -> Status:
        if self.window.extension.excused:
            return "excused"
        if not self.streaks:
            return "not-started"
        return "working" if self.is_unfinished else "finished"

    def goal(self, entry_id: str | None) -> Goal | None:
        return next((goal for goal in self.goals if goal.entry.id == entry_id), None)

    def refusal(self, now: datetime) -> str | None:
        """Why it cannot be worked on now, if it cannot."""
        if self.window.extension.excused:
            return "You are excused from this homework."
        return starting.date_refusal(self.window, now, "homework")


def load(connection: Connection, quiz: Quiz, student_id: int) -> Homework:
    window = windows.load(connection, _mastery(quiz), student_id)
    return Homework(window, streaks.load(connection, quiz.id, student_id))


def own(school: School, actor: Actor, quiz_id: int) -> Homework:
    student_id = gate.admit(school, actor)
    with school.database.read() as connection:
        quiz = quizzes.load(connection, quiz_id)
        if quiz.course_id != actor.course_id:
            raise NotFound("quiz")
        return load(connection, quiz, student_id)


def titles(school: School, quiz: Quiz) -> dict[str, str]:
    """Of the families of its entries, by entry."""
    families = items.families_for(school, SERVER, quiz.course_id)
    return {
        entry.id: families[entry.family].title if entry.family in families else entry.family
        for entry in quiz.plan.items
    }


def of_class(school: School, actor: Actor, quiz_id: int) -> list[tuple[Student, Homework]]:
    """Everyone who is not withdrawn, in the order in which they were added."""
    quiz = _mastery(quizzes.get(school, actor, quiz_id))
    with school.database.read() as connection:
        window_of = windows.by_student(connection, quiz)
        started = streaks.load_all(connection, quiz_id)
    return [
        (each, Homework(window_of[each.id], started.get(each.id, {})))
        for each in students.in_course(school, actor, quiz.course_id)
        if not each.withdrawn
    ]


def of_student(school: School, actor: Actor, quiz_id: int, student_id: int) -> Homework:
    quiz = quizzes.get(school, actor, quiz_id)
    with school.database.read() as connection:
        if students.load(connection, student_id).course_id != quiz.course_id:
            raise NotFound("student")
        return load(connection, quiz, student_id)


def work_of(
    school: School, actor: Actor, quiz_id: int, student_id: int, newest: int | None, count: int
) -> list[Exercise]:
    """A student's exercises for their teacher, newest first."""
    of_student(school, actor, quiz_id, student_id)
    with school.database.read() as connection:
        return exercises.in_homework(connection, student_id, quiz_id, newest, count)


def _mastery(quiz: Quiz) -> Quiz:
    if not quiz.plan.mastery_streak:
        raise NotFound("mastery homework")
    return quiz
