"""Every call that Ravine makes to a platform: to its own hosts only, briefly, and no further."""

import re
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from grader.classroom.errors import ClassroomError
from grader.classroom.fields import explain, storable
from grader.classroom.lms.addresses import is_loopback, origin_of

if TYPE_CHECKING:
    import httpx2

TIME_LIMIT_S = 10.0
MAX_REPLY_BYTES = 8 * 1024 * 1024
TRIES = 5
PAUSE_S = 0.1

_JSON_MESSAGE = re.compile(r'"(?:message|error_description)": ?"([^"\\]+)"')

T = TypeVar("T")


class CallFailed(ClassroomError):
    status = 424


class Declined(CallFailed):
    """Asking again would get the same answer."""


class Unavailable(CallFailed):
    """It may work later."""

    def __init__(self, message: str, retry_after_s: float = 0) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s


class TokenRejected(Unavailable):
    pass


@dataclass(frozen=True)
class Reply:
    body: bytes
    next_url: str | None

    def read(self, shape: type[T]) -> T:
        try:
            return TypeAdapter(shape).validate_json(self.body)
        except ValidationError as error:
            raise Declined(f"The LMS's reply cannot be read. {explain(error)}") from None


def require_registered(origins: Collection[str], url: str) -> None:
    origin = origin_of(url)
    if origin is None:
        raise Declined("The LMS gave an address that is not a plain HTTPS one.")
    if origin not in origins:
        raise Declined(
            f"{origin} is not among this platform's hosts. Ravine's administrator can add it."
        )


def call(
    origins: Collection[str], method: str, url: str, headers: dict[str, str], **body: Any
) -> Reply:
    """`body` is `json=` or `data=`. Redirects are not followed."""
    import httpx2  # slow to import, and most servers never need it

    require_registered(origins, url)
    deadline = time.monotonic() + TIME_LIMIT_S
    headers = {"User-Agent": "Ravine", "Accept-Encoding": "identity", **headers}
    client = _client(use_proxy=not is_loopback(url))
    try:
        with client.stream(method, url, headers=headers, timeout=TIME_LIMIT_S, **body) as response:
            content = _content(response, deadline)
            following = response.links.get("next", {}).get("url")
            next_url = str(response.url.join(following)) if following else None
    except (httpx2.InvalidURL, UnicodeError):
        raise Declined("The LMS gave an address that cannot be read.") from None
    except httpx2.TimeoutException:
        raise Unavailable("The LMS did not answer in time.") from None
    except httpx2.HTTPError as error:
        raise Unavailable(f"The LMS cannot be reached ({str(error)[:100]}).") from None
    if not response.is_success:
        raise _failure(response, content)
    return Reply(content, next_url)


def persistently(action: Callable[[], T]) -> T:
    """Try a few times, but not for long: someone is waiting."""
    deadline = time.monotonic() + TIME_LIMIT_S / 2
    for _ in range(TRIES - 1):
        try:
            return action()
        except Unavailable as error:
            pause_s = max(PAUSE_S, error.retry_after_s)
            if time.monotonic() + pause_s > deadline:
                raise
            time.sleep(pause_s)
    return action()


@cache
def _client(*, use_proxy: bool) -> "httpx2.Client":
    import httpx2

    return httpx2.Client(trust_env=use_proxy, follow_redirects=False)


def _content(response: "httpx2.Response", deadline: float) -> bytes:
    content = bytearray()
    for chunk in response.iter_raw():
        content += chunk
        if len(content) > MAX_REPLY_BYTES:
            raise Declined("The LMS's reply is too large.")
        if time.monotonic() > deadline:
            raise Unavailable("The LMS did not answer in time.")
    return bytes(content)


def _failure(response: "httpx2.Response", content: bytes) -> CallFailed:
    status = response.status_code
    said = " ".join(storable(content[:300].decode(errors="replace")).split())
    if quoted := _JSON_MESSAGE.search(said):
        said = quoted[1]
    shown = response.reason_phrase if not said or said.startswith("<") else said
    message = f"The LMS answered {status}: {shown}"
    if status == 401:
        return TokenRejected(message)
    # Older Canvas throttles with a 403.
    if status >= 500 or status in (408, 425, 429) or "Rate Limit Exceeded" in said:
        wait = response.headers.get("Retry-After", "")
        return Unavailable(message, float(wait) if wait.isdecimal() else 0)
    return Declined(message)
