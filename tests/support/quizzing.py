"""Quizzes with known answers, and shortcuts for running them."""

from contextlib import suppress

from sqlalchemy import insert, select

from grader.classroom import drafts, finishing, setting, teachers
from grader.classroom.access import SERVER
from grader.classroom.drafts import Answers
from grader.classroom.plans import Plan
from grader.storage.tables.people import staff
from grader.storage.tables.quizzes import scores
from tests.support.service import PASSWORD

# η_max = 1/27 and κ = 9.
BOUND = {"family": "stability-bound", "set": {"a": ["3", "27"]}}
ESSAY = {"family": "written", "prompt": "Why?", "model_answer": "Because.", "points": 4}


def set_exam(room, clock, items, **rules):
    """An hour long, within the next three."""
    exam = {"feedback": "after-close", "time_limit_s": 3600, "closes_at": clock.later(hours=3)}
    return room.quiz(items, **exam | rules)


def edit(room, quiz, **rules):
    return setting.change(room.school, room.teacher, quiz.id, Plan(**dict(quiz.plan) | rules))


def type_in(room, attempt, position=1, sequence=None, **answers):
    """Save a draft, in time or not."""
    with suppress(drafts.TooLate):
        typed = Answers(answers=answers, sequence=sequence)
        drafts.save(room.school, SERVER, attempt.id, position, typed)


def sit(room, quiz, student=None, **answers):
    """A finished attempt with these answers to its first item."""
    attempt = room.start(quiz, student or room.student())
    if answers:
        room.submit(attempt, **answers)
    return finishing.finish(room.school, SERVER, attempt.id)


def stored_score(room, attempt):
    """The score that counts for the attempt's student, with the most that it could be."""
    theirs = select(scores.c.score, scores.c.max_score).filter_by(
        quiz_id=attempt.quiz.id, student_id=attempt.student_id
    )
    with room.school.database.read() as connection:
        return tuple(connection.execute(theirs).one())


def assistant_in(room):
    account = teachers.NewTeacher(name="Aide", email=f"aide-{room.email}", password=PASSWORD)
    with room.school.database.write() as connection:
        teacher_id = teachers.create(connection, account.hashed())
        role = {"course_id": room.course_id, "teacher_id": teacher_id, "role": "assistant"}
        connection.execute(insert(staff), role)
    return teachers.identify(room.school, teacher_id)[0]
