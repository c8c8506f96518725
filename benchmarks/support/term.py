"""A large course in the middle of its term, with something for every address to name."""

from datetime import timedelta

from flask import request

from benchmarks.support.crowd import Crowd
from grader.classroom import codes, courses, links, students, teachers, tokens
from grader.classroom.access import SERVER
from grader.classroom.disputes import overriding
from grader.classroom.lms import contexts, members, outbox, platforms
from grader.classroom.papers import making, stored
from grader.classroom.people import invitations, joining
from grader.classroom.plans import WRITTEN_PART
from grader.classroom.practice import crediting, dealing
from grader.classroom.practice.exercises import Focus
from grader.lti import deep_linking, rosters
from tests.support import questions, staffing
from tests.support.lms import INSTRUCTOR, LEARNER, Click
from tests.support.practising import STEP
from tests.support.quizzing import type_in
from tests.support.service import MOMENTUM

QUESTIONS = 10
PRACTISED = 20  # items, by the student and each copy of them
UNNUMBERED_EVERY = 10  # one in so many has no number in the LMS, and waits to be matched


class Term:
    """`times` multiplies the quizzes, their items, the own questions and the student's practice.

    `ids` has a value for each name in an address. They are of `student`, and of the long quiz.
    """

    def __init__(self, room, size, times, seed):
        self.room, self.school, self.teacher = room, room.school, room.teacher
        crowd = Crowd(room, seed, times)
        self.student, self.quiz, self.sat = (
            crowd.learners[-1].actor,
            crowd.quizzes[-1],
            crowd.attempt,
        )
        self.ids = {"course_id": room.course_id, "quiz_id": self.quiz.id}
        with self.school.database.write():
            self._practise(crowd, times)
            self._begin_exam(crowd)
            self._dispute()
        crowd.grow_to(size)
        with self.school.database.write():
            self._print_papers(times)
            self._write_questions(times)
            self._staff()
        self.roll = students.in_course(self.school, SERVER, room.course_id)

    def _practise(self, crowd, times):
        crowd.practise()
        for _ in range(PRACTISED * times):
            crowd.learners[-1].practise(self.school, Focus())
        self.mastery, self.concern = crowd.mastery, crowd.concern.model_dump(exclude_none=True)
        goal = (self.mastery.id, self.student.student_id, self.mastery.plan.items[0].id)
        crediting.set_credit(self.school, self.teacher, *goal, crediting.Grounds(reason="Ill."))
        self.ids["exercise_id"] = dealing.resume(self.school, self.student, Focus(**STEP))
        self.ids["follow_up_id"] = crowd.follow_up.id

    def _begin_exam(self, crowd):
        """Everyone is on its first item. The second has a figure."""
        more = [{"family": entry.family} for entry in self.quiz.plan.items[:-2]]
        items = [MOMENTUM, {"family": "match-the-path"}, *more]
        closes_at = self.school.now() + timedelta(days=1)
        self.exam = self.room.quiz(items, "Exam", hints=True, closes_at=closes_at)
        self.unstarted = self.room.quiz(items, "Next")
        for learner in crowd.learners:
            self.open = self.room.start(self.exam, learner.actor)
            type_in(self.room, self.open, v_new="1")

    def _dispute(self):
        """The student's essay has been marked, and has a late save."""
        essay = (self.sat.id, len(self.quiz.plan.items))
        mark = overriding.Override(points=1)
        overriding.set_mark(self.school, self.teacher, *essay, WRITTEN_PART, mark)
        type_in(self.room, self.sat, essay[1], **{WRITTEN_PART: "One more thought."})
        student = students.get(self.school, SERVER, self.student.student_id)
        self.ids |= {
            "attempt_id": self.sat.id,
            "position": essay[1],
            "part_id": WRITTEN_PART,
            "item_id": self.quiz.plan.items[-1].id,
            "student_id": student.id,
            "external_id": student.external_id,
            "code": codes.of_student(self.school, self.teacher, student.id),
        }

    def _print_papers(self, times):
        """Short ones, so that a set can hold the largest class."""
        self.on_paper = self.room.quiz([STEP] * times, "On paper")
        where = (self.school, self.teacher, self.on_paper.id)
        self.ids["set_id"] = making.make(*where, making.Recipients()).id
        self.ids["paper_id"] = stored.one_set(*where, self.ids["set_id"])[1][0].id

    def _write_questions(self, times):
        for number in range(QUESTIONS * times):
            self.ids["question_id"] = questions.write(self.room, title=f"Step {number}").id

    def _staff(self):
        where = (self.school, self.teacher, self.room.course_id)
        self.ids["teacher_id"] = staffing.colleague(self.room, "teacher").teacher_id
        self.invitation_token = staffing.invite(self.room)
        self.ids["invitation_id"] = invitations.pending(*where)[0].id
        self.ids["token_id"] = tokens.create(*where, tokens.NewToken(name="Spare"))[0]
        self.bearer = tokens.create_server_wide(self.school, tokens.NewToken(name="Benchmark"))
        self.class_code = joining.open_course(*where)
        self.setup_token = links.issue(self.school, teachers.SETUP, timedelta(days=1))
        self.newcomer = self.room.student("newcomer")

    def tie(self, lms, client):
        """To an LMS that lists the class, has a link to the long quiz, and has an empty course."""
        self.lms, school, course_id = lms, self.school, self.room.course_id
        lms.interfere = _Services(self.roll).answer
        platform = platforms.add(school, SERVER, platforms.Registration(**lms.registration))
        self.empty_id = courses.create(school, self.teacher, courses.CourseDetails(title="Empty"))
        place = {"platform_id": platform.id, "deployment_id": "deployment-1"}
        for number, tied_id in enumerate((course_id, self.empty_id), start=1):
            contexts.tie(
                school, self.teacher, tied_id, lms_id=f"course-{number}", title="-", **place
            )
        lms.launch(client, Click("teacher", self.quiz.id, roles=(INSTRUCTOR,)))
        rosters.sync(school, SERVER, course_id, withdraw=False)
        outbox.collect(school)
        self.match = members.matches(school, SERVER, course_id)[0]
        asked = {"return_url": f"{lms.url}/chosen", "data": None, "course_id": course_id}
        self.picking = deep_linking.Question(teacher_id=self.teacher.teacher_id, **place, **asked)
        self.ids |= {
            "platform_id": platform.id,
            "member_id": self.match.member.id,
            "named_id": self.quiz.id,
        }


class _Services:
    """They answer at once and check nothing, since it is Ravine that is timed."""

    def __init__(self, roll):
        self.members = [
            {"user_id": f"user-{n}", "roles": [LEARNER], "name": each.name, "email": each.email}
            | ({"lis_person_sourcedid": each.external_id} if n % UNNUMBERED_EVERY else {})
            for n, each in enumerate(roll, start=1)
        ]

    def answer(self):
        replies = {"token": {"access_token": "any"}, "items": {}, "members": vars(self)}
        return replies.get(request.path.split("/")[1])
