"""The log. It names routes and not addresses, so it holds no token, code or answer."""

import logging
import random
import re
import time
import traceback
from types import TracebackType

from flask import Flask, Request, Response, request

SLOW_S = 2
_PROXY_ID = re.compile(r"[\w-]{8,64}", re.ASCII)

logger = logging.getLogger("ravine")

ExceptionInfo = tuple[type[BaseException], BaseException, TracebackType | None]


class _Discreet(logging.Formatter):
    def formatException(self, ei: ExceptionInfo | tuple[None, None, None]) -> str:
        """Where it happened and its type. An exception's message can quote what was typed."""
        kind, _, frames = ei
        return "".join(traceback.format_tb(frames)) + (kind.__qualname__ if kind else "")


def write_to_stderr(*, every_request: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
    logger.addHandler(handler)
    logger.setLevel(logging.INFO if every_request else logging.WARNING)


def init_app(app: Flask) -> None:
    app.request_class = TracedRequest
    app.after_request(_log_request)


class TracedRequest(Request):
    def __init__(self, environ: dict[str, str]) -> None:
        super().__init__(environ)
        given = environ.get("HTTP_X_REQUEST_ID", "")
        environ["ravine.id"] = given if _PROXY_ID.fullmatch(given) else random.randbytes(8).hex()
        self.began = time.monotonic()


def request_id() -> str:
    return str(request.environ["ravine.id"])


def _log_request(response: Response) -> Response:
    response.headers.add("X-Request-Id", request_id())
    seconds = time.monotonic() - request.began  # type: ignore[attr-defined]
    level = logging.WARNING if response.status_code >= 500 or seconds > SLOW_S else logging.INFO
    if logger.isEnabledFor(level):
        facts = request_id(), request.method, request.url_rule, response.status_code, seconds * 1000
        logger.log(level, "id=%s %s %s %d %.0f ms", *facts)
    return response
