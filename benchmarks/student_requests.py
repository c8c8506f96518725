"""The server's CPU for a student's requests, beside the floor.

Each round sets a quiz of ten families picked at random, and every submit answers all of an item's
parts. The floor and Ravine take turns; the figures are the rounds' medians.
"""

import statistics
import sys
from random import Random

from benchmarks.support.site import BACKENDS, Client, any_items, cpu_per_request, new_room
from benchmarks.support.sitting import Sitting
from problems import catalogue
from tests.support.servers import Server

ROUNDS = 7
FLOOR_REQUESTS = 800


def measure(room, server, floor):
    """CPU seconds per request, by kind of request, for each round."""
    Sitting(room, server, [{"family": family} for family in catalogue.families()]).round()
    bare = (Client(floor.port).post_json, "/floor", {"answers": {"v_new": "1", "theta": "4.8"}})
    cpu_per_request(floor, [bare] * FLOOR_REQUESTS)  # both are now warm
    return [
        {"floor": cpu_per_request(floor, [bare] * FLOOR_REQUESTS)}
        | Sitting(room, server, any_items(Random())).round()
        for _ in range(ROUNDS)
    ]


def floor_beside(server):
    url = server.environment["RAVINE_DATABASE_URL"]
    return Server(server.folder, url, program=[sys.executable, "-m", "benchmarks.support.floor"])


def report(rounds):
    for label in rounds[0]:
        cpu = statistics.median(costs[label] for costs in rounds)
        ratio = statistics.median(costs[label] / costs["floor"] for costs in rounds)
        print(f"  {label:32} {cpu * 1000:5.2f} ms  {ratio:5.2f}× the floor")


def main():
    for backend in sys.argv[1:] or BACKENDS:
        with new_room(backend) as (room, server), server, floor_beside(server) as floor:
            print(f"Server CPU per request, on {backend}")
            report(measure(room, server, floor))


if __name__ == "__main__":
    main()
