"""Links that open one attempt in a browser, for a student whom an LMS has already signed in."""

from datetime import timedelta

from grader.classroom import attempts, links
from grader.classroom.access import Actor, Need
from grader.classroom.school import School

PURPOSE = "launch"
LIFETIME = timedelta(minutes=10)


def issue(school: School, actor: Actor, attempt_id: int) -> str:
    with school.database.read() as connection:
        attempt = attempts.load(connection, actor, attempt_id, Need.EDIT)
    return links.issue(school, PURPOSE, LIFETIME, student=attempt.student_id, attempt=attempt.id)


def check(school: School, token: str) -> None:
    links.peek(school, PURPOSE, token)


def redeem(school: School, token: str) -> tuple[int, int]:
    """The student's id and the attempt's."""
    detail = links.redeem(school, PURPOSE, token)
    return detail["student"], detail["attempt"]
