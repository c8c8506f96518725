"""What a platform has vouched for, in the classroom's terms."""

from dataclasses import dataclass
from typing import Literal

from grader.classroom.lms.platforms import Platform

LmsRole = Literal["instructor", "assistant", "student"]


@dataclass(frozen=True, kw_only=True)
class Person:
    subject: str
    role: LmsRole | None
    name: str | None = None
    email: str | None = None
    number: str | None = None  # the student number, as on a roster


@dataclass(frozen=True, kw_only=True)
class Link:
    id: str
    line_item_url: str | None = None
    container_url: str | None = None  # where a line item may be made, if it has none


@dataclass(frozen=True, kw_only=True)
class Launch:
    platform: Platform
    deployment_id: str
    context_id: str
    context_title: str
    person: Person
    link: Link | None = None  # absent when the teacher is choosing a quiz for a new one
    named_quiz_id: int | None = None
    members_url: str | None = None
    ancestors: tuple[str, ...] = ()  # contexts that this was copied from; instructors can forge it
