"""Five hundred students start a ten-item exam within ten seconds, and work through it.

Each works far faster than a person: an item every 8 to 16 seconds, with its page, two previews, two
autosaves and a submit. Meanwhile the teacher reloads the live view, exports and regrades. The load
comes from the same host, so it competes with the server's two workers for the same cores.

It is run with the exam set ahead, and with the exam set just as the first student starts, which
leaves the server no time to draw their items beforehand.
"""

import sys
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import product
from random import Random

from sqlalchemy import func, select

from benchmarks.support.site import BACKENDS, Client, any_items, new_room, percentile, some_answer
from grader.classroom import attempts
from grader.classroom.access import SERVER, Need
from grader.storage.tables.stock import stock

STUDENTS = 500
START_WITHIN_S = 10
SECONDS_AN_ITEM = (8, 16)
TEACHER_PAUSE_S = 1


def sit(room, quiz, browser, random):
    time.sleep(random.uniform(0, START_WITHIN_S))
    browser.post_form("start", f"/my/quizzes/{quiz.id}")
    attempt_path = browser.location.partition("/items")[0]
    attempt_id = int(attempt_path.rpartition("/")[2])
    for position in range(1, len(quiz.plan.items) + 1):
        path, pause = f"{attempt_path}/items/{position}", random.uniform(*SECONDS_AN_ITEM) / 3
        browser.request("item page", path)
        time.sleep(pause)
        with room.school.database.read() as connection:
            _, item = attempts.load_with_item(connection, SERVER, attempt_id, position, Need.VIEW)
        for _ in range(2):
            form = {f"answer.{part.id}": some_answer(random, part) for part in item.parts}
            preview = {"shape": '{"kind":"number"}', "box": f"{random.random():.3f}/7"}
            browser.post_form("preview", "/reading", preview)
            browser.post_form("autosave", f"{path}/draft", form)
            time.sleep(pause)
        browser.post_form("submit", path, form)
    browser.post_form("finish", f"{attempt_path}/finish")


def watch(room, quiz, server, timings, over):
    teacher = Client(server.port, timings).sign_in_teacher(room)
    script = Client(server.port, timings).with_token(room.school)
    export = f"/api/v1/courses/{room.course_id}/scores?format="
    errands = [
        lambda: script.request("teacher: export", export + "csv"),
        lambda: script.request("teacher: export", export + "xlsx"),
        lambda: script.post_json("teacher: regrade", f"/api/v1/quizzes/{quiz.id}/regrade", {}),
    ]
    for turn in range(sys.maxsize):
        if over.wait(TEACHER_PAUSE_S):
            return
        teacher.request("teacher: live view", f"/quizzes/{quiz.id}")
        if turn % 10 == 9:
            errands[turn // 10 % len(errands)]()


def wait_until_drawn(room):
    began = time.perf_counter()
    with room.school.database.read() as connection:
        while connection.scalar(select(func.count()).select_from(stock)) < STUDENTS:
            time.sleep(0.2)
    print(f"  drawn {time.perf_counter() - began:.1f} s after it was set")


def run(room, server, is_set_ahead):
    timings, over = [], threading.Event()
    codes = [room.code(room.student()) for _ in range(STUDENTS)]
    browsers = [Client(server.port, timings).sign_in("/sign-in", code=code) for code in codes]
    timings.clear()
    closes_at = room.school.now() + timedelta(hours=2)
    quiz = room.quiz(
        any_items(Random()), feedback="after-close", closes_at=closes_at, time_limit_s=3600
    )
    if is_set_ahead:
        wait_until_drawn(room)
    memory = []
    with ThreadPoolExecutor(STUDENTS + 1) as pool:
        teacher = pool.submit(watch, room, quiz, server, timings, over)
        sittings = [pool.submit(sit, room, quiz, browser, Random()) for browser in browsers]
        while not all(sitting.done() for sitting in sittings):
            time.sleep(5)
            memory.append(max(worker.memory_info().rss for worker in server.worker_processes()))
        over.set()
    for each in [teacher, *sittings]:
        each.result()
    return timings, memory


def report(timings, memory):
    by_label = defaultdict(list)
    for label, _, seconds in timings:
        by_label[label].append(seconds * 1000)
    by_label["all requests"] = [seconds * 1000 for _, _, seconds in timings]
    for label, times in by_label.items():
        p50, p99 = percentile(times, 0.5), percentile(times, 0.99)
        print(f"  {label:20} {len(times):6} requests   p50 {p50:6.1f} ms   p99 {p99:6.1f} ms")
    print(
        f"  errors: {[(label, status) for label, status, _ in timings if status >= 400][:5] or 0}"
    )
    readings = (memory[len(memory) * share // 4 - 1] / 1e6 for share in (1, 2, 3, 4))
    print("  largest worker, by quarter of the exam:", ", ".join(f"{mb:.0f} MB" for mb in readings))


def main():
    for backend, when in product(sys.argv[1:] or BACKENDS, ("ahead", "as they start")):
        with new_room(backend) as (room, server):
            server.workers = 2
            with server:
                print(f"{STUDENTS} students, on {backend}, with the exam set {when}")
                report(*run(room, server, is_set_ahead=when == "ahead"))


if __name__ == "__main__":
    main()
