"""Putting the service together."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from config import Settings
from grader.api import door as api_door
from grader.classroom.school import School
from grader.lti import door as lti_door
from grader.serving import errors, floods, headers, logs
from grader.serving.routing import IdConverter
from grader.serving.site import Site
from grader.web import door as web_door

MAX_BODY_BYTES = 1024 * 1024


class App(Flask):
    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Every reply's own headers go on last, where Werkzeug does not check and copy them."""
        began, request_id = time.monotonic(), logs.assign_id(environ)

        def start(status_line: str, given: list[tuple[str, str]], *_: Any) -> Any:
            status = int(status_line[:3])
            added = headers.protective(self.extensions["ravine"], status, dict(given))
            logs.log_request(status, time.monotonic() - began)
            return start_response(status_line, [*given, *added, ("X-Request-Id", request_id)])

        return self.wsgi_app(environ, start)

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Nothing here is async, so no hook need be inspected on every request."""
        return func


def create_app(settings: Settings, school: School) -> Flask:
    """The app, over a database that is already migrated."""
    app = App("ravine", root_path=str(Path(__file__).parent / "web"), static_folder=None)
    app.extensions["ravine"] = Site(school, settings.public_url, settings.public_pages)
    app.config.update(
        SECRET_KEY=school.secret,
        SESSION_COOKIE_NAME="ravine",
        MAX_CONTENT_LENGTH=MAX_BODY_BYTES,
    )
    app.url_map.converters["int"] = IdConverter
    if hops := settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=hops)  # type: ignore[method-assign]
    floods.init_app(app)
    errors.init_app(app)
    web_door.init_app(app)
    api_door.init_app(app)
    lti_door.init_app(app)
    return app
