"""Tying a login to the browser that began it, so that nobody can finish theirs in another's."""

from flask import Response, request

from grader.classroom.lms.logins import LIFETIME, Login
from grader.serving.site import origin, site


def is_framed() -> bool:
    return request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame")


def remember(response: Response, login: Login) -> None:
    """A partitioned cookie survives in a frame where third-party cookies are blocked."""
    secure_name, plain_name = _cookie_names(login)
    response.set_cookie(
        secure_name,
        login.proof,
        LIFETIME,
        httponly=True,
        secure=True,
        samesite="None",
        partitioned=True,
    )
    if not site().is_https:  # not every client keeps a Secure cookie from loopback
        response.set_cookie(plain_name, login.proof, LIFETIME, httponly=True)


def has_cookie(login: Login) -> bool:
    names = _cookie_names(login)[: 1 if site().is_https else 2]
    return any(login.is_proved_by(request.cookies.get(name, "")) for name in names)


def has_stored_proof(login: Login) -> bool:
    """Whether Ravine's own page fetched the proof from the platform's storage and posted it."""
    is_ours = request.headers.get("Origin") == origin()
    return is_ours and login.is_proved_by(request.form.get("proof", ""))


def storage_key(login: Login) -> str:
    return f"ravine-login-{login.nonce[:12]}"


def _cookie_names(login: Login) -> tuple[str, str]:
    """Each login has its own, as a page may hold several frames."""
    return f"__Host-{storage_key(login)}", storage_key(login)
