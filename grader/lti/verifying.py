"""The checks that an id_token must pass before anything in it is believed."""

from typing import TypeVar

from pydantic import ValidationError

from grader.classroom.errors import Forbidden, Invalid
from grader.classroom.fields import explain
from grader.classroom.lms.logins import LaunchRefused, Login
from grader.classroom.lms.platforms import Platform
from grader.classroom.school import School
from grader.lti import names
from grader.lti.claims import Document, Envelope, Message
from grader.lti.signatures import signed_payload

CLOCK_SKEW_S = 60

DocumentT = TypeVar("DocumentT", bound=Document)


def verify(school: School, login: Login, id_token: str) -> Message:
    payload = signed_payload(school, login.platform, id_token)
    _check_envelope(_read(Envelope, payload), login, school.now().timestamp())
    message = _read(Message, payload)
    _check_message(message, login.platform)
    return message


def _read(shape: type[DocumentT], payload: bytes) -> DocumentT:
    try:
        return shape.model_validate_json(payload)
    except ValidationError as error:
        faults = explain(error).replace(f"{names.CORE}/", "")
        raise Invalid(f"A claim of the launch is missing or malformed. {faults}") from None


def _check_envelope(token: Envelope, login: Login, now: float) -> None:
    client_id = login.platform.client_id
    audiences = {token.aud} if isinstance(token.aud, str) else set(token.aud)
    if token.iss != login.platform.issuer:
        raise LaunchRefused("The launch's issuer is not the LMS that began it.")
    if audiences != {client_id} or token.azp not in (None, client_id):
        raise LaunchRefused("The launch is meant for another tool: its audience is not Ravine's.")
    if token.exp <= now:
        raise LaunchRefused("The launch has expired.")
    if max(token.iat, token.nbf) > now + CLOCK_SKEW_S:
        raise LaunchRefused("The launch is dated in the future: a server's clock must be wrong.")
    if token.nonce != login.nonce:
        raise LaunchRefused("The launch's nonce is not this login's, so it may be a replay.")


def _check_message(message: Message, platform: Platform) -> None:
    if message.version != names.VERSION:
        raise Invalid(f"The launch's LTI version is not {names.VERSION}.")
    if platform.deployment_ids and message.deployment_id not in platform.deployment_ids:
        raise Forbidden(
            f"The deployment {message.deployment_id} of this LMS is not registered with Ravine. "
            "Whoever runs this server can add it."
        )
    if message.is_deep_linking:
        if not message.deep_linking or "ltiResourceLink" not in message.deep_linking.accept_types:
            raise Invalid("The LMS's deep linking settings do not accept a link to a quiz here.")
    elif message.message_type != names.RESOURCE_LINK_REQUEST:
        raise Invalid("Ravine does not take launches of this message type.")
    elif message.resource_link is None or not message.target_link_uri:
        raise Invalid("The launch lacks its resource link or its target link.")
