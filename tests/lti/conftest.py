from datetime import UTC, datetime

import pytest

from grader.classroom import codes, courses, setting, students
from grader.classroom.access import SERVER
from grader.classroom.lms import platforms
from grader.classroom.plans import Plan
from grader.lti import calls, grades, services, signatures, signing
from tests.support.lms import INSTRUCTOR, Click, Lms
from tests.support.service import MOMENTUM


class Campus:
    """An LMS that is registered with Ravine, and shortcuts through both."""

    def __init__(self, app, school, clock, lms):
        self.app, self.school, self.clock, self.lms = app, school, clock, lms
        self.platform = platforms.add(school, SERVER, platforms.Registration(**lms.registration))

    def browser(self):
        return self.app.test_client()

    def launch(self, subject, quiz=None, **details):
        """A new browser, and the reply to its launch."""
        browser = self.browser()
        return browser, self.lms.launch(browser, Click(subject, quiz and quiz.id, **details))

    def teach(self, quiz=None, subject="teacher", **details):
        return self.launch(subject, quiz, roles=(INSTRUCTOR,), **details)

    def scripted_quiz(self, course_id=None, title="Momentum", items=(MOMENTUM,), **rules):
        details = courses.CourseDetails(title="Made by a script")
        course_id = course_id or courses.create(self.school, SERVER, details)
        return setting.create(
            self.school, SERVER, course_id, Plan(title=title, items=list(items), **rules)
        )

    def tied_quiz(self, **rules):
        quiz = self.scripted_quiz(**rules)
        self.teach(quiz)
        return quiz

    def students(self, course_id):
        return students.in_course(self.school, SERVER, course_id)

    def student_in(self, browser):
        with browser.session_transaction() as session:
            return codes.identify(self.school, session["id"])[0]

    def course_of(self, browser):
        with browser.session_transaction() as session:
            return session["course"]

    def deliver(self, after_s=1):
        self.clock.advance(seconds=after_s)
        grades.deliver(self.school)


@pytest.fixture
def clock(clock):
    """The LMS reads the real clock."""
    clock.now = datetime.now(UTC)
    return clock


@pytest.fixture
def lms(app, site_url, monkeypatch):
    app.config["SERVER_NAME"] = site_url.removeprefix("http://")
    monkeypatch.setattr(calls, "PAUSE_S", 0)
    # These are kept by address, and an earlier test's LMS may have had the same port.
    monkeypatch.setattr(signatures, "_fetched", {})
    monkeypatch.setattr(services, "_tokens", {})
    # Tests move Ravine's clock ahead of the LMS's, which refuses a token from its future.
    monkeypatch.setattr(signing, "BACKDATING_S", 10**6)
    monkeypatch.setattr(signing, "LIFETIME_S", 2 * 10**6)
    with Lms(site_url) as lms:
        yield lms


@pytest.fixture
def campus(app, school, clock, lms):
    return Campus(app, school, clock, lms)
