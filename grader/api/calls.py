"""A typed function as a REST call: its signature validates the request and documents it.

A function takes the ids in its path and any of `actor`, `body` (JSON), `query` and `file`. It
returns what its annotation says, a `Reply` to choose the status, or a `Response` holding a file.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Generic, Literal, TypeVar, get_args, get_origin, get_type_hints

from flask import Blueprint, Response, request
from pydantic import TypeAdapter, ValidationError
from werkzeug.exceptions import BadRequest

from grader.api import bodies, idempotency
from grader.classroom import tokens
from grader.classroom.access import Actor
from grader.classroom.errors import Invalid, Unauthenticated
from grader.classroom.fields import explain
from grader.serving.site import API_PREFIX, site

Method = Literal["GET", "POST", "PUT", "DELETE"]
T = TypeVar("T")
ViewT = TypeVar("ViewT", bound=Callable[..., Any])


@dataclass(frozen=True, slots=True)
class Reply(Generic[T]):
    body: T
    status: int


@dataclass(frozen=True)
class Call:
    method: Method
    path: str
    view: Callable[..., Any]
    statuses: tuple[int, ...]
    files: tuple[str, ...]
    max_bytes: int | None
    repeatable: bool

    @cached_property
    def takes(self) -> dict[str, Any]:
        return get_type_hints(self.view, include_extras=True)

    @cached_property
    def returns(self) -> TypeAdapter[Any] | None:
        """The JSON that it replies with, if any."""
        annotation = self.takes["return"]
        if Response in (members := get_args(annotation)):
            [annotation] = (member for member in members if member is not Response)
        if get_origin(annotation) is Reply:
            [annotation] = get_args(annotation)
        return None if annotation in (type(None), Response) else TypeAdapter(annotation)

    def serve(self, **ids: Any) -> Response:
        environ = request.environ
        secret = _bearer_token(environ.get("HTTP_AUTHORIZATION", ""))
        here = site()
        actor, token_id = tokens.authenticate(here.school, secret)
        here.token_rate.count(token_id, here.school.now())
        if self.max_bytes:
            request.max_content_length = self.max_bytes
        if self.method == "POST" and "HTTP_IDEMPOTENCY_KEY" in environ:
            run = partial(self._run, actor, ids)
            return idempotency.once(token_id, secret, run, repeatable=self.repeatable)
        return self._run(actor, ids)

    def _run(self, actor: Actor, ids: dict[str, Any]) -> Response:
        outcome = self.view(**ids, **self._arguments(actor))
        if isinstance(outcome, Response):
            return outcome
        if self.returns is None:
            return Response(status=204)
        status = self.statuses[0]
        if isinstance(outcome, Reply):
            outcome, status = outcome.body, outcome.status
        body = self.returns.dump_json(outcome, by_alias=True)
        return Response(body, status, content_type="application/json")

    def _arguments(self, actor: Actor) -> dict[str, Any]:
        arguments: dict[str, Any] = {"actor": actor} if "actor" in self.takes else {}
        try:
            if query := self.takes.get("query"):
                arguments["query"] = query.model_validate(request.args.to_dict())
            if body := self.takes.get("body"):
                arguments["body"] = bodies.read(body, _whole_body())
        except ValidationError as error:
            is_malformed = error.errors()[0]["type"] == "json_invalid"
            raise (BadRequest if is_malformed else Invalid)(explain(error)) from None
        if "file" in self.takes:
            if "file" not in request.files:
                raise Invalid("Send the file as multipart/form-data, in a field named “file”.")
            arguments["file"] = request.files["file"]
        return arguments


class Calls(Blueprint):
    """A group of calls, under one heading of the documentation."""

    def __init__(self, heading: str, import_name: str) -> None:
        name = f"api_{import_name.rpartition('.')[2]}"
        super().__init__(name, import_name, url_prefix=API_PREFIX)
        self.heading = heading
        self.calls: list[Call] = []

    def call(
        self,
        method: Method,
        path: str,
        *statuses: int,
        files: tuple[str, ...] = (),
        max_bytes: int | None = None,
        repeatable: bool = False,
    ) -> Callable[[ViewT], ViewT]:
        """`files` are the media types that it can reply with, besides JSON.

        A POST is `repeatable` if running it twice does no harm. It then keeps its own short
        transactions under an idempotency key, where others run in one with their stored reply.
        """

        def register(view: ViewT) -> ViewT:
            call = Call(method, path, view, statuses or (200,), files, max_bytes, repeatable)
            self.calls.append(call)
            self.add_url_rule(path, view.__name__, call.serve, methods=[method])
            return view

        return register


def _whole_body() -> bytes:
    body = request.get_data()
    if request.content_length is None:
        request.stream.read(1)  # Werkzeug stops quietly at the limit, and objects only past it
    return body


def _bearer_token(authorization: str) -> str:
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        raise Unauthenticated("Send a token in the header “Authorization: Bearer TOKEN”.")
    return secret.strip()
