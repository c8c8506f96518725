"""One worker's memory, once every large feature is loaded and class after class has sat a quiz.

Each quiz has its own families, pins and tolerance, and each student new numbers, so caches fill.
"""

import logging
import re
import sys
from html import unescape
from random import Random

import httpx2

from benchmarks.support.site import BACKENDS, Client, any_items, new_room
from benchmarks.support.sitting import Sitting
from benchmarks.support.turns import send
from problems import catalogue, drawing
from tests.support.lms import INSTRUCTOR, Click, Lms
from tests.support.servers import wait_until

ROUNDS = 42
READ_EVERY = 6


def use_an_lms(room, server):
    """Launches, a grade returned, a roster, a spreadsheet and a keyed call."""
    script, course = server.client(), f"/courses/{room.course_id}"
    with Lms(server.url) as lms:
        script.post("/platforms", json=lms.registration).raise_for_status()
        keyed = {"Idempotency-Key": "soak"}
        linked = script.post("/courses", json={"title": "Linked"}, headers=keyed).json()["id"]
        plan = {"title": "Linked", "items": any_items(Random())}
        quiz_id = script.post(f"/courses/{linked}/quizzes", json=plan).json()["id"]
        lms.launch(httpx2.Client(), Click("teacher", quiz_id, roles=(INSTRUCTOR,)))
        attempt = lms.launch(httpx2.Client(), Click("student", quiz_id)).headers["Location"]
        script.post(f"{attempt}/finish").raise_for_status()
        wait_until(lambda: lms.score("student", quiz_id))
    script.post(f"{course}/roster", files={"file": b"id,name\n7,Made Up\n"}).raise_for_status()
    script.get(f"{course}/scores?format=xlsx").raise_for_status()


def follow_every_link(room, server):
    """As a teacher, once for each kind of address."""
    teacher, waiting, seen = Client(server.port).sign_in_teacher(room), ["/", "/api/v1/docs"], set()
    while waiting:
        path = waiting.pop()
        if (kind := re.sub(r"\d+|\?.*", "", path)) not in seen:
            seen.add(kind)
            links = re.findall(rb'href="(/[^"#]*)', teacher.request("page", path))
            waiting += [unescape(link.decode()) for link in links]
    return len(seen)


def partly_pinned(random):
    """Every other item has one parameter fixed, at a value that some draw gave it."""
    items = any_items(random)
    for item in items[::2]:
        params = drawing.draw(catalogue.family(item["family"]), random.getrandbits(32)).params
        item["set"] = dict(random.sample(list(params.items()), min(1, len(params))))
    return items


def soak(room, server):
    [worker], sent, random = server.worker_processes(), 0, Random()
    use_an_lms(room, server)
    for done in range(1, ROUNDS + 1):
        tolerance = {"mode": "relative", "amount": f"{random.uniform(0.001, 0.005):.5f}"}
        sitting = Sitting(room, server, partly_pinned(random), tolerance=tolerance)
        for _, requests in sitting.steps():
            send(requests)
            sent += len(requests)
        if done == 1:
            print(f"  after an LMS's calls and {follow_every_link(room, server)} kinds of page")
        if done % READ_EVERY == 0:
            print(f"  {sent:8,} requests {worker.memory_info().rss / 1e6:8.1f} MB", flush=True)


def main():
    logging.disable(logging.INFO)  # the LMS's requests
    for backend in sys.argv[1:] or BACKENDS[-1:]:  # PostgreSQL's driver takes the most
        with new_room(backend) as (room, server), server:
            print(f"On {backend}")
            soak(room, server)


if __name__ == "__main__":
    main()
