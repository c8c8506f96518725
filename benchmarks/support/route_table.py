"""How to ask each route for real work. One that needs only `Term.ids`, and no body, has no row."""

import io
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import parse_qsl, urlsplit

from sqlalchemy import delete

from grader.classroom import launching
from grader.classroom.access import SERVER
from grader.classroom.lms import handovers, platforms
from grader.classroom.plans import WRITTEN_PART
from grader.exchange import question_files
from grader.lti import deep_linking
from grader.storage.tables.lms import members
from tests.support import questions
from tests.support.forms import Form
from tests.support.lms import INSTRUCTOR, Click
from tests.support.practising import STEP
from tests.support.service import PASSWORD

STUDENTS = {"attempt", "practice", "student", "reading", "join.welcome", "sign_in.out"}
STRANGERS = {
    *("asset", "math_font", "health", "home", "catalogue", "lessons", "lab", "api_reference"),
    *("sign_in", "launch", "join", "invitation", "lti"),
}
ALWAYS_REFUSED = {("lti.launch", "GET")}  # it only says that it is for an LMS to call


@dataclass
class Ask:
    """With a body, it is of the method that is not GET. `values` fill the address and its query.

    A body or a value may be a function of the client, which is not timed.
    """

    endpoint: str
    body: object = None
    note: str = ""
    values: dict = field(default_factory=dict)
    status: int | None = None  # if a success is not below 400
    is_kept: bool = False  # many transactions are its job, so it cannot be inside one


def ask(endpoints, body=None, note="", *, status=None, is_kept=False, **values):
    return [Ask(endpoint, body, note, values, status, is_kept) for endpoint in endpoints.split()]


def values_for(term):
    """By blueprint or endpoint, where they differ from `Term.ids`."""
    goal = {"quiz_id": term.mastery.id, "item_id": term.mastery.plan.items[0].id}
    groups = {
        "attempt api_attempts": {"attempt_id": term.open.id, "position": 1},
        "api_attempts.get_figure": {"position": 2, "number": 1},
        "marks.flag api_disputes.answer_flag": {"position": 1},
        "mastery practice marks.credit api_practice.list_mastery": goal,
        "api_practice.credit_mastery api_practice.lift_mastery_credit": goal,
        "papers api_papers": {"quiz_id": term.on_paper.id},
        "student.start api_attempts.start_attempt": {"quiz_id": term.unstarted.id},
        "builder.delete api_quizzes.delete_quiz": {"quiz_id": term.unstarted.id},
        "quiz.extend_everyone api_running.watch_quiz": {"quiz_id": term.exam.id},
        "lms.accept lms.copy_link api_lms.accept_course": {"course_id": term.empty_id},
        "catalogue": {"family_id": "momentum-step"},
        "lessons": {"topic": "momentum"},
        "join": {"code": term.class_code},
        "launch": {"token": lambda _: launching.issue(term.school, SERVER, term.open.id)},
        "invitation": {"token": term.invitation_token},
        "sign_in.setup": {"token": term.setup_token},
        "picker": {"token": lambda _: deep_linking.keep(term.school, term.picking)},
        "asset": {"version": "any", "name": "ravine.css"},
    }
    return {name: values for names, values in groups.items() for name in names.split()}


def rows(term, other_lms):
    for group in (_entering, _answering, _setting, _people, _marking):
        for asked in group(term):
            yield from asked
    for asked in _lms(term, other_lms):
        yield from asked


def _as_shown(path, **changes):
    return lambda client: Form(client, client.get(path)).fields.to_dict(flat=False) | changes


def _file(content):
    return lambda _: {"file": (io.BytesIO(content), "upload")}


def _entering(term):
    account = {"name": "New", "email": "new@example.edu", "password": PASSWORD}
    yield ask("sign_in.setup invitation.show", account)
    yield ask("sign_in.teacher", {"email": term.room.email, "password": PASSWORD})
    yield ask("sign_in.student sign_in.personal_link", {"code": term.ids["code"]})
    yield ask("account.change_password", {"current": PASSWORD, "password": PASSWORD})
    yield ask("join.form", {"name": "Nobody Yet"})
    yield ask("home.index catalogue.show", {"ticket": "any", "answer.theta_new": "1"})


def _answering(term):
    answers = {"v_new": "1", "theta_new": "4.2"}
    form = {f"answer.{part}": typed for part, typed in answers.items()}
    yield ask("attempt.act attempt.draft", form)
    yield ask("attempt.show", note="results", attempt_id=term.sat.id)
    yield ask("attempt.show")
    yield ask("api_attempts.submit_answers api_attempts.save_draft", {"answers": answers})
    yield ask("api_attempts.start_attempt", {"student": term.ids["external_id"]})
    yield ask("api_attempts.reveal_hint", {"seen": 0})
    yield ask("api_catalogue.check_answer", {"kind": "number", "key": "1/3", "typed": "0.333"})
    yield ask("reading.preview", {"shape": '{"kind": "number"}', "box": "sqrt(2)/3"})
    yield ask("practice.act practice.draft", {"answer.theta_new": "987"})


def _setting(term):
    course, quiz = term.room.course_id, term.quiz.id
    plan = term.quiz.plan.model_dump(mode="json")
    question = questions.STEP | {"title": "Another"}
    editor = f"/courses/{course}/questions/{term.ids['question_id']}"
    yield ask("courses.create courses.change courses.copy", {"title": "New"})
    yield ask("api_courses.create_course api_courses.change_course", {"title": "New"})
    yield ask("api_courses.copy_course", {"title": "New"})
    yield ask("courses.delete", {"title": "Test 101"})
    yield ask("api_courses.delete_course", {}, title="Test 101")
    yield ask("builder.new builder.edit", _as_shown(f"/quizzes/{quiz}/edit", do="save", title="B"))
    yield ask("builder.copy api_running.copy_quiz", {"course": course})
    yield ask("api_quizzes.create_quiz api_quizzes.change_quiz", plan)
    yield ask("api_running.preview_item", STEP)
    yield ask("quiz.release api_running.set_release", {"release": "held"})
    yield ask("quiz.extend_everyone api_running.extend_everyone", {"extra_time_s": 600})
    yield ask("quiz.extension api_running.extend_student", {"extra_time_s": 600})
    yield ask("questions.new questions.edit", _as_shown(editor, do="save", title="Another"))
    yield ask("api_questions.create_question api_questions.change_question", question)
    yield ask("api_questions.preview_question", question)
    yield ask("questions.set_practice", {"open": "on"})
    yield ask("api_questions.open_question_to_practice", {"in_practice": True})
    yield ask("questions.export", question_id=None)
    exported = _file(question_files.export(term.school, SERVER, course, None)[0])
    yield ask("questions.upload api_questions.import_questions", exported, course_id=term.empty_id)
    yield ask("papers.make api_papers.make_papers", {"again": True})


def _people(term):
    details = {"external_id": "new", "name": "New"}
    listed = "id,name\n" + "".join(f"{each.external_id},{each.name} B\n" for each in term.roll)
    pair = {"kept": "newcomer", "duplicate": term.ids["external_id"]}
    yield ask("roster.add roster.change", details)
    yield ask("api_students.add_student api_students.change_student", details)
    yield ask("api_students.withdraw_student", {"withdrawn": True})
    yield ask("roster.erase", {"confirmed": "on"})
    yield ask("roster.index")
    yield ask("roster.index", note="search", q="an")
    yield ask("roster_upload.preview api_rosters.upload_roster", _file(listed.encode()))
    yield ask("lms.merge api_lms.merge_students", pair)
    yield ask("staff.set_role api_staff.set_role", {"role": "assistant"})
    yield ask("staff.create_token api_staff.create_token", {"name": "New"})


def _marking(term):
    part, each_item = {"part": WRITTEN_PART}, [1] * len(term.on_paper.plan.items)
    late = {"late": True, "typed": "One more thought."}
    yield ask("marks.override", part | {"points": 0})
    yield ask("marks.written_answers", {"points": 0}, attempt=term.sat.id)
    yield ask("api_disputes.override_mark", {"points": 0})
    yield ask("marks.flag api_disputes.answer_flag", {"reply": "Seen."})
    yield ask("marks.leftover", part | late)
    yield ask("api_disputes.accept_leftover", late)
    yield ask("api_disputes.dismiss_leftover", {"late": True})
    yield ask("marks.credit api_practice.credit_mastery", {"reason": "Away."})
    yield ask("papers.enter_marks", {f"points.{n}": 1 for n, _ in enumerate(each_item, start=1)})
    yield ask("api_papers.enter_paper_marks", {"points": each_item})
    looser = {"tolerance": {"mode": "relative", "amount": "5%"}}
    yield ask("disputes.regrade", {"tolerance": "relative", "tolerance.amount": "5"}, "preview")
    yield ask("api_disputes.preview_regrade", looser)
    yield ask("api_disputes.regrade_quiz", looser, is_kept=True)
    yield ask("class_practice.set_follow_up api_practice.set_follow_up", term.concern)
    yield ask("gradebook.file", layout="gradebook")


def _lms(term, other):
    school, lms = term.school, term.lms
    student, teacher = Click("user-1", term.unstarted.id), Click("teacher", roles=(INSTRUCTOR,))
    login = dict(parse_qsl(urlsplit(lms.login_url(student)).query))
    match = term.match

    def state(client):
        return lms.begin(client, student)["state"]

    def invitation(_):
        return platforms.invite(school, SERVER, platforms.Invitation(host=other.url))

    def handover(_):
        return {"code": handovers.offer(school, SERVER, term.room.course_id).code}

    def nobody_known(_):
        with school.database.write() as connection:
            connection.execute(delete(members))
        return {}

    yield ask("lti.login", **login)
    yield ask("lti.login", login)
    yield ask("lti.try_cookie", state=state)
    yield ask("lti.launch", partial(lms.begin, click=student), "a student starts")
    yield ask("lti.launch", partial(lms.begin, click=teacher), "a teacher")
    offer = {"openid_configuration": f"{other.url}/openid", "registration_token": "ticket"}
    yield ask("lti.register", token=invitation, **offer)
    yield ask("picker.answer", {"quiz": term.quiz.id})
    yield ask("lms.stray_link", status=404)
    yield ask("lms.sync", nobody_known, "the first")
    yield ask("lms.sync", {}, "again")
    yield ask("lms.accept api_lms.accept_course", handover)
    yield ask("lms.match", {"verdict": "same", "match": f"{match.member.id}-{match.student.id}"})
    yield ask("api_lms.decide_match", {"student": match.student.external_id})
    yield ask("platforms.add api_platforms.add_platform", other.registration)
    yield ask("platforms.edit api_platforms.change_platform", lms.registration)
    yield ask("platforms.invite api_platforms.invite_platform", {"host": "lms.example.edu"})
