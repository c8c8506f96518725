"""The server's CPU for a student's requests, beside the floor.

The families are dealt at random into quizzes of ten, so that each counts equally. Half of
the numbers that are submitted are wrong. A browser submits all of an item's parts at once.
"""

import sys
from random import Random

from benchmarks.support.site import BACKENDS, Client, every_family, new_room
from benchmarks.support.sitting import Sitting
from benchmarks.support.turns import Turns
from tests.support.servers import Server

DEALS = 2


def measure(room, server, floor, deals):
    turns = Turns(floor, server)
    bare = (Client(floor.port).post_json, "/floor", {"answers": {"v_new": "1", "theta": "4.8"}})
    for items in (items for _ in range(deals) for items in every_family(Random())):
        for label, requests in Sitting(room, server, items).steps():
            turns.take(label, [bare] * len(requests), requests)
    return turns


def floor_beside(server):
    url = server.environment["RAVINE_DATABASE_URL"]
    return Server(server.folder, url, program=[sys.executable, "-m", "benchmarks.support.floor"])


def main():
    for backend in sys.argv[1:] or BACKENDS:
        with new_room(backend) as (room, server), server, floor_beside(server) as floor:
            measure(room, server, floor, 1)  # to warm both up
            turns = measure(room, server, floor, DEALS)
            turns.report(f"Server CPU per request, on {backend}", "floor", "Ravine")


if __name__ == "__main__":
    main()
