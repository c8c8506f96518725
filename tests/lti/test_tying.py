import re
from concurrent.futures import ThreadPoolExecutor

from grader.classroom import courses, quizzes, setting
from grader.classroom.access import SERVER
from grader.classroom.people import staff
from tests.support.databases import sqlite_only
from tests.support.lms import ASSISTANT, INSTRUCTOR
from tests.support.quizzing import assistant_in


def code_from(browser, course_id):
    return re.search(
        r'class="secret"><code>(.+?)<', browser.submit(f"/courses/{course_id}/lms/code").text
    )[1]


def titles(school, course_id):
    return [quiz.plan.title for quiz in quizzes.in_course(school, SERVER, course_id)]


def test_an_instructor_ties_a_scripted_course_and_nobody_else_can(campus):
    quiz = campus.scripted_quiz()
    assert "instructor must open" in campus.launch("ana", quiz)[1].text
    assert campus.launch("ta", quiz, roles=(INSTRUCTOR, ASSISTANT))[1].status_code == 403
    browser, reply = campus.teach(quiz)
    assert reply.location == f"/courses/{quiz.course_id}"
    assert "Momentum" in browser.get(reply.location).text
    browser, reply = campus.launch("ana", quiz)
    assert "velocity" in browser.get(reply.location, follow_redirects=True).text


def test_a_course_made_in_passing_gives_way_to_a_scripted_one(campus):
    quiz = campus.scripted_quiz()
    assert campus.course_of(campus.teach()[0]) != quiz.course_id
    assert campus.course_of(campus.teach(quiz)[0]) == quiz.course_id


def test_a_guessed_id_gives_nothing_of_another_teacher(campus, room, school):
    for number, quiz in enumerate([room.quiz(title="Secret"), campus.tied_quiz(title="Secret")]):
        context = f"elsewhere-{number}"
        forged = {"context_history": "course-1"}
        browser, reply = campus.teach(quiz, "stranger", context=context, custom=forged)
        page = browser.get(reply.location)
        assert (page.status_code, "Secret" in page.text) == (404, False)
        assert browser.submit(reply.location).status_code == 404
        assert browser.get(f"/courses/{quiz.course_id}").status_code == 404
        assert titles(school, campus.course_of(browser)) == []
        assert campus.launch("ana", quiz, context=context)[1].status_code == 404
        assert campus.students(quiz.course_id) == []


def test_a_launch_reaches_only_its_own_course(campus):
    first, second = campus.tied_quiz(), campus.scripted_quiz()
    assert campus.course_of(campus.teach(second)[0]) == first.course_id
    assert campus.launch("ana", second)[1].status_code == 404
    browser, _ = campus.teach(second, context="course-2")
    assert browser.get(f"/courses/{second.course_id}").status_code == 200
    assert browser.get(f"/courses/{first.course_id}").status_code == 404


def test_staff_have_the_role_that_the_lms_gives_them(campus):
    quiz = campus.tied_quiz()
    for roles, status in [
        ((ASSISTANT,), 403),
        ((INSTRUCTOR,), 200),
        ((INSTRUCTOR, ASSISTANT), 403),
    ]:
        browser, _ = campus.launch("kim", quiz, roles=roles)
        assert browser.get(f"/courses/{quiz.course_id}/lms").status_code == 200
        assert browser.submit(f"/courses/{quiz.course_id}/lms/code").status_code == status
    assert campus.launch("kim", roles=(ASSISTANT,), choosing=True)[1].status_code == 403
    assert campus.launch("ana", choosing=True)[1].status_code == 403


@sqlite_only
def test_an_e_mail_address_is_not_an_identity(campus, room):
    browser, _ = campus.teach(email=room.email)
    assert browser.get(f"/courses/{room.course_id}").status_code == 404
    assert browser.get("/platforms").status_code == 403


@sqlite_only
def test_only_a_quiz_that_costs_nothing_to_start_starts_by_itself(campus, clock, room):
    course_id = campus.tied_quiz().course_id
    for rules in [{"time_limit_s": 60}, {"room_code": "oak"}, {"opens_at": clock.later(days=1)}]:
        quiz = campus.scripted_quiz(course_id, **rules)
        assert campus.launch("ana", quiz)[1].location == f"/my/quizzes/{quiz.id}"
    mastery = campus.scripted_quiz(course_id, items=[{"family": "adam-step"}], mastery_streak=2)
    browser, reply = campus.launch("ana", mastery)
    assert "in a row" in browser.get(reply.location).text
    timed = campus.scripted_quiz(course_id, time_limit_s=60)
    attempt = room.start(timed, campus.student_in(campus.launch("ana", timed)[0]))
    assert campus.launch("ana", timed)[1].location == f"/attempts/{attempt.id}"
    assert campus.launch("ana")[1].location == "/my"


def test_a_copied_course_has_its_own_quizzes_students_and_scores(campus, lms, school, room):
    first = campus.tied_quiz(title="First")
    second = campus.scripted_quiz(first.course_id, title="Second")
    campus.launch("ana", second)
    copy_id = campus.course_of(campus.teach(first, context="copy")[0])
    campus.teach(first, context="copy")
    assert titles(school, copy_id) == ["First", "Second"]

    student = campus.student_in(campus.launch("ana", second, context="copy")[0])
    copied = quizzes.in_course(school, SERVER, copy_id)[1]
    room.submit(room.start(copied, student), v_new="1")
    campus.deliver()
    assert student.course_id == copy_id != first.course_id
    assert lms.score("ana", second.id, "copy")["scoreGiven"] == 0.5
    assert lms.score("ana", second.id) is None

    setting.change(school, SERVER, copied.id, copied.plan.model_copy(update={"title": "Revised"}))
    history = {"context_history": "copy,course-1"}
    next_id = campus.course_of(campus.teach(second, context="next", custom=history)[0])
    assert titles(school, next_id) == ["First", "Revised"]
    assert campus.launch("ben", first, context="next")[1].status_code == 303


def test_one_imported_link_is_copied_when_its_teacher_says_so(campus, school):
    here, there = campus.tied_quiz(title="Here"), campus.scripted_quiz(title="There")
    campus.teach(there, context="course-2")
    browser, reply = campus.teach(there)
    assert "Copy the quiz here" in browser.get(reply.location).text
    browser.submit(reply.location)
    browser.submit(reply.location)
    assert titles(school, here.course_id) == ["Here", "There"]
    assert campus.student_in(campus.launch("ana", there)[0]).course_id == here.course_id


def test_a_code_ties_an_existing_course_once(campus, room, visit):
    quiz = room.quiz()
    code = code_from(visit(room.teacher), room.course_id)
    browser, _ = campus.teach(quiz)
    path = f"/courses/{campus.course_of(browser)}/lms/handover"
    assert "That code is wrong" in browser.submit(path, {"code": "guess"}).text
    assert browser.submit(path, {"code": code}).location == f"/courses/{room.course_id}"
    assert browser.get(f"/courses/{room.course_id}").status_code == 200
    assert campus.student_in(campus.launch("ana", quiz)[0]).course_id == room.course_id

    other, _ = campus.teach(subject="stranger", context="course-2")
    assert (
        other.submit(f"/courses/{campus.course_of(other)}/lms/handover", {"code": code}).status_code
        == 422
    )


def test_an_owner_who_was_removed_cannot_come_back_with_their_code(campus, room, school, visit):
    code = code_from(visit(room.teacher), room.course_id)
    staff.set_role(school, SERVER, room.course_id, assistant_in(room).teacher_id, "owner")
    staff.remove(school, SERVER, room.course_id, room.teacher.teacher_id)
    browser, _ = campus.teach()
    reply = browser.submit(f"/courses/{campus.course_of(browser)}/lms/handover", {"code": code})
    assert reply.status_code == 422
    assert len(staff.in_course(school, SERVER, room.course_id)) == 1


def test_a_code_from_a_tied_course_gives_a_colleague_copies(campus, school):
    quiz = campus.tied_quiz()
    code = code_from(campus.teach()[0], quiz.course_id)
    browser, _ = campus.teach(quiz, "colleague", context="copy")
    copy_id = campus.course_of(browser)
    browser.submit(f"/courses/{copy_id}/lms/handover", {"code": code})
    assert titles(school, copy_id) == ["Momentum"]
    assert campus.student_in(campus.launch("ana", quiz, context="copy")[0]).course_id == copy_id


def test_an_untied_course_cannot_be_claimed_again(campus, api):
    quiz = campus.tied_quiz()
    assert api.get(f"/api/v1/courses/{quiz.course_id}/lms").json["context_id"] == "course-1"
    assert api.delete(f"/api/v1/courses/{quiz.course_id}/lms").status_code == 204
    assert campus.launch("ana", quiz)[1].status_code == 403
    assert campus.course_of(campus.teach(quiz, "stranger")[0]) != quiz.course_id


def test_simultaneous_first_launches_make_one_of_each(campus, school):
    quiz = campus.tied_quiz()
    with ThreadPoolExecutor(4) as pool:
        replies = [*pool.map(lambda _: campus.teach(subject="new", context="new")[1], range(4))]
        replies += pool.map(lambda _: campus.launch("ana", quiz)[1], range(4))
    assert len({reply.location for reply in replies}) == 2
    assert len(courses.of(school, SERVER)) == 2
    assert len(campus.students(quiz.course_id)) == 1
