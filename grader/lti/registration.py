"""How Ravine describes itself to a platform, and Dynamic Registration."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from pydantic import Field

from grader.classroom import links
from grader.classroom.access import SERVER
from grader.classroom.errors import Invalid
from grader.classroom.fields import validated
from grader.classroom.lms import platforms
from grader.classroom.lms.addresses import is_loopback, origin_of
from grader.classroom.lms.platforms import Address, Platform, Registration
from grader.classroom.school import School
from grader.lti import calls, names
from grader.lti.claims import HISTORY, Document, Identifier
from grader.lti.services import BearerToken

TITLE = "Ravine"
DESCRIPTION = "Exercises on optimization in machine learning, marked with the mistake named."
SCOPES = [names.SCORE_SCOPE, names.LINE_ITEM_SCOPE, names.MEMBERS_SCOPE]
CUSTOM = {HISTORY: "$Context.id.history"}
CANVAS_PICKERS = ["assignment_selection", "link_selection"]


@dataclass(frozen=True)
class Tool:
    login_url: str
    launch_url: str
    jwks_url: str

    @property
    def domain(self) -> str:
        return urlsplit(self.launch_url).netloc


class Request(Document):
    openid_configuration: Address
    registration_token: BearerToken | None = None


class Configuration(Document):
    issuer: Address
    authorization_endpoint: Address
    token_endpoint: Address
    jwks_uri: Address
    registration_endpoint: Address
    authorization_server: str | None = None


class Deployed(Document):
    deployment_id: Identifier | None = None


class Registered(Deployed):
    client_id: Identifier
    tool: Deployed = Field(Deployed(), alias=names.TOOL_CONFIGURATION)


def canvas_json(tool: Tool) -> dict[str, Any]:
    placements = [
        *({"placement": at, "message_type": names.DEEP_LINKING_REQUEST} for at in CANVAS_PICKERS),
        {
            "placement": "course_navigation",
            "message_type": names.RESOURCE_LINK_REQUEST,
            "default": "disabled",
        },
    ]
    settings = {"text": TITLE, "selection_width": 1000, "selection_height": 700}
    return {
        "title": TITLE,
        "description": DESCRIPTION,
        "oidc_initiation_url": tool.login_url,
        "target_link_uri": tool.launch_url,
        "public_jwk_url": tool.jwks_url,
        "scopes": SCOPES,
        "custom_fields": CUSTOM,
        "extensions": [
            {
                "platform": "canvas.instructure.com",
                "domain": tool.domain,
                "privacy_level": "public",
                "settings": {**settings, "placements": placements},
            }
        ],
    }


def register(school: School, tool: Tool, token: str, request: Request) -> Platform:
    """The link is used up only by a registration that succeeds."""
    host = links.peek(school, platforms.INVITATION, token)["host"]
    url = request.openid_configuration
    if is_loopback(url) and not is_loopback(host):
        raise Invalid("This link was not made for an LMS on this server's own machine.")
    origins = [str(origin_of(url)), host]
    headers = {"Accept": "application/json"}
    if request.registration_token:
        headers["Authorization"] = f"Bearer {request.registration_token}"
    offered = calls.call(origins, "GET", url, headers).read(Configuration)
    _check(offered, url)
    origins += [str(origin_of(offered.issuer)), str(origin_of(offered.token_endpoint))]
    reply = calls.call(
        origins, "POST", offered.registration_endpoint, headers, json=_metadata(tool)
    )
    registered = reply.read(Registered)
    deployment_id = registered.tool.deployment_id or registered.deployment_id
    registration = {
        "issuer": offered.issuer,
        "client_id": registered.client_id,
        "deployment_ids": [deployment_id] if deployment_id else [],
        "auth_url": offered.authorization_endpoint,
        "token_url": offered.token_endpoint,
        "jwks_url": offered.jwks_uri,
        "audience": offered.authorization_server or None,
        "hosts": [host],
    }
    with school.database.write():
        links.redeem(school, platforms.INVITATION, token)
        return platforms.add(school, SERVER, validated(Registration, registration))


def _check(offered: Configuration, url: str) -> None:
    """People are known by their issuer, so a platform must not take another's name."""
    issuer, source = urlsplit(offered.issuer).hostname, urlsplit(url).hostname
    if not f".{source}".endswith(f".{issuer}"):
        raise Invalid(f"The configuration at {source} cannot speak for the issuer {issuer}.")
    called = (offered.token_endpoint, offered.jwks_uri, offered.issuer)
    if not is_loopback(url) and any(map(is_loopback, called)):
        raise Invalid("The LMS's configuration names addresses on this server's own machine.")


def _metadata(tool: Tool) -> dict[str, Any]:
    picker = {
        "type": names.DEEP_LINKING_REQUEST,
        "target_link_uri": tool.launch_url,
        "label": f"{TITLE} quiz",
        "placements": ["ContentArea", "https://canvas.instructure.com/lti/assignment_selection"],
    }
    return {
        "application_type": "web",
        "grant_types": ["client_credentials", "implicit"],
        "response_types": ["id_token"],
        "token_endpoint_auth_method": "private_key_jwt",
        "client_name": TITLE,
        "initiate_login_uri": tool.login_url,
        "redirect_uris": [tool.launch_url],
        "jwks_uri": tool.jwks_url,
        "scope": " ".join(SCOPES),
        names.TOOL_CONFIGURATION: {
            "domain": tool.domain,
            "description": DESCRIPTION,
            "target_link_uri": tool.launch_url,
            "custom_parameters": CUSTOM,
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "messages": [picker],
            "https://canvas.instructure.com/lti/privacy_level": "public",
        },
    }
