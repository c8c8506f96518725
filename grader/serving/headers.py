"""The security headers of every reply."""

from flask import Flask, Response

from grader.serving.site import site

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


def init_app(app: Flask) -> None:
    app.after_request(_protect)


def _protect(response: Response) -> Response:
    headers = response.headers
    headers.add("X-Content-Type-Options", "nosniff")
    headers.setdefault("Cache-Control", "no-store")
    if response.mimetype != "application/json":
        headers.setdefault("Content-Security-Policy", POLICY)
        headers.add("Referrer-Policy", "same-origin")
    if site().is_https:
        headers.add("Strict-Transport-Security", "max-age=31536000")
    return response
