"""A signed-in class's replies while strangers flood each page that needs no account.

The class sends one request at a time, 100 a second. The flood is eight connections in a process of
its own, each sending as fast as it is answered, so it also competes for the server's cores.
"""

import multiprocessing
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from random import Random, random

from benchmarks.support.site import Client, any_items, new_room, percentile

SECONDS = 20
CONNECTIONS = 8
PAUSE_S = 0.01
NESTED = b"[" * 100_000
FLOODS = {
    "no flood": lambda client: time.sleep(1),
    "home page": lambda client: client.request("", "/"),
    "catalogue": lambda client: client.request("", "/catalogue/adam-step"),
    "lab": lambda client: client.request("", f"/lab/results?eta={random() / 20:.6f}&steps=200"),
    "wrong codes": lambda client: client.post_form("", "/sign-in", {"code": str(random())}),
    "wrong passwords": lambda client: client.post_form(
        "", "/sign-in/teacher", {"email": f"{random()}@example.edu", "password": "wrong"}
    ),
    "nested bodies": lambda client: client.request("", "/api/v1/check", NESTED),
}


def flood(name, port):
    """How many replies had each status."""
    ends_at = time.monotonic() + SECONDS

    def keep_sending(_):
        client = Client(port).read_token("/sign-in")
        while time.monotonic() < ends_at:
            try:
                FLOODS[name](client)
            except OSError:  # the server may hang up on a body that it will not read
                client.connection.close()
        return [status for _, status, _ in client.timings[1:]]

    with ThreadPoolExecutor(CONNECTIONS) as pool:
        return Counter(s for each in pool.map(keep_sending, range(CONNECTIONS)) for s in each)


def seated_class(room, server, timings):
    """Each student's browser, their item's address and an answer to it."""
    quiz = room.quiz(any_items(Random()))
    for student in (room.student() for _ in range(10)):
        browser = Client(server.port, timings).sign_in("/sign-in", code=room.code(student))
        attempt = room.start(quiz, student)
        part = room.items(attempt)[0].parts[0]
        yield browser, f"/attempts/{attempt.id}/items/1", {f"answer.{part.id}": part.key}


def work_beside(name, server, seats, timings, strangers):
    timings.clear()
    flooding, peak = strangers.submit(flood, name, server.port), 0
    while not flooding.done():
        for browser, path, form in seats:
            browser.request("page", path)
            browser.post_form("autosave", f"{path}/draft", form)
            time.sleep(2 * PAUSE_S)
        peak = max(peak, *(worker.memory_info().rss for worker in server.worker_processes()))
    assert all(status < 400 for _, status, _ in timings)
    times = [seconds * 1000 for *_, seconds in timings]
    print(
        f"  {name:16} p50 {percentile(times, 0.5):5.1f} ms  p99 {percentile(times, 0.99):6.1f} ms"
        f"  worker {peak / 1e6:4.0f} MB  strangers got {dict(flooding.result())}"
    )


def main():
    spawning = multiprocessing.get_context("spawn")
    with new_room() as (room, server), ProcessPoolExecutor(1, spawning) as strangers:
        server.workers, timings = 2, []
        with server:
            seats = list(seated_class(room, server, timings))
            for name in FLOODS:
                work_beside(name, server, seats, timings, strangers)


if __name__ == "__main__":
    main()
