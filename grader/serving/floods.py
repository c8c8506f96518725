"""Keeping callers who have no account from crowding out a signed-in class."""

import time

from flask import Flask, Response, g, request, session

from grader.serving.rates import Rate, Share
from grader.serving.site import client_address, school

# Pages that draw items or run optimizers. The rest are cheap, and whole classes pass through them.
COSTLY = {"home", "catalogue", "lab", "lessons", "reading", "api_reference"}
CLASS_WORK = {"attempt", "api_attempts"}
WINDOW_S = 4


def init_app(app: Flask) -> None:
    costly_by_address, cheap_by_address = Rate(400, WINDOW_S), Rate(4000, WINDOW_S)
    beside_a_class = Share(cpu_s_a_second=0.1, burst_cpu_s=1, for_s=10)

    @app.before_request
    def limit_strangers() -> None:
        if (group := request.blueprint) in COSTLY:
            if "role" not in session:
                costly_by_address.count(client_address(), now := school().now())
                beside_a_class.admit(now)
                g.stranger_since = time.thread_time()
        elif "HTTP_AUTHORIZATION" not in request.environ and "role" not in session:
            cheap_by_address.count((client_address(), group), school().now())

    @app.after_request
    def keep_account(response: Response) -> Response:
        if request.blueprint in CLASS_WORK:
            if response.status_code == 200:
                beside_a_class.enforce_from(school().now())
        elif "stranger_since" in g:
            beside_a_class.spend(time.thread_time() - g.stranger_since)
        return response
