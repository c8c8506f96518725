"""Practice that a teacher sets on one mistake, for the students who made it in a quiz."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, and_, delete, select

from grader.classroom import attempts, audit, items, quizzes
from grader.classroom.access import Actor, Need, require, require_course
from grader.classroom.audit import Subject
from grader.classroom.errors import NotFound, Refused
from grader.classroom.fields import Line
from grader.classroom.plans import Entry
from grader.classroom.practice import gate, record, skills
from grader.classroom.practice.record import Diagnosis
from grader.classroom.practice.skills import Skill
from grader.classroom.quizzes import Quiz
from grader.classroom.reports import insight
from grader.classroom.reports.insight import AnswerSearch, Scope
from grader.classroom.reports.misconceptions import WrongAnswer
from grader.classroom.reviewing import StudentView
from grader.classroom.school import School
from grader.classroom.wording import plural
from grader.storage.database import upsert
from grader.storage.tables import practice as tables
from grader.storage.tables import quizzes as quiz_tables
from grader.storage.tables.people import students


class Concern(Scope):
    """A row of the misconception report."""

    family: Line
    mistake: Line


@dataclass(frozen=True)
class Member:
    student: str  # the external id
    name: str
    set_at: datetime
    avoided: int  # items in a row, since then, on which it would have shown
    has_overcome: bool


@dataclass(frozen=True)
class FollowUp:
    id: int
    quiz: int
    family: str
    mistake: str
    title: str
    summary: str
    students: list[Member]  # by name

    @property
    def overcome(self) -> int:
        return sum(member.has_overcome for member in self.students)


def set_for_class(school: School, actor: Actor, quiz_id: int, wanted: Concern) -> FollowUp:
    """Setting it again adds only the students who have made the mistake since."""
    quiz = quizzes.get(school, actor, quiz_id, Need.EDIT)
    figure, behind = insight.wrong_answers(school, actor, quiz_id, AnswerSearch(**dict(wanted)))
    if figure is None:
        raise Refused("No student has made this mistake in this quiz.")
    if items.preview(school, actor, quiz.course_id, Entry(family=figure.family)).pinned:
        raise Refused("This question is the same every time, so it cannot be practised.")
    concerned, summary = _allowed_to_know(school, quiz, behind), figure.summary
    named = {"quiz_id": quiz_id, "family": figure.family, "mistake": figure.mistake}
    with school.database.write() as connection:
        dialect = connection.dialect.name
        connection.execute(
            upsert(dialect, tables.follow_ups).on_conflict_do_nothing(),
            named | {"title": figure.title, "summary": summary},
        )
        follow_up_id = connection.scalar(select(tables.follow_ups.c.id).filter_by(**named))
        connection.execute(
            upsert(dialect, tables.follow_up_students).on_conflict_do_nothing(),
            [
                {"follow_up_id": follow_up_id, "student_id": student_id, "set_at": school.now()}
                for student_id in concerned
            ],
        )
        done = f"Set follow-up practice for {plural(len(concerned), 'student')} who {summary}."
        audit.record(school, actor, Subject(quiz.course_id, quiz_id), done)
        return _load(connection, tables.follow_ups.c.id == follow_up_id)[0]


def get(school: School, actor: Actor, follow_up_id: int) -> FollowUp:
    with school.database.read() as connection:
        _quiz_of(connection, actor, follow_up_id, Need.VIEW)
        return _load(connection, tables.follow_ups.c.id == follow_up_id)[0]


def in_course(school: School, actor: Actor, course_id: int) -> list[FollowUp]:
    """Oldest first."""
    its_quizzes = select(quiz_tables.quizzes.c.id).filter_by(course_id=course_id)
    with school.database.read() as connection:
        require_course(connection, actor, course_id, Need.VIEW)
        return _load(connection, tables.follow_ups.c.quiz_id.in_(its_quizzes))


def withdraw(school: School, actor: Actor, follow_up_id: int) -> Quiz:
    """The practice that was done for it stays. Returns the quiz that it followed."""
    with school.database.write() as connection:
        quiz = _quiz_of(connection, actor, follow_up_id, Need.EDIT)
        removed = delete(tables.follow_ups).filter_by(id=follow_up_id)
        summary = connection.scalar(removed.returning(tables.follow_ups.c.summary))
        done = f"Withdrew the follow-up practice for students who {summary}."
        audit.record(school, actor, Subject(quiz.course_id, quiz.id), done)
    return quiz


def waiting_for(school: School, actor: Actor) -> list[Diagnosis]:
    """A student's follow-ups that are still to do. There are none while practice is closed."""
    if actor.student_id is None or gate.closure(school, actor.student_id):
        return []
    return [each for each in record.own(school, actor).to_overcome if each.is_follow_up]


def _allowed_to_know(school: School, quiz: Quiz, behind: list[WrongAnswer]) -> list[int]:
    """The students who may see these marks, since a follow-up tells them that they were wrong."""
    with school.database.read() as connection:
        sat = map(attempts.from_row, connection.execute(attempts.of_quiz(quiz.id)))
        shown = {attempt.id for attempt in sat if StudentView(attempt, school.now()).shows_marks}
    if student_ids := [answer.student_id for answer in behind if answer.attempt in shown]:
        return student_ids
    raise Refused("Release the marks first: a follow-up tells students that they were wrong.")


def _quiz_of(connection: Connection, actor: Actor, follow_up_id: int, need: Need) -> Quiz:
    quiz_id = connection.scalar(select(tables.follow_ups.c.quiz_id).filter_by(id=follow_up_id))
    if quiz_id is None:
        raise NotFound("follow-up")
    quiz = quizzes.load(connection, quiz_id)
    require(connection, actor, quiz.course_id, need, "follow-up")
    return quiz


def _load(connection: Connection, which: ColumnElement[bool]) -> list[FollowUp]:
    made, set_for, skill = tables.follow_ups.c, tables.follow_up_students.c, tables.skills.c
    everyone = (
        select(made.id, made.mistake, students.c.external_id, students.c.name)
        .add_columns(set_for.set_at, skill.progress)
        .join_from(tables.follow_ups, tables.follow_up_students)
        .join(students)
        .outerjoin(
            tables.skills, and_(skill.student_id == students.c.id, skill.family == made.family)
        )
        .where(which, ~students.c.withdrawn)
        .order_by(students.c.name, students.c.id)
    )
    members = defaultdict(list)
    for row in connection.execute(everyone):
        habit = (skills.decode(row.progress) if row.progress else Skill()).habit(row.mistake)
        habit.note_made(row.set_at)
        member = Member(row.external_id, row.name, row.set_at, habit.avoided, habit.is_overcome)
        members[row.id].append(member)
    return [
        FollowUp(
            row.id, row.quiz_id, row.family, row.mistake, row.title, row.summary, members[row.id]
        )
        for row in connection.execute(select(tables.follow_ups).where(which).order_by(made.id))
    ]
