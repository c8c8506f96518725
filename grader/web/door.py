"""Attaching the pages to the app."""

from flask import Flask, Response, redirect, request, url_for
from flask_wtf.csrf import CSRFError, CSRFProtect
from werkzeug.wrappers import Response as BaseResponse

from grader.classroom.zones import to_wall_clock
from grader.serving.errors import error_response, wants_json
from grader.serving.routing import blueprints_in
from grader.serving.site import site
from grader.web import assets, item_form, markup
from grader.web.sessions import FrameableSessions, SignInNeeded, viewer

csrf = CSRFProtect()


def init_app(app: Flask) -> None:
    app.session_interface = FrameableSessions()
    # A form must outlast a long exam, and a proxy may rewrite the host that a referrer names.
    app.config.update(WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_SSL_STRICT=False)
    csrf.init_app(app)
    assets.init_app(app)
    markup.init_app(app)
    item_form.init_app(app)
    app.jinja_env.filters["when"] = to_wall_clock
    app.context_processor(_page_context)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(SignInNeeded, _to_sign_in)
    for blueprint in blueprints_in("grader.web.pages"):
        app.register_blueprint(blueprint)
    for name in ("launch", "reading"):
        csrf.exempt(app.blueprints[name])


def _page_context() -> dict[str, object]:
    return {"viewer": viewer(), "public_pages": site().public_pages}


def _stale_form(_error: CSRFError) -> Response:
    return error_response(400, "This form has expired. Go back, reload the page and try again.")


def _to_sign_in(error: SignInNeeded) -> BaseResponse:
    if wants_json() or request.method != "GET":
        return error_response(error.status, str(error))
    return redirect(url_for(error.endpoint, next=request.full_path.rstrip("?")))
