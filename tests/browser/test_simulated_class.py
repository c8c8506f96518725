"""The pages of a class in mid-term, which are fuller than any that other tests make."""

from grader.classroom import quizzes
from grader.classroom.access import SERVER
from grader.classroom.disputes import flags
from grader.classroom.simulation.term import simulate
from tests.support.answering import press
from tests.support.browsing import PHONE, assert_accessible


def test_they_fit_a_phone_and_are_accessible_in_the_dark(open_page, school):
    keys = simulate(school, 30)
    homework, exam, mastery, current = quizzes.in_course(school, SERVER, keys.course_id)
    flagged = flags.in_quiz(school, SERVER, exam.id)[0].attempt
    course = f"/courses/{keys.course_id}"
    page = open_page(viewport=PHONE, color_scheme="dark")

    def check(*addresses):
        for address in addresses:
            assert page.goto(address).ok, address
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], address
            assert_accessible(page)

    page.goto("/sign-in/teacher")
    page.get_by_label("E-mail address").fill(keys.email)
    page.get_by_label("Password").fill(keys.password)
    with page.expect_navigation():
        press(page, "Sign in")
    tabs = ("", "/students", "/gradebook", "/gradebook/files", "/practice", "/settings")
    check(*(course + tab for tab in tabs))
    check(*(f"/quizzes/{exam.id}/{tab}" for tab in ("queue", "extensions", "regrade", "log")))
    check(f"/quizzes/{homework.id}/insight", f"/quizzes/{homework.id}/insight/answers")
    check(f"/quizzes/{current.id}", f"/quizzes/{mastery.id}", f"/attempts/{flagged}/record")

    page.goto(f"/s/{keys.student_code}")
    with page.expect_navigation():
        press(page, "Sign in")
    check("/my", f"/my/quizzes/{exam.id}", "/practice/progress", f"/my/quizzes/{mastery.id}")
