"""The CPU of every page, REST call and background job, in a usual course and in two larger ones.

One has ten times the students. The other has ten times the work: quizzes, items, own questions and
practice. Requests go through the whole app, in this process, on SQLite. A change is rolled back so
that it can be repeated, which leaves out its commit. Name endpoints, or parts of their names, to
time only those: `python -m benchmarks.routes insight api_papers`.
"""

import gc
import logging
import sys
from contextlib import nullcontext
from dataclasses import replace
from datetime import timedelta
from functools import partial
from random import Random
from statistics import median_low

from werkzeug.routing import BuildError

from benchmarks.support import route_table
from benchmarks.support.meter import Meter
from benchmarks.support.route_table import Ask
from benchmarks.support.site import new_room
from benchmarks.support.term import Term
from config import Settings
from grader.app import create_app
from grader.classroom import finishing, stocking
from grader.lti import grades
from tests.support.lms import Lms
from tests.support.service import Visitor, signed_in

SIZES = {"usual": (300, 1), "×10 students": (3000, 1), "×10 work": (300, 10)}
MOST_RUNS = 5
ENOUGH_CPU_S = 0.25  # beside which compiling a template or a query on first use is little


class Refused(Exception):
    pass


class Walk:
    """Every route of the app, over one term."""

    def __init__(self, term, lms, other_lms):
        self.term, self.app = term, create_app(Settings(), term.school)
        self.app.test_client_class = Visitor
        term.tie(lms, self.app.test_client())
        self.meter, self.values = Meter(term.school.database), route_table.values_for(term)
        self.rows = list(route_table.rows(term, other_lms))

    def jobs(self):
        """Each label with a way to time it. Those that leave a change come last."""
        for asked in sorted(self._everything(), key=lambda each: each.is_kept):
            label = f"{self._method(asked)} {asked.endpoint}{asked.note and ', '}{asked.note}"
            yield label, partial(self._typical, asked)
        school = self.term.school
        later = replace(school, now=lambda: school.now() + timedelta(days=2))
        yield "job: close an exam's attempts", partial(self._once, finishing.close_overdue, later)
        yield "job: return a quiz's grades", partial(self._once, grades.deliver, school)
        yield "job: draw an exam ahead", self._draw_ahead

    def _everything(self):
        """The table's rows, and a bare request for every endpoint and method that it lacks."""
        covered = {(each.endpoint, self._method(each)) for each in self.rows}
        routes = {
            (rule.endpoint, method)
            for rule in self.app.url_map.iter_rules()
            for method in rule.methods - {"HEAD", "OPTIONS"}
        }
        lacking = routes - covered - route_table.ALWAYS_REFUSED
        bare = [
            Ask(endpoint, None if method == "GET" else {}) for endpoint, method in sorted(lacking)
        ]
        return sorted([*self.rows, *bare], key=lambda each: (each.endpoint, each.body is not None))

    def _method(self, asked):
        rule = next(self.app.url_map.iter_rules(asked.endpoint))
        return "GET" if asked.body is None else min(rule.methods - {"GET", "HEAD", "OPTIONS"})

    def _typical(self, asked):
        if asked.is_kept:
            return self._send(asked)
        costs = []
        while len(costs) < MOST_RUNS and sum(cost.cpu_s for cost in costs) < ENOUGH_CPU_S:
            is_change = asked.body is not None or asked.endpoint == "lti.register"
            with self.meter.undone() if is_change else nullcontext():
                costs.append(self._send(asked))
        return median_low(costs)

    def _draw_ahead(self):
        stocking.fill_due(self.term.school)
        self.term.room.quiz(self.term.quiz.plan.items, time_limit_s=3600)
        return self._once(stocking.fill_due, self.term.school)

    def _once(self, job, school):
        with self.meter.running() as cost:
            job(school)
        return cost

    def _send(self, asked):
        client, headers = self._client(asked.endpoint)
        path, method = self._path(asked, client), self._method(asked)
        body = asked.body(client) if callable(asked.body) else asked.body
        is_json = path.startswith("/api/") and body is not None and "file" not in body
        with self.meter.running() as cost:
            sent = {"json" if is_json else "data": body}
            with client.open(path, method=method, headers=headers, **sent) as reply:
                reply.get_data()
        with client.session_transaction() as session:
            errors = [text for tone, text in session.get("_flashes", ()) if tone == "error"]
        is_turned_away = "next=" in (reply.location or "")
        if errors or is_turned_away or 400 <= reply.status_code != asked.status:
            raise Refused(" ".join([reply.status, *errors]))
        return cost

    def _client(self, endpoint):
        """A new one, of someone whom the endpoint is for, with the headers that it needs."""
        term, names = self.term, {endpoint, endpoint.partition(".")[0]}
        if names & route_table.STUDENTS:
            actor = term.student
        elif names & route_table.STRANGERS:
            actor = None
        elif endpoint.startswith("api_"):
            return self.app.test_client(), {"Authorization": f"Bearer {term.bearer}"}
        else:
            actor = term.teacher
        client = signed_in(self.app, term.school, actor)
        return client, {"X-CSRFToken": client.csrf_token()}

    def _path(self, asked, client):
        endpoint, rules = asked.endpoint, self.app.url_map.iter_rules(asked.endpoint)
        known = self.term.ids | self.values.get(endpoint.partition(".")[0], {})
        known |= self.values.get(endpoint, {})
        needed = {name: known.get(name) for rule in rules for name in rule.arguments}
        values = (needed | asked.values).items()
        given = {name: value(client) if callable(value) else value for name, value in values}
        return self.app.url_map.bind("").build(endpoint, given).removeprefix("http://")


def measure(size, times, seed, wanted):
    """Each label with its cost, or with why it could not be timed."""
    with new_room() as (room, _), Lms("http://localhost") as lms, Lms(lms.tool_url) as other_lms:
        walk = Walk(Term(room, size, times, seed), lms, other_lms)
        gc.freeze()
        for label, job in walk.jobs():
            if not wanted or any(word in label for word in wanted):
                try:
                    yield label, job()
                except (Refused, BuildError) as refusal:
                    yield label, refusal


def report(by_size):
    """The costliest first. Returns a line for each route that was not timed."""
    rows = {label: [costs[label] for costs in by_size] for label in by_size[0]}
    faults = {label: each for label in rows for each in rows[label] if isinstance(each, Exception)}
    print(f"{'CPU ms (queries)':50}", *(f"{name:>17}" for name in SIZES), "  longest lock, ms")
    for label in sorted(rows.keys() - faults, key=lambda label: max(rows[label]), reverse=True):
        cells = (f"{cost.cpu_s * 1000:9.1f} {f'({cost.queries})':>7}" for cost in rows[label])
        lock_s = max(cost.lock_s for cost in rows[label])
        print(f"{label:50}", *cells, f"{lock_s * 1000:9.0f}" if lock_s else "")
    return [f"Not timed: {label}: {fault}" for label, fault in faults.items()]


def main():
    logging.disable(logging.WARNING)  # of slow requests, and of the LMS's
    gc.set_threshold(10_000)  # with the freeze, as in a worker
    seed = Random().random()
    untimed = report([dict(measure(*size, seed, sys.argv[1:])) for size in SIZES.values()])
    sys.exit("\n".join(untimed) or 0)


if __name__ == "__main__":
    main()
