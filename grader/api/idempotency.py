"""Running a POST once, however often its `Idempotency-Key` arrives."""

import base64
import hashlib
import hmac
from collections.abc import Callable
from typing import TYPE_CHECKING

from flask import Response, request
from msgspec import DecodeError, json, msgpack
from sqlalchemy import Connection, NestedTransaction
from werkzeug.exceptions import HTTPException

from grader.classroom import replies
from grader.classroom.drafts import TooLate
from grader.classroom.errors import ClassroomError, Invalid, Refused
from grader.classroom.links import digest
from grader.classroom.replies import Keyed
from grader.serving.errors import error_response
from grader.serving.site import school

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

MAX_KEY_LENGTH = 255

Run = Callable[[], Response]


class _Taken(Exception):
    """An earlier request has the key."""


def once(token_id: int, token: str, run: Run, *, repeatable: bool) -> Response:
    """A success or a 409 is kept. Any other failure changed nothing, and frees the key."""
    from cryptography.fernet import Fernet  # large, and many servers never need it

    key = request.headers["Idempotency-Key"]
    if not 0 < len(key) <= MAX_KEY_LENGTH:
        raise Invalid(f"An Idempotency-Key has 1 to {MAX_KEY_LENGTH} characters.")
    keyed = Keyed(token_id, digest(key), _request_digest())
    # A reply can hold a launch link or a new token, so only its caller's token can read it back.
    cipher = Fernet(base64.urlsafe_b64encode(hmac.digest(token.encode(), b"reply", "sha256")))

    first = replies.find(school(), keyed) if repeatable else None
    if first is None:
        try:
            return _run_and_keep(keyed, cipher, run, repeatable)
        except (_Taken, ClassroomError, HTTPException):  # a repeat can fail before it writes
            if (first := replies.find(school(), keyed)) is None:
                raise
    status, content_type, body = msgpack.decode(cipher.decrypt(first))
    return Response(body, status, {"Idempotent-Replayed": "true"}, content_type=content_type)


def _run_and_keep(keyed: Keyed, cipher: "Fernet", run: Run, repeatable: bool) -> Response:
    """The key is claimed at the call's first write, so its slow work before that holds no lock."""
    savepoints: list[NestedTransaction] = []

    def claim(connection: Connection) -> None:
        if not replies.claim(school(), keyed):
            raise _Taken
        savepoints.append(connection.begin_nested())

    def outcome() -> Response:
        try:
            return run()
        except Refused as refusal:
            if savepoints and not isinstance(refusal, TooLate):  # which keeps the late answer
                savepoints[0].rollback()
            return error_response(refusal.status, str(refusal))

    early = outcome() if repeatable else None
    with school().database.write_when_needed(claim):
        response = early or outcome()
        packed = msgpack.encode((response.status_code, response.content_type, response.data))
        replies.keep(school(), keyed, cipher.encrypt(packed).decode())
    return response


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
