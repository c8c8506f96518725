"""What a student does on an exercise, and what their record and their streak learn from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, insert

from grader.classroom import answering, quizzes
from grader.classroom.access import Actor
from grader.classroom.attempts import encode
from grader.classroom.drafts import Answers
from grader.classroom.errors import Refused
from grader.classroom.practice import exercises, gate, homework, record, skills, streaks
from grader.classroom.practice.exercises import Draft, Exercise, Outcome
from grader.classroom.practice.homework import Homework
from grader.classroom.practice.record import Diagnosis
from grader.classroom.practice.skills import Skill
from grader.classroom.practice.streaks import Streak
from grader.classroom.progress import Rules, Submission, advance
from grader.classroom.school import School
from grader.classroom.starting import rules_of
from grader.storage.tables import practice as tables


@dataclass(frozen=True)
class ExerciseView:
    """An exercise's page. Its item holds the key: show the solution only once it `is_over`."""

    exercise: Exercise
    homework: Homework | None
    refusal: str | None  # why the homework cannot be worked on now
    aim: Diagnosis | None

    @property
    def rules(self) -> Rules:
        return _rules(self.homework)


@dataclass
class _Turn:
    """One change to an exercise, with all that it touches."""

    connection: Connection
    now: datetime
    exercise: Exercise
    skill: Skill
    homework: Homework | None

    def settle(self, outcome: Outcome) -> None:
        exercise = self.exercise
        if exercise.outcome:
            return
        exercise.outcome = outcome
        self.skill.practised += 1
        self.skill.note_item(self.now, outcome == "right")
        if self.homework:
            theirs, quiz_id = self.homework.streaks, self.homework.window.quiz.id
            key = streaks.key(exercise.focus.entry, exercise.item.family)
            theirs.setdefault(key, Streak()).note(self.now, outcome == "right")
            streaks.store(self.connection, quiz_id, exercise.student_id, theirs)
            streaks.rescore(self.connection, quiz_id, self.now, exercise.student_id)


def view(school: School, actor: Actor, exercise_id: int) -> ExerciseView:
    student_id, now = gate.admit(school, actor), school.now()
    with school.database.read() as connection:
        exercise = exercises.load(connection, student_id, exercise_id)
        if exercise.focus.quiz is not None:
            quiz = quizzes.load(connection, exercise.focus.quiz)
            set_work = homework.load(connection, quiz, student_id)
            return ExerciseView(exercise, set_work, set_work.refusal(now), aim=None)
        theirs = record.load(connection, student_id, now) if exercise.aim else None
    aim = theirs.diagnosis(exercise.item.family, exercise.aim) if theirs else None
    return ExerciseView(exercise, homework=None, refusal=None, aim=aim)


def save_draft(school: School, actor: Actor, exercise_id: int, typed: Answers) -> None:
    """It marks nothing and tells nothing, so it is taken even while practice is closed."""
    student_id, sequence = gate.student_id_of(actor), typed.sequence_at(school.now())
    with school.database.write() as connection:
        gate.hold(connection, student_id)
        exercise = exercises.load(connection, student_id, exercise_id)
        typed.require_parts_of(exercise.item)
        for part_id, text in typed.answers.items():
            exercise.note_typing(part_id, Draft(sequence, text))
        exercises.store(connection, exercise)


def submit(school: School, actor: Actor, exercise_id: int, typed: Answers) -> None:
    """Durable when it returns. Sending the same answers again costs nothing."""
    with _turn(school, actor, exercise_id) as turn:
        exercise, rules = turn.exercise, _rules(turn.homework)
        item, progress = exercise.item, exercise.progress
        typed.require_parts_of(item)
        if typed.answers.items() <= progress.standing.items() and exercise.is_over:
            return
        _require_open(exercise)
        answering.admit(progress, item, rules, typed.answers)
        made_before, avoided_before = _made(exercise), _avoided(exercise)
        submission = Submission(answers=typed.answers, submitted_at=turn.now, hints=progress.hints)
        results = advance(progress, item, rules, submission)
        for part_id in typed.answers:
            exercise.note_typing(part_id, Draft(typed.sequence_at(turn.now)))
        logged = {
            "item_id": exercise.id,
            "submitted_at": turn.now,
            "hints": progress.hints,
            "answers": encode(typed.answers),
            "results": encode(results),
        }
        turn.connection.execute(insert(tables.submissions), logged)

        exercise.is_over = all(exercise.is_shut(part, rules) for part in item.parts)
        if any(result.verdict == "incorrect" for result in results.values()):
            turn.settle("missed")
        elif exercise.is_over:
            turn.settle("right")
        for mistake in _made(exercise) - made_before:
            turn.skill.habit(mistake).note_made(turn.now)
            turn.skill.habit(mistake).avoided_at.clear()
        for mistake in _avoided(exercise) - avoided_before:
            turn.skill.habit(mistake).note_avoided(turn.now)


def reveal_hint(school: School, actor: Actor, exercise_id: int, seen: int) -> None:
    """Reveal the hint after the first `seen`, so that asking twice reveals one."""
    with _turn(school, actor, exercise_id) as turn:
        exercise = turn.exercise
        if seen < exercise.progress.hints:
            return
        _require_open(exercise)
        if exercise.progress.hints == len(exercise.item.hints):
            raise Refused("There are no more hints for this item.")
        exercise.progress.hints += 1
        turn.settle("hinted")


def give_up(school: School, actor: Actor, exercise_id: int) -> None:
    """End an exercise, to see its solution."""
    with _turn(school, actor, exercise_id) as turn:
        if not turn.exercise.is_over:
            turn.settle("missed")
            turn.exercise.is_over = True


def leave(school: School, actor: Actor, exercise_id: int) -> None:
    """Skipping is free in practice. In homework it is a miss, or only easy items would count."""
    with _turn(school, actor, exercise_id) as turn:
        if turn.homework:
            turn.settle("missed")
        turn.exercise.is_over = True


def open_homework(connection: Connection, quiz_id: int, student_id: int, now: datetime) -> Homework:
    """Homework that can be worked on now. Its plan and dates are held until the commit."""
    set_work = homework.load(connection, quizzes.load(connection, quiz_id, "share"), student_id)
    if reason := set_work.refusal(now):
        raise Refused(reason)
    return set_work


@contextmanager
def _turn(school: School, actor: Actor, exercise_id: int) -> Iterator[_Turn]:
    student_id, now = gate.admit(school, actor), school.now()
    with school.database.write() as connection:
        gate.hold(connection, student_id)
        exercise = exercises.load(connection, student_id, exercise_id)
        quiz_id, family = exercise.focus.quiz, exercise.item.family
        set_work = None if quiz_id is None else open_homework(connection, quiz_id, student_id, now)
        skill = skills.load(connection, student_id, family)
        yield _Turn(connection, now, exercise, skill, set_work)
        exercises.store(connection, exercise)
        skills.store(connection, student_id, family, skill)


def _rules(set_work: Homework | None) -> Rules:
    return rules_of(set_work.window) if set_work else Rules()


def _require_open(exercise: Exercise) -> None:
    if exercise.is_over:
        raise Refused("This item is over, so it takes no more answers.")


def _made(exercise: Exercise) -> set[str]:
    return {mistake for part in exercise.progress.parts.values() for mistake in part.mistakes}


def _avoided(exercise: Exercise) -> set[str]:
    """The mistakes whose first part to show them was right at the first try, with no hint."""
    if exercise.progress.hints:
        return set()
    was_right: dict[str, bool] = {}
    for part in exercise.item.parts:
        at_once = exercise.is_correct(part) and len(exercise.progress.of(part.id).values) == 1
        for mistake in part.mistakes:
            was_right.setdefault(mistake.id, at_once)
    if exercise.aim:  # where no draw could show it, a right item has to do
        was_right.setdefault(exercise.aim, exercise.outcome == "right")
    return {mistake for mistake, right in was_right.items() if right} - _made(exercise)
