"""A real server with a made-up class on it, and the lightest of clients."""

import http.client
import json
import re
import shutil
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlencode

from grader.classroom import tokens
from grader.classroom.school import School
from grader.storage.database import Database
from problems import catalogue
from tests.support.databases import Cluster, migrated, postgresql_programs
from tests.support.servers import Server
from tests.support.service import PASSWORD, Room

BACKENDS = ["sqlite", "postgresql"] if postgresql_programs() else ["sqlite"]


@contextmanager
def new_room(backend="sqlite"):
    """A teacher's empty course in a new database, and a server for it that is not yet started."""
    with (
        tempfile.TemporaryDirectory() as folder,
        _database_url(backend, folder) as url,
        closing(Database(migrated(url))) as database,
    ):
        yield Room(School(database), is_admin=True), Server(Path(folder), url)


@contextmanager
def _database_url(backend, folder):
    if backend == "sqlite":
        yield f"sqlite:///{folder}/ravine.sqlite3"
        return
    cluster = Cluster(postgresql_programs())
    cluster.start()
    try:
        yield cluster.create_database()
    finally:
        cluster.stop()
        shutil.rmtree(cluster.folder)


def any_items(random, count=10):
    return [{"family": family} for family in random.sample(list(catalogue.families()), count)]


def every_family(random, count=10):
    """Quizzes' items, with each family in one of them."""
    items = any_items(random, len(catalogue.families()))
    return [items[start : start + count] for start in range(0, len(items), count)]


def some_answer(random, part):
    """The key, a listed mistake or a stray number, as a class would give them."""
    if part.kind not in ("number", "vector") or random.random() < 0.5:
        return part.key
    wrong = [mistake.value for mistake in part.mistakes if mistake.value]
    stray = [f"{random.uniform(-9, 9):.3f}" for _ in part.value]
    return "; ".join(random.choice([*wrong, stray]))


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


class Client:
    """One kept-alive connection. It notes each request's label, status and seconds in `timings`."""

    def __init__(self, port, timings=None):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.headers = {"Accept-Encoding": "identity"}
        self.timings = [] if timings is None else timings
        self.location = self.csrf_token = None

    def request(self, label, path, body=None, method="POST", **headers):
        began = time.perf_counter()
        self.connection.request(
            "GET" if body is None else method, path, body, self.headers | headers
        )
        response = self.connection.getresponse()
        text = response.read()
        self.timings.append((label, response.status, time.perf_counter() - began))
        if cookie := response.getheader("Set-Cookie"):
            self.headers["Cookie"] = cookie.partition(";")[0]
        self.location = response.getheader("Location")
        return text

    def post_json(self, label, path, body, method="POST"):
        return self.request(
            label, path, json.dumps(body).encode(), method, **{"Content-Type": "application/json"}
        )

    def post_form(self, label, path, fields=()):
        body = urlencode({"csrf_token": self.csrf_token, **dict(fields)}).encode()
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-Requested-With": "fetch"}
        return self.request(label, path, body, **headers)

    def sign_in(self, path, **fields):
        self.read_token(path)
        self.post_form("sign in", path, fields)
        return self.read_token(path)

    def sign_in_teacher(self, room):
        return self.sign_in("/sign-in/teacher", email=room.email, password=PASSWORD)

    def with_token(self, school):
        secret = tokens.create_server_wide(school, tokens.NewToken(name="benchmark"))
        self.headers["Authorization"] = f"Bearer {secret}"
        return self

    def read_token(self, path):
        page = self.request("sign in", path).decode()
        self.csrf_token = re.search(r'name="csrf_token" value="([^"]+)"', page)[1]
        return self
