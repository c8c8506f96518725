"""The running site, as a view reaches it."""

from dataclasses import dataclass, field
from typing import Any

from flask import current_app, request, url_for

from grader.classroom.school import School
from grader.serving.rates import Rate

API_PREFIX = "/api/v1"


@dataclass(frozen=True)
class Site:
    school: School
    public_url: str | None
    public_pages: bool
    token_rate: Rate = field(default_factory=lambda: Rate(requests=100_000, window_s=60))

    @property
    def is_https(self) -> bool:
        return (self.public_url or "").startswith("https:")


def site() -> Site:
    current: Site = current_app.extensions["ravine"]
    return current


def school() -> School:
    return site().school


def origin() -> str:
    return site().public_url or request.host_url.rstrip("/")


def external_url(endpoint: str, **values: Any) -> str:
    """An address to hand to someone else."""
    return origin() + url_for(endpoint, **values)


def is_fetched() -> bool:
    """By Ravine's own script. An Android app sends this header too, with its name, on any page."""
    return request.environ.get("HTTP_X_REQUESTED_WITH") == "fetch"


def client_address() -> str:
    return request.remote_addr or ""
