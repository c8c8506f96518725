"""One worker's memory while class after class sits every family, each student with new numbers."""

from itertools import cycle, islice
from random import Random

from benchmarks.support.site import every_family, new_room
from benchmarks.support.sitting import Sitting
from benchmarks.support.turns import send

ROUNDS = 48
READ_EVERY = 6


def main():
    with new_room() as (room, server), server:
        [worker], sent = server.worker_processes(), 0
        sittings = [Sitting(room, server, items) for items in every_family(Random())]
        print("  requests    worker's memory")
        for done, sitting in enumerate(islice(cycle(sittings), ROUNDS), start=1):
            for _, requests in sitting.steps():
                send(requests)
                sent += len(requests)
            if done % READ_EVERY == 0:
                print(f"  {sent:8,} {worker.memory_info().rss / 1e6:8.1f} MB", flush=True)


if __name__ == "__main__":
    main()
