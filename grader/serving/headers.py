"""The security headers of every reply."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from flask import current_app
from sqlalchemy.exc import SQLAlchemyError

from grader.classroom.lms import platforms
from grader.serving.site import Site, is_fetched, school

SOURCES = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'"
)


def policy(*, framed_by: Iterable[str], posts_to: Iterable[str] = ()) -> str:
    forms = " ".join(["'self'", *posts_to])
    ancestors = " ".join(framed_by) or "'none'"
    return f"{SOURCES}; form-action {forms}; frame-ancestors {ancestors}"


def protective(here: Site, status: int, given: Mapping[str, str]) -> list[tuple[str, str]]:
    """What to add to the headers that a view has ``given``."""
    added = [("X-Content-Type-Options", "nosniff")]
    if "Cache-Control" not in given:
        added.append(("Cache-Control", "no-store"))
    if (content_type := given.get("Content-Type", "")) != "application/json":
        if "Content-Security-Policy" not in given:
            # What a script fetches is never a frame's document.
            is_page = content_type.startswith("text/html") and not is_fetched()
            framers = _framers(status) if is_page else []
            added.append(("Content-Security-Policy", policy(framed_by=framers)))
        added.append(("Referrer-Policy", "same-origin"))
    if here.is_https:
        added.append(("Strict-Transport-Security", "max-age=31536000"))
    return added


def _framers(status: int) -> list[str]:
    """The last answer is kept, so that a frame can still say that the database is down."""
    if status != 503:
        with suppress(SQLAlchemyError):
            current_app.extensions["framers"] = platforms.framing_origins(school())
    return list(current_app.extensions.get("framers", []))
