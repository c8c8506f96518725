"""One shape for every error: a page for a person, problem+json for a program."""

from http import HTTPStatus

from flask import Flask, Response, current_app, json, render_template, request
from sqlalchemy import exc
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge

from grader.classroom.errors import ClassroomError, Invalid, Throttled
from grader.serving.logs import logger, request_id
from grader.serving.site import API_PREFIX
from problems.errors import ProblemError

PROBLEM_JSON = "application/problem+json"
RETRY_AFTER_S = 2


def init_app(app: Flask) -> None:
    app.register_error_handler(ClassroomError, _refused)
    app.register_error_handler(ProblemError, lambda error: _refused(Invalid(str(error))))
    app.register_error_handler(HTTPException, _http_error)
    for fault in (exc.OperationalError, exc.InterfaceError, exc.TimeoutError):
        app.register_error_handler(fault, _database_unavailable)
    app.register_error_handler(Exception, _unexpected)


def wants_json() -> bool:
    if request.path.startswith(API_PREFIX):
        return True
    return request.is_json or request.accept_mimetypes.best == "application/json"


def error_response(status: int, detail: str) -> Response:
    title = HTTPStatus(status).phrase
    if wants_json():
        problem = {"type": "about:blank", "title": title, "status": status, "detail": detail}
        return Response(json.dumps(problem), status, content_type=PROBLEM_JSON)
    return Response(render_template("error.html", status=status, detail=detail), status)


def _refused(error: ClassroomError) -> Response:
    response = error_response(error.status, str(error))
    if isinstance(error, Throttled):
        response.headers["Retry-After"] = str(error.retry_after_s)
    if error.status == HTTPStatus.UNAUTHORIZED and request.path.startswith(API_PREFIX):
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _http_error(error: HTTPException) -> Response:
    response = error_response(error.code or 500, _cause(error))
    response.headers.extend(h for h in error.get_headers() if h[0] != "Content-Type")
    return response


def _cause(error: HTTPException) -> str:
    """Werkzeug's own wording names neither the limit nor the call."""
    limit = request.max_content_length or 0
    if isinstance(error, RequestEntityTooLarge) and (request.content_length or 0) > limit:
        return f"The request is too large: it is over {limit:,} bytes."
    if error is request.routing_exception and request.path.startswith(API_PREFIX):
        return f"There is no such {request.method} call. {API_PREFIX}/docs lists them all."
    if error.description == NotFound.description:
        return "There is nothing at this address."
    return error.description or ""


def _database_unavailable(error: exc.SQLAlchemyError) -> Response:
    cause = str(getattr(error, "orig", error)).partition("\n")[0]
    logger.error("id=%s The database is unavailable: %s", request_id(), cause)
    response = error_response(503, "Not saved: the database is unavailable. Try again shortly.")
    response.headers["Retry-After"] = str(RETRY_AFTER_S)
    return response


def _unexpected(error: Exception) -> Response:
    """Flask's own handler would log the address, which can hold a code or a one-time link."""
    if current_app.testing:
        raise error
    logger.error("id=%s Unexpected error", request_id(), exc_info=error)
    return error_response(500, f"That failed on our side. The log has it as {request_id()}.")
