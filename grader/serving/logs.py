"""The log. It names routes and not addresses, so it holds no token, code or answer."""

import logging
import random
import re
import traceback
from types import TracebackType
from typing import Any

from flask import request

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


def assign_id(environ: dict[str, Any]) -> str:
    given = environ.get("HTTP_X_REQUEST_ID")
    assigned: str = given if given and _PROXY_ID.fullmatch(given) else random.randbytes(8).hex()
    environ["ravine.id"] = assigned
    return assigned


def request_id() -> str:
    return str(request.environ["ravine.id"])


def log_request(status: int, seconds: float) -> None:
    level = logging.WARNING if status >= 500 or seconds > SLOW_S else logging.INFO
    if logger.isEnabledFor(level):
        facts = request_id(), request.method, request.url_rule, status, seconds * 1000
        logger.log(level, "id=%s %s %s %d %.0f ms", *facts)
