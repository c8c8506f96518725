"""The wall-clock time of each command, at a usual size and at ten times it."""

import statistics
import time

from benchmarks.support.crowd import Crowd
from benchmarks.support.site import new_room
from tests.support.servers import Server

COMMANDS = (
    "--help",
    "families",
    "token create benchmark",
    "generate adam-step --count 100 --json",
    "generate adam-step --count 1000 --json",
    "export adam-step momentum-step --format moodle-xml --count 50 --output bank.xml",
    "export adam-step momentum-step --format moodle-xml --count 500 --output bank.xml",
    "verify adam-step",
)
SIZES = (300, 3000)


def run(server, command):
    began = time.perf_counter()
    done = server.run(*command.split())
    assert done.returncode == 0, done.stderr
    return time.perf_counter() - began


def until_ready(server):
    began = time.perf_counter()
    with server:
        return time.perf_counter() - began


def show(label, *seconds):
    print(f"  {statistics.median(seconds):6.2f} s  {label}", flush=True)


def main():
    with new_room() as (room, server):
        for command in COMMANDS:
            show(command, *(run(server, command) for _ in range(3)))
        fresh = [
            Server(server.folder, data_dir=server.folder / f"{n}", workers=2) for n in range(5)
        ]
        show("serve, until ready on a first run", *map(until_ready, fresh))
        show("serve, until ready again", *map(until_ready, fresh))
        crowd = Crowd(room)
        for size in SIZES:
            crowd.grow_to(size)
            empty = Server(server.folder, data_dir=server.folder / f"restored-{size}")
            show(f"backup of {size:,} students × 20 quizzes", run(server, "backup copy"))
            show("restore of it", run(empty, "restore copy"))


if __name__ == "__main__":
    main()
