"""Whatever fails, an acknowledged answer is there afterwards and the server comes back."""

import http.client
import json
import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import httpx2
import pytest
from sqlalchemy import select

from grader.classroom import attempts, log
from grader.classroom.access import SERVER, Need
from grader.classroom.progress import totals
from grader.storage.tables.quizzes import scores
from tests.support.databases import sqlite_only
from tests.support.servers import Server, is_alive, wait_until

EXAM = {"feedback": "after-close", "closes_at": "2999-01-01T00:00:00Z"}


def submit(client, attempt, typed="1"):
    return client.post(
        f"/attempts/{attempt}/items/1/submissions", json={"answers": {"v_new": typed}}
    )


def is_saved(client, attempt, typed="1"):
    try:
        return submit(client, attempt, typed).status_code == 200
    except httpx2.TransportError:
        return False


def test_kill_9_under_load_loses_no_acknowledged_answer(
    tmp_path, database, database_url, begin_attempts
):
    acknowledged, done = [], threading.Event()

    def keep_answering(attempt):
        for number in count():
            typed = f"{number % 2} + 0*{number}"  # right and wrong in turn, so the score moves
            if is_saved(client, attempt, typed):
                acknowledged.append((attempt, typed))
            if done.wait(0.01):
                return

    with Server(tmp_path, database_url, workers=2) as server, ThreadPoolExecutor(6) as pool:
        client = server.client()
        attempt_ids = begin_attempts(client, 6, **EXAM)
        students = [pool.submit(keep_answering, attempt) for attempt in attempt_ids]
        try:
            for round_number in range(4):
                if round_number:
                    server.start()
                enough = len(acknowledged) + 100
                wait_until(lambda enough=enough: len(acknowledged) > enough)
                server.kill()
        finally:
            done.set()
        assert not any(student.exception() for student in students)

    stored = set()
    with database.read() as connection:
        published = dict(connection.execute(select(scores.c.student_id, scores.c.score)).all())
        for attempt_id in attempt_ids:
            attempt = attempts.load(connection, SERVER, attempt_id, Need.VIEW)
            logged = log.load(connection, attempt_id)
            stored |= {(attempt_id, entry.submission.answers["v_new"]) for entry in logged}
            score, _ = totals(attempt.scheme.slots, log.replay(connection, attempt))
            assert score == attempt.score == published[attempt.student_id]
    assert set(acknowledged) <= stored


@sqlite_only
def test_a_disk_that_takes_no_more_says_not_saved_then_recovers(server, begin_attempts):
    client = server.client()
    [attempt], [worker] = begin_attempts(client), server.worker_processes()
    worker.rlimit(resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    refused = submit(client, attempt, "7")
    assert (refused.status_code, refused.json()["detail"][:9]) == (503, "Not saved")
    assert refused.headers["Retry-After"]
    worker.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    assert submit(client, attempt).json()["parts"]["v_new"]["tries_left"] == 2


@pytest.mark.parametrize("backend", ["postgresql"], indirect=True)
def test_a_restarted_postgresql_says_not_saved_then_recovers(server, cluster, begin_attempts):
    client = server.client()
    [attempt] = begin_attempts(client)
    submit(client, attempt, "7")
    cluster.stop()
    try:
        refused = submit(client, attempt, "8")
        assert (refused.status_code, refused.json()["detail"][:9]) == (503, "Not saved")
        assert httpx2.get(f"{server.url}/healthz").status_code == 503
    finally:
        cluster.start()
    assert submit(client, attempt).json()["parts"]["v_new"]["tries_left"] == 1


@sqlite_only
def test_a_killed_worker_is_replaced(server, begin_attempts):
    client = server.client()
    [attempt], [worker] = begin_attempts(client), server.worker_processes()
    worker.kill()
    wait_until(lambda: is_saved(client, attempt))
    assert server.worker_processes() != [worker]


@sqlite_only
def test_workers_do_not_outlive_a_killed_supervisor(server):
    [worker] = server.worker_processes()
    server.process.kill()
    wait_until(lambda: not is_alive(worker))


@sqlite_only
def test_sigterm_finishes_a_request_in_flight(server, begin_attempts):
    client = server.client()
    [attempt] = begin_attempts(client)
    body = json.dumps({"answers": {"v_new": "1"}}).encode()
    slow = http.client.HTTPConnection("127.0.0.1", server.port)
    headers = {"Authorization": client.headers["Authorization"], "Content-Length": len(body)}
    slow.request("POST", f"/api/v1/attempts/{attempt}/items/1/submissions", body[:5], headers)
    assert server.is_ready()  # by now the slow request has been accepted
    server.process.terminate()
    with pytest.raises(TimeoutError):
        slow.sock.settimeout(1)
        slow.sock.recv(1)
    slow.sock.settimeout(30)
    slow.send(body[5:])
    assert json.load(slow.getresponse())["score"] == 0.5
    assert server.process.wait(30) == 0
