"""Keeps a small database of this release, for every later one to open. Run it once, at release:

    python -m tests.storage.releases.make

Its people are made up, and its keys guard nothing.
"""

import json
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.classroom import answering, extending, finishing, setting, starting, stocking, tokens
from grader.classroom.access import SERVER
from grader.classroom.disputes import overriding
from grader.classroom.lms import arrivals, outbox, platforms
from grader.classroom.lms.launches import Launch, Link, Person
from grader.classroom.papers import making, marks, stored
from grader.classroom.plans import Plan
from grader.classroom.school import School
from grader.classroom.windows import Extension
from grader.storage.backups import back_up
from grader.storage.database import Database
from problems import catalogue
from tests.support import questions
from tests.support.databases import migrated
from tests.support.practising import STEP, Pupil, goal, keys, mistaken
from tests.support.quizzing import BOUND, ESSAY, set_exam, type_in
from tests.support.service import MOMENTUM, PASSWORD, Clock, Room

LMS = "https://lms.example.edu"


def sit_every_family(room, student):
    own = questions.write(room)
    families = [*catalogue.families(), own.family.id]
    attempt = room.start(room.quiz([{"family": name} for name in families], "All"), student)
    for position, item in enumerate(room.items(attempt), start=1):
        mistakes = [mistake.id for part in item.parts for mistake in part.mistakes]
        room.submit(attempt, position, **mistaken(item, mistakes[0]) if mistakes else keys(item))
    answering.flag(room.school, student, attempt.id, 1, answering.Flag(note="Look again?"))
    finishing.finish(room.school, student, attempt.id)
    mark = overriding.Override(points=0.1, reason="The working was right.")
    part = room.items(attempt)[0].parts[0]
    overriding.set_mark(room.school, room.teacher, attempt.id, 1, part.id, mark)


def practise(room, student):
    pupil = Pupil(room, student)
    pupil.slip(pupil.resume(**STEP))
    pupil.get_right(2, **goal(room.quiz([STEP], "Mastery", mastery_streak=2)))


def mark_on_paper(room):
    quiz = room.quiz([BOUND], "On paper")
    place = room.school, room.teacher, quiz.id
    _, [paper, *_] = stored.one_set(*place, making.make(*place, making.Recipients()).id)
    marks.enter(*place, paper.id, marks.Marks(points=[0.5]))


def arrive_from_an_lms(school):
    urls = {f"{name}_url": f"{LMS}/{name}" for name in ("auth", "token", "jwks")}
    registration = platforms.Registration(issuer=LMS, client_id="1", deployment_ids=["1"], **urls)
    course = {"deployment_id": "1", "context_id": "1", "context_title": "From an LMS"}
    course["platform"] = platforms.add(school, SERVER, registration)
    teacher = Person(subject="t", role="instructor")
    course_id = arrivals.admit_staff(school, Launch(person=teacher, **course)).course_id
    quiz = setting.create(school, SERVER, course_id, Plan(title="Linked", items=[BOUND]))
    link = Link(id="1", line_item_url=f"{LMS}/items/1")
    student = Person(subject="s", role="student")
    launch = Launch(person=student, link=link, named_quiz_id=quiz.id, **course)
    student_id = arrivals.admit_student(school, launch).student_id
    finishing.finish(school, SERVER, starting.start(school, SERVER, quiz.id, student_id)[0].id)
    outbox.collect(school)


def leave_an_exam_open(room, clock, student):
    exam = set_exam(room, clock, [MOMENTUM, ESSAY], title="Exam")
    extra = Extension(extra_time_s=600)
    extending.extend(room.school, room.teacher, exam.id, student.student_id, extra)
    attempt = room.start(exam, student)
    room.submit(attempt, v_new="1")
    type_in(room, attempt, sequence=2**50, theta_new="4,8")
    room.submit(attempt, 2, answer="Because.")
    room.student()
    stocking.fill_due(room.school)
    return attempt


def fill(school, clock):
    """What a later release needs to sign in, and must find."""
    room = Room(school, is_admin=True)
    student = room.student("007", "शर्मा", section="Monday")
    sit_every_family(room, student)
    practise(room, student)
    mark_on_paper(room)
    arrive_from_an_lms(school)
    return {
        "open_attempt": leave_an_exam_open(room, clock, student).id,
        "teacher": {"email": room.email, "password": PASSWORD},
        "code": room.code(student),
        "token": tokens.create_server_wide(school, tokens.NewToken(name="release")),
    }


def main():
    kept, clock = Path(__file__).with_name(f"{version('ravine')}.sqlite3"), Clock()
    with (
        TemporaryDirectory() as folder,
        closing(Database(migrated(f"sqlite:///{folder}/new.sqlite3"))) as database,
    ):
        facts = fill(School(database, clock), clock)
        back_up(database, kept)
    kept.with_suffix(".json").write_text(json.dumps(facts, indent=2) + "\n")


if __name__ == "__main__":
    main()
