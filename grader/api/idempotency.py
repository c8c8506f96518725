"""Running a POST once, however often its `Idempotency-Key` arrives."""

import base64
import hashlib
import hmac
from collections.abc import Callable

from cryptography.fernet import Fernet
from flask import Response, request
from msgspec import DecodeError, json, msgpack

from grader.classroom import replies
from grader.classroom.drafts import TooLate
from grader.classroom.errors import Invalid, Refused
from grader.classroom.links import digest
from grader.classroom.replies import Keyed
from grader.serving.errors import error_response
from grader.serving.site import school

MAX_KEY_LENGTH = 255

Run = Callable[[], Response]


def once(token_id: int, token: str, run: Run, *, repeatable: bool) -> Response:
    """A success or a 409 is kept. Any other failure changed nothing, and frees the key."""
    key = request.headers["Idempotency-Key"]
    if not 0 < len(key) <= MAX_KEY_LENGTH:
        raise Invalid(f"An Idempotency-Key has 1 to {MAX_KEY_LENGTH} characters.")
    keyed = Keyed(token_id, digest(key), _request_digest())
    # A reply can hold a launch link or a new token, so only its caller's token can read it back.
    cipher = Fernet(base64.urlsafe_b64encode(hmac.digest(token.encode(), b"reply", "sha256")))

    is_early = repeatable and replies.find(school(), keyed) is None
    early = _outcome(run) if is_early else None
    with school().database.write() as connection:
        if replies.claim(school(), keyed):
            response = early or _outcome(run, undo=connection.begin_nested().rollback)
            packed = msgpack.encode((response.status_code, response.content_type, response.data))
            replies.keep(school(), keyed, cipher.encrypt(packed).decode())
            return response
        first = replies.find(school(), keyed) or ""
    status, content_type, body = msgpack.decode(cipher.decrypt(first))
    return Response(body, status, {"Idempotent-Replayed": "true"}, content_type=content_type)


def _outcome(run: Run, undo: Callable[[], None] | None = None) -> Response:
    try:
        return run()
    except Refused as refusal:
        if undo and not isinstance(refusal, TooLate):  # which keeps the late answer
            undo()
        return error_response(refusal.status, str(refusal))


def _request_digest() -> str:
    """Equal for equal content, whatever the JSON's spacing or the multipart boundary."""
    content = hashlib.sha256(request.full_path.encode() + b"\0")
    if request.mimetype == "multipart/form-data":
        content.update(json.encode(sorted(request.form.items(), key=str)))
        for file in request.files.values():
            content.update(file.read())
            file.seek(0)
        return content.hexdigest()
    body = request.get_data()
    try:
        content.update(json.encode(json.decode(body), order="sorted"))
    except (DecodeError, RecursionError, UnicodeError):
        content.update(body)
    return content.hexdigest()
