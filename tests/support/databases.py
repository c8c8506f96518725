"""A fresh, migrated database for each test, on SQLite and on a PostgreSQL cluster of our own."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import select

from grader.storage.database import Database
from grader.storage.schema import migrate
from grader.storage.tables import all_tables

sqlite_only = pytest.mark.parametrize("backend", ["sqlite"], indirect=True)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def postgresql_programs():
    """Debian keeps them off the path."""
    on_path = [Path(found).resolve()] if (found := shutil.which("initdb")) else []
    candidates = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), *on_path]
    return candidates[0].parent if candidates else None


class Cluster:
    def __init__(self, programs, options=""):
        self.programs, self.options = programs, options
        self.folder = Path(tempfile.mkdtemp(prefix="ravine-pg-"))
        self.port = free_port()
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self._numbers = count()
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "ravine", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 {self.options}"
        self._run("pg_ctl", "start", "-w", "-o", options, "-l", self.folder / "log")

    def stop(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def create_database(self, like=None):
        """The URL of a new database: empty, or a copy of the one at the URL `like`."""
        name = f"test_{next(self._numbers)}"
        template = like.rpartition("/")[2] if like else "template0"
        server = f"postgresql://ravine@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)


def migrated(url):
    with closing(Database(url)) as database:
        migrate(database)
    return url


@pytest.fixture(scope="session")
def cluster():
    programs = postgresql_programs()
    if programs is None:
        pytest.skip("Install PostgreSQL (Debian: apt install postgresql) to run this test.")
    # Tests kill processes, never the machine, and syncing hundreds of databases takes minutes.
    cluster = Cluster(programs, "-c fsync=off")
    cluster.start()
    yield cluster
    cluster.stop()
    shutil.rmtree(cluster.folder)


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    file = tmp_path_factory.mktemp("template") / "ravine.sqlite3"
    migrated(f"sqlite:///{file}")
    return file


@pytest.fixture(scope="session")
def postgresql_template(cluster):
    return migrated(cluster.create_database())


@pytest.fixture(params=["sqlite", "postgresql"])
def backend(request):
    return request.param


@pytest.fixture
def database_url(backend, request, tmp_path):
    template = request.getfixturevalue(f"{backend}_template")
    if backend == "sqlite":
        return f"sqlite:///{shutil.copy(template, tmp_path)}"
    return request.getfixturevalue("cluster").create_database(like=template)


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as database:
        yield database


def every_row(database):
    """The whole database, to compare with itself later."""
    with database.read() as connection:
        return {
            (name, repr(row))
            for name, table in all_tables().tables.items()
            for row in connection.execute(select(table))
        }
