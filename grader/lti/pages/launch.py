"""What a platform calls: login, launch, the key set and registration."""

from urllib.parse import urlencode

from flask import (
    Blueprint,
    Response,
    flash,
    jsonify,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from grader.classroom import links, quizzes
from grader.classroom.access import SERVER
from grader.classroom.errors import ClassroomError, Forbidden, Invalid
from grader.classroom.fields import storable, validated
from grader.classroom.lms import arrivals, keys, logins, platforms
from grader.classroom.lms.addresses import origin_of
from grader.classroom.lms.launches import Launch
from grader.classroom.lms.logins import Login
from grader.lti import binding, deep_linking, registration
from grader.lti.claims import DeepLinkingSettings
from grader.lti.verifying import verify
from grader.serving.errors import error_response
from grader.serving.headers import policy
from grader.serving.site import external_url, school
from grader.web import sessions

blueprint = Blueprint("lti", __name__, url_prefix="/lti")

LOGIN_FIELDS = (
    "iss",
    "client_id",
    "login_hint",
    "lti_message_hint",
    "lti_deployment_id",
    "deployment_id",
    "lti_storage_target",
)
COPIED = (
    "This LMS course is a copy, so it has its own copies of the quizzes, and its own students. "
    "The quizzes kept their dates: check them."
)


def tool() -> registration.Tool:
    return registration.Tool(*map(external_url, ("lti.login", "lti.launch", "lti.jwks")))


@blueprint.get("/jwks")
def jwks() -> Response:
    return jsonify(keys=keys.published(school()))


@blueprint.route("/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    asked = _login_fields()
    if not asked.get("iss") or not asked.get("login_hint"):
        raise Invalid("An LMS begins a login here, with iss and login_hint. Open Ravine from it.")
    deployment_id = asked.get("lti_deployment_id") or asked.get("deployment_id", "")
    platform = platforms.identify(school(), asked["iss"], asked.get("client_id", ""), deployment_id)
    begun = logins.begin(school(), platform)
    # A frame first shows that it keeps cookies: some platforms answer each login only once.
    trial_url = f"{url_for('lti.try_cookie')}?{urlencode({**asked, 'state': begun.state})}"
    response = make_response(
        redirect(trial_url if binding.is_framed() else _authorization_url(begun))
    )
    binding.remember(response, begun)
    return response


@blueprint.get("/login/cookie")
def try_cookie() -> ResponseReturnValue:
    begun = logins.resume(school(), request.args.get("state", ""))
    if binding.has_cookie(begun):
        return redirect(_authorization_url(begun))
    # This page shows a proof, so it is of a login that nobody else can have seen.
    fresh = logins.begin(school(), begun.platform)
    return render_template(
        "lti/new_window.html",
        again_url=f"{url_for('lti.login')}?{urlencode(_login_fields())}",
        storage=_storage(fresh)
        | {"data-value": fresh.proof, "data-next": _authorization_url(fresh)},
    )


@blueprint.route("/launch", methods=["GET", "POST"])
def launch() -> ResponseReturnValue:
    if request.method != "POST":
        raise Invalid("This address is for an LMS to call. Open Ravine from your course there.")
    if fault := request.form.get("error"):
        raise Forbidden(f"The LMS did not sign you in ({fault[:80]}). Reload its page.")
    begun = logins.resume(school(), request.form.get("state", ""))
    message = verify(school(), begun, request.form.get("id_token", ""))
    if not (binding.has_cookie(begun) or binding.has_stored_proof(begun)):
        return render_template("lti/unbound.html", storage=_storage(begun)), 401
    logins.spend(school(), begun)
    arriving = message.launch(begun.platform)
    if arriving.person.role is None:
        raise Forbidden("Ravine is for a course's students and staff, and your role is neither.")
    if message.is_deep_linking and arriving.person.role != "instructor":
        raise Forbidden("Only an instructor can choose the quiz that a link opens.")
    if arriving.person.role == "student":
        return redirect(_student_in(arriving), 303)
    return redirect(
        _staff_in(arriving, message.deep_linking if message.is_deep_linking else None), 303
    )


@blueprint.get("/register")
@blueprint.get("/register/<token>")
def register(token: str = "") -> Response:
    if not token:
        raise Forbidden("Registering needs a one-time link, which Ravine's administrator can make.")
    host = links.peek(school(), platforms.INVITATION, token)["host"]
    source = origin_of(request.args.get("openid_configuration", ""))
    try:
        response = make_response(_registered(token))
    except ClassroomError as error:
        response = error_response(error.status, str(error))
    response.headers["Content-Security-Policy"] = policy(framed_by=[host, source or host])
    return response


def _registered(token: str) -> str:
    if "openid_configuration" not in request.args:  # a person, or a link preview
        return render_template("lti/registered.html", platform=None)
    asked = validated(
        registration.Request, {name: text for name, text in request.args.items() if text}
    )
    platform = registration.register(school(), tool(), token, asked)
    return render_template("lti/registered.html", platform=platform)


def _login_fields() -> dict[str, str]:
    return {name: storable(request.values[name]) for name in LOGIN_FIELDS if name in request.values}


def _authorization_url(begun: Login) -> str:
    hints = {name: text for name, text in _login_fields().items() if name.endswith("_hint")}
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": begun.platform.client_id,
        "redirect_uri": external_url("lti.launch"),
        "state": begun.state,
        "nonce": begun.nonce,
        **hints,
    }
    url = begun.platform.auth_url
    return f"{url}{'&' if '?' in url else '?'}{urlencode(query)}"


def _storage(begun: Login) -> dict[str, str | None]:
    """Where a page's script finds the platform's storage, as attributes."""
    return {
        "data-frame": request.values.get("lti_storage_target"),
        "data-origin": origin_of(begun.platform.auth_url),
        "data-key": binding.storage_key(begun),
    }


def _student_in(arriving: Launch) -> str:
    arrival = arrivals.admit_student(school(), arriving)
    sessions.begin_as_student(arrival.student_id, framed=binding.is_framed())
    if arrival.quiz_id is None:
        return url_for("student.home")
    if quizzes.get(school(), SERVER, arrival.quiz_id).plan.mastery_streak:
        return url_for("practice.homework", quiz_id=arrival.quiz_id)
    if attempt_id := arrivals.attempt_to_open(school(), sessions.student(), arrival.quiz_id):
        return url_for("attempt.show", attempt_id=attempt_id)
    return url_for("student.quiz", quiz_id=arrival.quiz_id)


def _staff_in(arriving: Launch, choosing: DeepLinkingSettings | None) -> str:
    arrival = arrivals.admit_staff(school(), arriving)
    course_id = arrival.course_id
    sessions.begin_as_teacher(arrival.teacher_id, framed=binding.is_framed(), course_id=course_id)
    if choosing:
        question = deep_linking.Question(
            platform_id=arriving.platform.id,
            deployment_id=arriving.deployment_id,
            return_url=choosing.deep_link_return_url,
            data=choosing.data,
            teacher_id=arrival.teacher_id,
            course_id=course_id,
        )
        return url_for("picker.choose", token=deep_linking.keep(school(), question))
    if arrival.was_copied:
        flash(COPIED, "info")
    if arriving.named_quiz_id is not None and arrival.quiz_id is None:
        return url_for("lms.stray_link", course_id=course_id, named_id=arriving.named_quiz_id)
    return url_for("courses.show", course_id=course_id)
