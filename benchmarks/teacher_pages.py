"""The server's CPU for a teacher's pages, files and changes, in a class and in ten times the class.

Every student has sat 20 quizzes of families picked at random, and begun a mastery homework. The
pages about one quiz are of the last, which has ten items. A file's memory is the most that
the worker held while sending it.
"""

import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import partial
from itertools import count
from random import Random
from urllib.parse import urlencode

from benchmarks.support.crowd import Crowd
from benchmarks.support.site import Client, cpu_seconds, new_room

SIZES = (300, 3000)
LEAST_CPU_S = 0.25  # repeat a quick request until the clock's ticks no longer matter
SAMPLE_EVERY_S = 0.02

_rising = count(1)


def files(crowd):
    path, last = f"/courses/{crowd.room.course_id}/gradebook/download", crowd.quizzes[-1].id
    layouts = ("list", "gradebook", "parts", "canvas", "moodle", "blackboard", "brightspace")
    return {
        **{f"{layout}.csv": f"{path}?layout={layout}" for layout in layouts},
        "gradebook.xlsx": f"{path}?layout=gradebook&format=xlsx",
        "list.xlsx": f"{path}?layout=list&format=xlsx",
        "parts.xlsx, one quiz": f"{path}?layout=parts&format=xlsx&quiz={last}",
    }


def pages(crowd):
    last = crowd.quizzes[-1]
    course, quiz = f"/courses/{crowd.room.course_id}", f"/quizzes/{last.id}"
    mistake = {"family": crowd.follow_up.family, "mistake": crowd.follow_up.mistake}
    return {
        "courses": "/courses",
        "course": course,
        "settings": f"{course}/settings",
        "students": f"{course}/students",
        "search": f"{course}/students?q=an",
        "one student": f"/students/{crowd.attempt.student_id}",
        "sign-in slips": f"{course}/slips",
        "mail-merge file": f"{course}/sign-in.csv",
        "LMS": f"{course}/lms",
        "gradebook": f"{course}/gradebook",
        "choice of files": f"{course}/gradebook/files",
        "builder": f"{quiz}/edit",
        "live view": quiz,
        "insight": f"{quiz}/insight",
        "unmatched answers": f"{quiz}/insight/answers",
        "queue": f"{quiz}/queue",
        "written answers": f"{quiz}/written/{last.plan.items[-1].id}",
        "extra time": f"{quiz}/extensions",
        "log": f"{quiz}/log",
        "attempt": f"/attempts/{crowd.attempt.id}/record",
        "regrade form": f"{quiz}/regrade",
        "behind a figure": f"{quiz}/insight/answers?{urlencode(mistake)}",
        "mastery homework": f"/quizzes/{crowd.mastery.id}/mastery",
        "a student's mastery": f"/quizzes/{crowd.mastery.id}/mastery/{crowd.attempt.student_id}",
        "practice": f"{course}/practice",
        "a student's practice": f"/students/{crowd.attempt.student_id}/practice",
        "follow-up": f"/follow-ups/{crowd.follow_up.id}",
        "a student's data": f"/students/{crowd.attempt.student_id}/data.json",
    }


def changes(crowd, script):
    """Each call asks for more than the last, so that every attempt has to be rewritten."""
    quiz = f"/api/v1/quizzes/{crowd.quizzes[-1].id}"

    def regrade():
        looser = {"mode": "relative", "amount": f"{1 + next(_rising) / 100}%"}
        script.post_json("regrade", f"{quiz}/regrade", {"tolerance": looser})

    def extend():
        extra = {"extra_time_s": 60 * next(_rising)}
        script.post_json("extra time", f"{quiz}/extra-time", extra, method="PUT")

    return {"a regrade": regrade, "extra time for all": extend}


def cpu_of(send, client, workers):
    before, sent = cpu_seconds(workers), 0
    while (spent := cpu_seconds(workers) - before) < LEAST_CPU_S:
        send()
        sent += 1
        assert client.timings[-1][1] == 200, client.timings[-1]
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
    """Each label with its CPU seconds, and for a file its peak megabytes."""
    teacher, workers = Client(server.port).sign_in_teacher(crowd.room), server.worker_processes()
    teacher.connection.sock.settimeout(None)
    for label, path in files(crowd).items():
        send = partial(teacher.request, label, path)
        yield label, *with_peak_memory(partial(cpu_of, send, teacher, workers), workers[0])
    for label, path in pages(crowd).items():
        send = partial(teacher.request, label, path)
        send()  # its template is compiled on first use
        yield label, cpu_of(send, teacher, workers), None
    looser = {"tolerance": "relative", "tolerance.amount": "5"}
    preview = partial(teacher.post_form, "regrade preview", pages(crowd)["regrade form"], looser)
    yield "regrade preview", cpu_of(preview, teacher, workers), None
    script = Client(server.port).with_token(crowd.room.school)
    script.connection.timeout = None
    for label, send in changes(crowd, script).items():
        yield label, cpu_of(send, script, workers), None


def report(small, large):
    print(f"  {'students':22}{SIZES[0]:>9}{SIZES[1]:>12}     growth   worker's peak")
    # The two classes take turns, so that a change in the machine's speed touches both.
    for (label, cpu, memory), (_, large_cpu, large_memory) in zip(small, large, strict=True):
        times = f"{cpu * 1000:6.0f} ms {large_cpu * 1000:8.0f} ms {large_cpu / cpu:9.1f}×"
        peaks = f"   {memory:.0f} and {large_memory:.0f} MB" if memory else ""
        print(f"  {label:22}{times}{peaks}")


def main():
    for backend in sys.argv[1:] or ["sqlite"]:
        with ExitStack() as stack:
            costs, seed = [], Random().random()
            for size in SIZES:
                room, server = stack.enter_context(new_room(backend))
                crowd = Crowd(room, seed=seed)
                crowd.practise()
                crowd.grow_to(size)
                costs.append(measure(crowd, stack.enter_context(server)))
            print(f"Server CPU for a teacher's pages and files, with 20 quizzes, on {backend}")
            report(*costs)


if __name__ == "__main__":
    main()
