"""A few weeks of a simulated course: homework, practice, an exam, and a quiz under way."""

import secrets
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from random import Random
from typing import Any

from grader.classroom import (
    answering,
    attempts,
    codes,
    courses,
    drafts,
    extending,
    finishing,
    setting,
    starting,
    students,
    teachers,
)
from grader.classroom.access import Actor
from grader.classroom.attempts import Attempt
from grader.classroom.disputes import overriding, written
from grader.classroom.disputes.overriding import Override
from grader.classroom.drafts import Answers
from grader.classroom.plans import WRITTEN, Plan
from grader.classroom.practice import follow_ups
from grader.classroom.practice.exercises import Focus
from grader.classroom.practice.follow_ups import Concern
from grader.classroom.quizzes import Quiz
from grader.classroom.ready_made import PRESETS, WRITTEN_QUESTIONS
from grader.classroom.reports import insight
from grader.classroom.reports.insight import Scope
from grader.classroom.school import School
from grader.classroom.simulation import roll
from grader.classroom.simulation.learners import ESSAYS, Learner
from grader.classroom.windows import Extension

LEFT_TO_MARK = 5


@dataclass(frozen=True)
class Keys:
    """The ways in to a simulated course."""

    course_id: int
    email: str
    password: str
    student_name: str
    student_code: str


def simulate(school: School, size: int) -> Keys:
    """It adds an administrator, so it is only for a database that has none."""
    account = teachers.NewTeacher(
        name="Demo Teacher", email="teacher@example.edu", password=secrets.token_hex(6)
    )
    hashed = account.hashed()
    with school.database.write() as connection:  # nobody is served yet, and it syncs only once
        teacher_id = teachers.create(connection, hashed, is_admin=True)
        term = _Term(school, Actor(name=account.name, teacher_id=teacher_id, is_admin=True), size)
        term.follow_up(term.homework())
        term.exam()
        term.mastery_homework()
        term.quiz_under_way()
    visitor = term.learners[0].actor
    code = codes.of_student(school, term.teacher, term.learners[0].student_id)
    return Keys(term.course_id, account.email, account.password, visitor.name, code)


class _Term:
    """It keeps a clock of its own, which starts in the past and ends a little before now."""

    def __init__(self, school: School, teacher: Actor, size: int) -> None:
        self.today = school.now().replace(minute=0, second=0, microsecond=0)
        self.moment = self.today - timedelta(days=16)
        self.school = replace(school, now=lambda: self.moment)
        self.teacher, self.random = teacher, Random(1)
        details = courses.CourseDetails(title="Optimization for Machine Learning")
        self.course_id = courses.create(self.school, teacher, details, simulated=True)
        self.learners = roll.enrol(self.school, teacher, self.course_id, size, self.random)

    def homework(self) -> Quiz:
        quiz = self._set(
            "Homework 1: ravines and momentum",
            _items("stability-bound", "gd-regime", "momentum-step", "terminal-velocity"),
            PRESETS["homework"].rules,
            closes_at=self.today - timedelta(days=9),
        )
        opened_at = self.moment
        visitor = self.learners[0]  # has the common mistakes and no other, and so a follow-up
        visitor.skill, visitor.beliefs = 1, {"old-velocity": True, "shallow-axis": True}
        for learner in self.learners[:-3]:
            self.moment = opened_at + timedelta(days=6) * self.random.random()
            attempt = self._sit(quiz, learner)
            if attempt.score < 0.6 * attempt.max_score and self.random.random() < 0.5:
                self._sit(quiz, learner)
        students.set_withdrawn(self.school, self.teacher, self.learners.pop(20).student_id, True)
        return quiz

    def follow_up(self, quiz: Quiz) -> None:
        """On the commonest mistake. The first student has yet to do it, like some others."""
        self.moment = self.today - timedelta(days=8)
        commonest = insight.of_quiz(self.school, self.teacher, quiz.id, Scope()).misconceptions[0]
        named = {"family": commonest.family, "mistake": commonest.mistake}
        made = follow_ups.set_for_class(self.school, self.teacher, quiz.id, Concern(**named))
        concerned = {member.name for member in made.students}
        for learner in self.learners[1:]:
            if learner.actor.name in concerned and self.random.random() < 0.7:
                learner.beliefs[commonest.mistake] = False
                self._practise(learner, Focus.model_validate(named), self.random.randint(1, 3))

    def mastery_homework(self) -> None:
        self.moment = self.today - timedelta(days=2)
        quiz = self._set(
            "Homework 2: momentum until it sticks",
            _items("momentum-step", "terminal-velocity"),
            PRESETS["mastery"].rules,
            closes_at=self.today + timedelta(days=5),
        )
        for learner in self.learners[1 : len(self.learners) // 2]:
            for entry in quiz.plan.items[: self.random.randint(1, 2)]:
                self._practise(learner, Focus(quiz=quiz.id, entry=entry.id), 3)

    def exam(self) -> None:
        self.moment = opens_at = self.today - timedelta(days=3)
        question = WRITTEN_QUESTIONS["momentum"]
        essay = {"prompt": question.prompt, "model_answer": question.model_answer}
        quiz = self._set(
            "Midterm exam",
            [
                *_items("stability-bound", "momentum-step", "rmsprop-equality", "bias-correction"),
                {"family": WRITTEN, "points": 2, **essay},
            ],
            PRESETS["exam"].rules,
            closes_at=opens_at + timedelta(hours=2),
        )
        *present, hurried, excused = self.learners
        self._extend(quiz, present[3], Extension(extra_time_s=15 * 60))
        self._extend(quiz, excused, Extension(excused=True))
        sat = []
        for learner in present:
            self.moment = opens_at + timedelta(seconds=self.random.randrange(300))
            sat.append(self._sit(quiz, learner, minutes=self.random.randrange(30, 58)))
        self.moment = opens_at
        self._run_out_of_time(quiz, hurried)
        self.moment = opens_at + timedelta(days=1)
        finishing.close_overdue(self.school)
        self._mark_essays(quiz)
        self._dispute(present, sat)

    def quiz_under_way(self) -> None:
        """The first student has yet to start it, so that a visitor can."""
        self.moment = opens_at = self.today - timedelta(minutes=40)
        quiz = self._set(
            "Quiz 2: adaptive methods",
            _items("momentum-step", "rmsprop-equality", "bias-correction"),
            {"hints": True},
            closes_at=self.today + timedelta(days=7),
        )
        third = len(self.learners) // 3
        for learner in self.learners[1:third]:
            self._sit(quiz, learner, minutes=self.random.randrange(15, 35))
            self.moment = opens_at
        self.moment = self.today - timedelta(minutes=5)
        for learner in self.learners[third : 2 * third]:
            attempt = self._start(quiz, learner)
            learner.work_through(self.school, attempt, items=self.random.randrange(3))
        self._flag(learner, attempt, 1, "Is the velocity updated before the step, or after?")

    def _set(
        self, title: str, items: list[dict[str, Any]], rules: dict[str, Any], closes_at: datetime
    ) -> Quiz:
        dates = {"opens_at": self.moment, "closes_at": closes_at}
        plan = Plan.model_validate({"title": title, "items": items, **rules, **dates})
        return setting.create(self.school, self.teacher, self.course_id, plan)

    def _start(self, quiz: Quiz, learner: Learner) -> Attempt:
        return starting.start(self.school, learner.actor, quiz.id, learner.student_id)[0]

    def _sit(self, quiz: Quiz, learner: Learner, minutes: int = 25) -> Attempt:
        attempt = self._start(quiz, learner)
        self.moment += timedelta(minutes=minutes - 1)
        learner.work_through(self.school, attempt)
        self.moment += timedelta(minutes=1)
        return finishing.finish(self.school, learner.actor, attempt.id)

    def _practise(self, learner: Learner, focus: Focus, items: int) -> None:
        for _ in range(items):
            self.moment += timedelta(minutes=3)
            learner.practise(self.school, focus)

    def _run_out_of_time(self, quiz: Quiz, learner: Learner) -> None:
        """The clock stops them in the middle of typing, which leaves an unreadable draft."""
        attempt = self._start(quiz, learner)
        self.moment += timedelta(minutes=59)
        learner.work_through(self.school, attempt, items=2)
        with self.school.database.read() as connection:
            unreached = list(enumerate(attempts.load_items(connection, attempt), start=1))[2:]
        position, part = next(
            (at, part) for at, item in unreached for part in item.parts if part.kind == "number"
        )
        typed = Answers(answers={part.id: f"({part.key}"})
        drafts.save(self.school, learner.actor, attempt.id, position, typed)

    def _mark_essays(self, quiz: Quiz) -> None:
        for answer in written.in_quiz(self.school, self.teacher, quiz.id)[:-LEFT_TO_MARK]:
            mark = Override(points=ESSAYS.index(answer.typed))
            place = answer.attempt, answer.position, answer.part
            overriding.set_mark(self.school, self.teacher, *place, mark)

    def _dispute(self, learners: list[Learner], sat: list[Attempt]) -> None:
        """Of the students who got a part wrong, two flag it and one is given some credit."""
        wrong = (
            next(((learner, attempt, *place) for place in _wrong_parts(attempt)), None)
            for learner, attempt in zip(learners, sat, strict=True)
        )
        first, second, (_, attempt, position, part), *_ = filter(None, wrong)
        self._flag(*first[:3], "I used the formula from the lecture. Could you look again?")
        self._flag(*second[:3], "I think that I only copied one number wrongly here.")
        slot = attempt.scheme.slots[position - 1]
        mark = Override(
            points=slot.points / slot.parts / 2, reason="Your working on paper had the right idea."
        )
        overriding.set_mark(self.school, self.teacher, attempt.id, position, part, mark)

    def _flag(self, learner: Learner, attempt: Attempt, position: int, note: str) -> None:
        answering.flag(self.school, learner.actor, attempt.id, position, answering.Flag(note=note))

    def _extend(self, quiz: Quiz, learner: Learner, extension: Extension) -> None:
        extending.extend(self.school, self.teacher, quiz.id, learner.student_id, extension)


def _items(*families: str) -> list[dict[str, Any]]:
    return [{"family": family, "points": 2} for family in families]


def _wrong_parts(attempt: Attempt) -> list[tuple[int, str]]:
    return [
        (position, part_id)
        for position, progress in enumerate(attempt.progress, start=1)
        for part_id, state in progress.parts.items()
        if state.result and state.result.verdict == "incorrect"
    ]
