"""Calling a platform's services, with access tokens that are kept until they lapse."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from grader.classroom.lms.platforms import Platform
from grader.classroom.school import School
from grader.lti import calls
from grader.lti.claims import Document
from grader.lti.signing import sign

ASSERTION_TYPE = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
LONGEST_TOKEN_S = 3600

BearerToken = Annotated[str, StringConstraints(pattern=r"^[!-~]+$")]


class Grant(Document):
    access_token: BearerToken
    expires_in: float = Field(LONGEST_TOKEN_S, ge=0)


_tokens: dict[tuple[str, str, str], tuple[str, datetime]] = {}


@dataclass(frozen=True)
class Service:
    school: School
    platform: Platform
    scope: str

    def get(self, url: str, media_type: str) -> calls.Reply:
        return self._call("GET", url, {"Accept": media_type})

    def post(self, url: str, media_type: str, document: dict[str, Any]) -> calls.Reply:
        return self._call("POST", url, {"Content-Type": media_type}, json=document)

    def token(self) -> str:
        now = self.school.now()
        token, renew_at = _tokens.get(self._key, ("", now))
        if renew_at <= now:
            grant = self._ask_for_token()
            token = grant.access_token
            lifetime = timedelta(seconds=min(grant.expires_in, LONGEST_TOKEN_S))
            _tokens[self._key] = token, now + 0.9 * lifetime
        return token

    @property
    def _key(self) -> tuple[str, str, str]:
        return self.platform.token_url, self.platform.client_id, self.scope

    def _call(self, method: str, url: str, headers: dict[str, str], **body: Any) -> calls.Reply:
        authorised = {**headers, "Authorization": f"Bearer {self.token()}"}
        try:
            return calls.call(self.platform.origins, method, url, authorised, **body)
        except calls.TokenRejected:
            _tokens.pop(self._key, None)
            raise

    def _ask_for_token(self) -> Grant:
        """A refusal here is about the registration, not about any one score, so none is final."""
        platform = self.platform
        claims = {
            "iss": platform.client_id,
            "sub": platform.client_id,
            "aud": platform.audience or platform.token_url,
            "jti": secrets.token_urlsafe(16),
        }
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": ASSERTION_TYPE,
            "client_assertion": sign(self.school, claims),
            "scope": self.scope,
        }
        try:
            return calls.call(platform.origins, "POST", platform.token_url, {}, data=form).read(
                Grant
            )
        except calls.Declined as error:
            raise calls.Unavailable(f"Ravine was given no access token. {error}") from None
