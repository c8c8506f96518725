"""The server's CPU for each file of scores, in a class and in ten times the class.

Every student has sat 20 quizzes of families picked at random. A file's memory is the most that the
worker held while sending it.
"""

import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import partial
from random import Random
from typing import get_args

from benchmarks.support.crowd import Crowd
from benchmarks.support.site import Client, cpu_seconds, new_room
from grader.exchange.scores.files import Layout

SIZES = (300, 3000)
LEAST_CPU_S = 0.25  # repeat a quick request until the clock's ticks no longer matter
SAMPLE_EVERY_S = 0.02


def files(crowd):
    path, last = f"/courses/{crowd.room.course_id}/gradebook/download", crowd.quizzes[-1].id
    return {
        **{f"{layout}.csv": f"{path}?layout={layout}" for layout in get_args(Layout)},
        "gradebook.xlsx": f"{path}?layout=gradebook&format=xlsx",
        "list.xlsx": f"{path}?layout=list&format=xlsx",
        "parts.xlsx, one quiz": f"{path}?layout=parts&format=xlsx&quiz={last}",
    }


def cpu_of(client, path, workers):
    before, sent = cpu_seconds(workers), 0
    while (spent := cpu_seconds(workers) - before) < LEAST_CPU_S:
        client.request("", path)
        sent += 1
        assert client.timings[-1][1] == 200, path
    return spent / sent


def with_peak_memory(task, worker):
    """The task's result, and the worker's highest resident megabytes while it ran."""
    with ThreadPoolExecutor(1) as pool:
        running, peak = pool.submit(task), 0
        while not running.done():
            peak = max(peak, worker.memory_info().rss)
            wait([running], SAMPLE_EVERY_S)
    return running.result(), peak / 1e6


def measure(crowd, server):
    """Each label with its CPU seconds and its peak megabytes."""
    teacher, workers = Client(server.port).sign_in_teacher(crowd.room), server.worker_processes()
    teacher.connection.sock.settimeout(None)
    for label, path in files(crowd).items():
        yield label, *with_peak_memory(partial(cpu_of, teacher, path, workers), workers[0])


def report(small, large):
    print(f"  {'students':22}{SIZES[0]:>9}{SIZES[1]:>12}     growth   worker's peak")
    # The two classes take turns, so that a change in the machine's speed touches both.
    for (label, cpu, memory), (_, large_cpu, large_memory) in zip(small, large, strict=True):
        times = f"{cpu * 1000:6.0f} ms {large_cpu * 1000:8.0f} ms {large_cpu / cpu:9.1f}×"
        print(f"  {label:22}{times}   {memory:.0f} and {large_memory:.0f} MB")


def main():
    for backend in sys.argv[1:] or ["sqlite"]:
        with ExitStack() as stack:
            costs, seed = [], Random().random()
            for size in SIZES:
                room, server = stack.enter_context(new_room(backend))
                (crowd := Crowd(room, seed)).grow_to(size)
                costs.append(measure(crowd, stack.enter_context(server)))
            print(f"Server CPU for files of scores, with 20 quizzes, on {backend}")
            report(*costs)


if __name__ == "__main__":
    main()
