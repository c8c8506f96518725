"""What platforms send, and what it means in the classroom's terms."""

import re
from typing import Annotated, Any
from urllib.parse import parse_qs

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from grader.classroom.fields import Email
from grader.classroom.lms.launches import Launch, Link, LmsRole, Person
from grader.classroom.lms.platforms import Address, Platform
from grader.lti import names
from grader.lti.names import CORE

HISTORY = "context_history"  # the custom parameter that lists the courses that this was copied from


def _tidied(value: object) -> str | None:
    """A descriptive field is never worth refusing a launch for. `$Name` is an unfilled variable."""
    if not isinstance(value, str | int) or str(value).startswith("$"):
        return None
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", str(value)).split())[:200].strip() or None


def _or_none(value: object, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValidationError:
        return None


Identifier = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f]+$", max_length=255)]
ServiceUrl = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f]*$", max_length=2000)]
Label = Annotated[str | None, BeforeValidator(_tidied)]


class Document(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)


class Named(Document):
    name: Label = None
    given_name: Label = None
    family_name: Label = None
    email: Annotated[Email | None, WrapValidator(_or_none)] = None

    def person(self, subject: str, roles: list[str], number: str | None) -> Person:
        name = self.name or _tidied(f"{self.given_name or ''} {self.family_name or ''}")
        return Person(
            subject=subject, role=role_of(roles), name=name, email=self.email, number=number
        )


class Membership(Named):
    user_id: Identifier
    roles: list[str] = []
    status: str | None = None
    lis_person_sourcedid: Label = None


class ContextClaim(Document):
    id: Identifier
    title: Label = None
    label: Label = None


class ResourceLink(Document):
    id: Identifier


class Lis(Document):
    person_sourcedid: Label = None


class GradeService(Document):
    scope: list[str] = []
    lineitem: ServiceUrl | None = None
    lineitems: ServiceUrl | None = None


class RosterService(Document):
    context_memberships_url: ServiceUrl | None = None


class DeepLinkingSettings(Document):
    deep_link_return_url: Address
    accept_types: list[str]
    data: Any = None


class Envelope(Document):
    """The claims that any id_token has."""

    iss: str
    aud: str | list[str]
    azp: str | None = None
    exp: float
    iat: float
    nbf: float = 0
    nonce: str


class Message(Named):
    sub: Identifier
    version: str = Field(alias=f"{CORE}/version")
    message_type: str = Field(alias=f"{CORE}/message_type")
    deployment_id: Identifier = Field(alias=f"{CORE}/deployment_id")
    roles: list[str] = Field(alias=f"{CORE}/roles")
    context: ContextClaim = Field(alias=f"{CORE}/context")
    target_link_uri: str | None = Field(None, alias=f"{CORE}/target_link_uri")
    resource_link: ResourceLink | None = Field(None, alias=f"{CORE}/resource_link")
    # PHP writes an empty map as a list.
    custom: Annotated[dict[str, Label] | None, WrapValidator(_or_none)] = Field(
        None, alias=f"{CORE}/custom"
    )
    lis: Annotated[Lis | None, WrapValidator(_or_none)] = Field(None, alias=f"{CORE}/lis")
    grades: GradeService | None = Field(None, alias=f"{names.SPEC}/lti-ags/claim/endpoint")
    roster: RosterService | None = Field(
        None, alias=f"{names.SPEC}/lti-nrps/claim/namesroleservice"
    )
    deep_linking: DeepLinkingSettings | None = Field(
        None, alias=f"{names.DEEP_LINKING}/deep_linking_settings"
    )

    @property
    def is_deep_linking(self) -> bool:
        return self.message_type == names.DEEP_LINKING_REQUEST

    def launch(self, platform: Platform) -> Launch:
        history = (self.custom or {}).get(HISTORY) or ""
        return Launch(
            platform=platform,
            deployment_id=self.deployment_id,
            context_id=self.context.id,
            context_title=self.context.title or self.context.label or "Untitled course",
            person=self.person(
                self.sub, self.roles, self.lis.person_sourcedid if self.lis else None
            ),
            link=None if self.is_deep_linking else self._link(),
            named_quiz_id=None if self.is_deep_linking else self._named_quiz(),
            members_url=(self.roster and self.roster.context_memberships_url) or None,
            ancestors=tuple(history.split(",")),
        )

    def _link(self) -> Link | None:
        if self.resource_link is None:
            return None
        grades = self.grades or GradeService()
        container_url = grades.lineitems if names.LINE_ITEM_SCOPE in grades.scope else None
        return Link(
            id=self.resource_link.id, line_item_url=grades.lineitem, container_url=container_url
        )

    def _named_quiz(self) -> int | None:
        """The custom parameter, or else `?quiz=` in the signed target. No quiz has the id 0."""
        [in_target, *_] = parse_qs((self.target_link_uri or "").partition("?")[2]).get("quiz", [""])
        named = (self.custom or {}).get("quiz") or in_target
        if not named:
            return None
        return int(named) if re.fullmatch(r"[0-9]{1,9}", named) else 0


def role_of(roles: list[str]) -> LmsRole | None:
    """Only roles in the course count: an instructor of the institution may be a student here."""
    held = {role.removeprefix(names.COURSE_ROLE).lstrip("#/") for role in roles}
    if "Learner" in held and "Instructor" not in held:  # Open edX's forum assistants are learners
        return "student"
    if any(re.match(r"(Instructor#)?(TeachingAssistant|Grader)", role) for role in held):
        return "assistant"  # Canvas's also carry Instructor
    principal = {role.partition("#")[0] for role in held}
    if principal & {"Instructor", "ContentDeveloper", "Administrator"}:
        return "instructor"
    return "student" if "Learner" in principal else None
