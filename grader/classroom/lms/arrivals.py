"""Letting in someone whom a platform has vouched for, to the one course that their context has."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection, insert, select, update

from grader.classroom import attempts, courses, quizzes, starting, students, teachers
from grader.classroom.access import Actor
from grader.classroom.courses import CourseDetails
from grader.classroom.errors import Forbidden, NotFound, Refused
from grader.classroom.lms import contexts, copies, line_items, members, syncing
from grader.classroom.lms.contexts import Context
from grader.classroom.lms.launches import Launch
from grader.classroom.school import School
from grader.storage.tables import lms as tables
from grader.storage.tables import people
from grader.storage.tables import quizzes as quiz_tables

NOT_SET_UP = "This course is not set up in Ravine yet. Its instructor must open this link first."
UNNAMED = "Unnamed teacher"


@dataclass(frozen=True)
class StaffArrival:
    teacher_id: int
    course_id: int
    quiz_id: int | None
    was_copied: bool


@dataclass(frozen=True)
class StudentArrival:
    student_id: int
    quiz_id: int | None


def admit_student(school: School, launch: Launch) -> StudentArrival:
    with school.database.write() as connection:
        context = _known_context(connection, launch)
        if context is None:
            raise Forbidden(NOT_SET_UP)
        quiz_id = _follow_link(connection, context, launch)
        if launch.named_quiz_id is not None and quiz_id is None:
            raise NotFound("quiz in this course. Ask your teacher to open this link")
        member = members.enrol(school, context, launch.person)
        student = students.load(connection, member.student_id or 0)
        if student.withdrawn:
            raise Forbidden("You have been withdrawn from this course. Ask your teacher.")
    return StudentArrival(student.id, quiz_id)


def attempt_to_open(school: School, student: Actor, quiz_id: int) -> int | None:
    """Their open attempt, or a first one if starting it costs them nothing."""
    student_id = student.student_id or 0
    with school.database.read() as connection:
        plan = quizzes.load(connection, quiz_id).plan
        latest = attempts.load_latest(connection, quiz_id, student_id)
    if latest:
        return latest.id if latest.is_open(school.now()) else None
    if plan.time_limit_s or plan.room_code:
        return None
    try:
        return starting.start(school, student, quiz_id, student_id)[0].id
    except Refused:
        return None  # the quiz's own page says why


def admit_staff(school: School, launch: Launch) -> StaffArrival:
    is_instructor = launch.person.role == "instructor"
    with school.database.write() as connection:
        _take_turn(connection, launch)
        actor = _teacher(connection, launch)
        context = _known_context(connection, launch)
        if is_instructor:
            context = _tie(school, actor, launch, context)
        if context is None:
            raise Forbidden(NOT_SET_UP)
        contexts.seat(
            connection, context.course_id, actor, "teacher" if is_instructor else "assistant"
        )
        syncing.refresh(school, context)
        is_empty = not contexts.has_quizzes(connection, context.course_id)
    source = None
    if is_instructor and is_empty and launch.named_quiz_id:
        source = copies.original(school, actor, launch.named_quiz_id, launch.ancestors)
    if source:
        copies.copy_all(school, actor, source.course_id, context.course_id)
    with school.database.write() as connection:
        _known_context(connection, launch)
        quiz_id = _follow_link(connection, context, launch)
    return StaffArrival(actor.teacher_id or 0, context.course_id, quiz_id, source is not None)


def _take_turn(connection: Connection, launch: Launch) -> None:
    """Hold the platform, so that two first launches tie one course. They also name a deployment."""
    held = select(tables.platforms.c.deployment_ids).filter_by(id=launch.platform.id)
    if not connection.scalar(held.with_for_update(key_share=True)):
        named = {"deployment_ids": [launch.deployment_id]}
        connection.execute(update(tables.platforms).filter_by(id=launch.platform.id), named)


def _teacher(connection: Connection, launch: Launch) -> Actor:
    identity = {"issuer": launch.platform.issuer, "subject": launch.person.subject}
    name = launch.person.name or UNNAMED
    teacher_id = connection.scalar(select(tables.instructors.c.teacher_id).filter_by(**identity))
    if teacher_id is None:
        teacher_id = teachers.create_without_password(connection, name)
        connection.execute(insert(tables.instructors), {**identity, "teacher_id": teacher_id})
    elif launch.person.name:
        connection.execute(update(people.teachers).filter_by(id=teacher_id), {"name": name})
    return Actor(name=name, teacher_id=teacher_id)


def _known_context(connection: Connection, launch: Launch) -> Context | None:
    """The launch's context, held and brought up to date."""
    names = (tables.contexts.c[name] == value for name, value in _names(launch).items())
    context = contexts.find(connection, *names, lock=True)
    if context and launch.members_url not in (None, context.members_url):
        offered = {"members_url": launch.members_url}
        connection.execute(update(tables.contexts).filter_by(id=context.id), offered)
        return replace(context, members_url=launch.members_url)
    return context


def _tie(school: School, actor: Actor, launch: Launch, context: Context | None) -> Context:
    with school.database.write() as connection:
        if context and contexts.has_quizzes(connection, context.course_id):
            return context
        claimed_id = _claim(connection, launch.named_quiz_id)
        if context:
            return contexts.move(school, actor, context, claimed_id) if claimed_id else context
        title = launch.context_title
        course_id = claimed_id or courses.create(school, actor, CourseDetails(title=title))
        known = {"title": title, "members_url": launch.members_url, **_names(launch)}
        return contexts.tie(school, actor, course_id, **known)


def _claim(connection: Connection, quiz_id: int | None) -> int | None:
    """The quiz's course, if a script made it and no context has had it."""
    its_course = select(quiz_tables.quizzes.c.course_id).filter_by(id=quiz_id).scalar_subquery()
    unclaimed = select(people.courses.c.id).filter_by(id=its_course, claimable=True)
    course_id: int | None = connection.scalar(unclaimed.with_for_update(key_share=True))
    return course_id


def _follow_link(connection: Connection, context: Context, launch: Launch) -> int | None:
    if launch.link is None or launch.named_quiz_id is None:
        return None
    quiz_id = copies.resolve(connection, context.course_id, launch.named_quiz_id)
    if quiz_id:
        line_items.learn(connection, context, quiz_id, launch.link)
    return quiz_id


def _names(launch: Launch) -> dict[str, object]:
    return {
        "platform_id": launch.platform.id,
        "deployment_id": launch.deployment_id,
        "lms_id": launch.context_id,
    }
