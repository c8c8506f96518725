"""Keeping callers who have no account from crowding out a signed-in class."""

from flask import Flask, request, session

from grader.serving.rates import Rate
from grader.serving.site import client_address, school

# Pages that draw items or run optimizers. The rest are cheap, and whole classes pass through them.
COSTLY = {"home", "catalogue", "lab", "lessons", "reading", "api_reference"}
WINDOW_S = 4


def init_app(app: Flask) -> None:
    costly_by_address, costly_in_all = Rate(200, WINDOW_S), Rate(400, WINDOW_S)
    cheap_by_address = Rate(4000, WINDOW_S)

    @app.before_request
    def limit_strangers() -> None:
        if request.blueprint in COSTLY:
            if "role" not in session:
                costly_by_address.count(client_address(), now := school().now())
                costly_in_all.count(None, now)
        elif "HTTP_AUTHORIZATION" not in request.environ and "role" not in session:
            cheap_by_address.count((client_address(), request.blueprint), school().now())
