"""The server's CPU for a student's requests, beside the floor.

Each run sets a quiz of ten families picked at random, and no item is shown or answered twice. The
floor and each request take turns in rounds; the figures are the rounds' medians.
"""

import statistics
import sys
from collections import defaultdict
from random import Random

from benchmarks.support.site import BACKENDS, Client, any_items, cpu_seconds, new_room, some_answer
from tests.support.servers import Server

ROUNDS = 5
STUDENTS_A_ROUND = 40


def measure(room, server, floor):
    """CPU seconds per request, by kind of request, for each round after one to warm up."""
    random = Random()
    quiz = room.quiz(any_items(random))
    script, bare = Client(server.port).with_token(room.school), Client(floor.port)
    costs = defaultdict(list)

    def timed(label, on, requests):
        workers = on.worker_processes()
        before = cpu_seconds(workers)
        for send, *arguments in requests:
            send(label, *arguments)
            assert send.__self__.timings[-1][1] < 400, (label, arguments)
        costs[label].append((cpu_seconds(workers) - before) / len(requests))

    def sitting(student):
        """Each item's address in the student's attempt, with answers to all of its parts."""
        attempt = room.start(quiz, student)
        return [
            (
                f"/attempts/{attempt.id}/items/{at}",
                {p.id: some_answer(random, p) for p in item.parts},
            )
            for at, item in enumerate(room.items(attempt), start=1)
        ]

    for _ in range(ROUNDS + 1):
        by_script = [item for _ in range(STUDENTS_A_ROUND) for item in sitting(room.student())]
        calls = [(f"/api/v1{path}/submissions", {"answers": typed}) for path, typed in by_script]
        timed("floor", floor, [(bare.post_json, "/floor", body) for _, body in calls])
        timed("REST submit", server, [(script.post_json, *call) for call in calls])

        forms = []
        for student in (room.student() for _ in range(STUDENTS_A_ROUND)):
            browser = Client(server.port).sign_in("/sign-in", code=room.code(student))
            for path, typed in sitting(student):
                forms.append((browser, path, {f"answer.{p}": text for p, text in typed.items()}))
        timed("item page", server, [(b.request, path) for b, path, _ in forms])
        timed("autosave", server, [(b.post_form, f"{path}/draft", form) for b, path, form in forms])
        timed("browser submit, with its page", server, [(b.post_form, *rest) for b, *rest in forms])
    return {label: rounds[1:] for label, rounds in costs.items()}


def floor_beside(server):
    url = server.environment["RAVINE_DATABASE_URL"]
    return Server(server.folder, url, program=[sys.executable, "-m", "benchmarks.support.floor"])


def report(costs):
    for label, rounds in costs.items():
        ratio = statistics.median(a / b for a, b in zip(rounds, costs["floor"], strict=True))
        print(f"  {label:32} {statistics.median(rounds) * 1000:5.2f} ms  {ratio:4.1f}× the floor")


def main():
    for backend in sys.argv[1:] or BACKENDS:
        with new_room(backend) as (room, server), server, floor_beside(server) as floor:
            print(f"Server CPU per request, on {backend}")
            report(measure(room, server, floor))


if __name__ == "__main__":
    main()
