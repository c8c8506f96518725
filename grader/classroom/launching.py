"""Links that open one attempt in a browser, for a student whom an LMS has already signed in."""

from datetime import timedelta

from grader.classroom import links
from grader.classroom.attempts import Attempt
from grader.classroom.school import School

PURPOSE = "launch"
LIFETIME = timedelta(minutes=10)


def issue(school: School, attempt: Attempt) -> str:
    return links.issue(school, PURPOSE, LIFETIME, student=attempt.student_id, attempt=attempt.id)


def check(school: School, token: str) -> None:
    links.peek(school, PURPOSE, token)


def redeem(school: School, token: str) -> tuple[int, int]:
    """The student's id and the attempt's."""
    detail = links.redeem(school, PURPOSE, token)
    return detail["student"], detail["attempt"]
