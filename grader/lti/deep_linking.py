"""Deep Linking: the platform asks which quiz a new link is to open, and Ravine answers."""

import secrets
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

from grader.classroom import links
from grader.classroom.access import Actor
from grader.classroom.errors import NotFound
from grader.classroom.lms import platforms
from grader.classroom.lms.platforms import Platform
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.lti import names
from grader.lti.grades import line_item_for
from grader.lti.signing import sign

PURPOSE = "lti-deep-link"
LIFETIME = timedelta(hours=8)  # time enough to build a quiz


@dataclass(frozen=True)
class Question:
    platform_id: int
    deployment_id: str
    return_url: str
    data: Any
    teacher_id: int
    course_id: int


def keep(school: School, question: Question) -> str:
    return links.issue(school, PURPOSE, LIFETIME, **asdict(question))


def recall(school: School, actor: Actor, token: str) -> tuple[Question, Platform]:
    question = Question(**links.peek(school, PURPOSE, token))
    if question.teacher_id != actor.teacher_id:
        raise NotFound("request from an LMS")
    with school.database.read() as connection:
        return question, platforms.load(connection, question.platform_id)


def answer(
    school: School, question: Question, platform: Platform, quiz: Quiz | None, launch_url: str
) -> str:
    """The signed response. With no quiz, it tells the platform that the teacher cancelled."""
    claims = {
        "iss": platform.client_id,
        "aud": platform.issuer,
        "nonce": secrets.token_urlsafe(16),
        f"{names.CORE}/deployment_id": question.deployment_id,
        f"{names.CORE}/message_type": "LtiDeepLinkingResponse",
        f"{names.CORE}/version": names.VERSION,
        f"{names.DEEP_LINKING}/content_items": [_item(quiz, launch_url)] if quiz else [],
    }
    if question.data is not None:
        claims[f"{names.DEEP_LINKING}/data"] = question.data
    return sign(school, claims)


def _item(quiz: Quiz, launch_url: str) -> dict[str, Any]:
    return {
        "type": "ltiResourceLink",
        "url": launch_url,
        "title": quiz.plan.title,
        "custom": {"quiz": str(quiz.id)},
        "lineItem": line_item_for(quiz),
    }
