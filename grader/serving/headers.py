"""The security headers of every reply."""

from collections.abc import Iterable
from contextlib import suppress

from flask import Flask, Response, current_app
from sqlalchemy.exc import SQLAlchemyError

from grader.classroom.lms import platforms
from grader.serving.site import is_fetched, school, site

SOURCES = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'"
)


def init_app(app: Flask) -> None:
    app.after_request(_protect)


def policy(*, framed_by: Iterable[str], posts_to: Iterable[str] = ()) -> str:
    forms = " ".join(["'self'", *posts_to])
    ancestors = " ".join(framed_by) or "'none'"
    return f"{SOURCES}; form-action {forms}; frame-ancestors {ancestors}"


def _framers(response: Response) -> list[str]:
    """The last answer is kept, so that a frame can still say that the database is down."""
    if response.mimetype != "text/html" or is_fetched():
        return []  # what a script fetches is never a frame's document
    if response.status_code != 503:
        with suppress(SQLAlchemyError):
            current_app.extensions["framers"] = platforms.framing_origins(school())
    return list(current_app.extensions.get("framers", []))


def _protect(response: Response) -> Response:
    headers = response.headers
    given = dict(headers.to_wsgi_list())
    headers.add("X-Content-Type-Options", "nosniff")
    if "Cache-Control" not in given:
        headers.add("Cache-Control", "no-store")
    if given.get("Content-Type") != "application/json":
        headers.setdefault("Content-Security-Policy", policy(framed_by=_framers(response)))
        headers.add("Referrer-Policy", "same-origin")
    if site().is_https:
        headers.add("Strict-Transport-Security", "max-age=31536000")
    return response
