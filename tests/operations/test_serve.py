import re
from urllib.parse import urlsplit

import httpx2
import pytest

from tests.support.databases import sqlite_only
from tests.support.servers import Server


def test_a_first_run_needs_nothing_and_prints_its_link(tmp_path):
    folder = tmp_path / "a b%20?" / "new"
    server = Server(tmp_path, data_dir=folder)
    token = server.run("token", "create", "lms")
    assert re.fullmatch(r"\S+\n", token.stdout)
    with server:
        [link] = re.findall(r"http\S+/setup/\S+", server.log.read_text())
        assert httpx2.get(link).status_code == 200
        bearer = {"Authorization": f"Bearer {token.stdout.strip()}"}
        assert httpx2.get(f"{server.url}/api/v1/courses", headers=bearer).status_code == 200
        taken = server.run("serve", "--port", server.port)
    assert (taken.returncode, "already in use" in taken.stderr) == (1, True)
    assert (folder / "ravine.sqlite3").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("settings", "arguments", "cause"),
    [
        ({}, ["nonsense"], "nonsense"),
        ({}, ["--nonsense"], "--nonsense"),
        ({}, ["serve", "--port", "x"], "--port"),
        ({"public_url": "example.edu"}, ["serve"], "RAVINE_PUBLIC_URL"),
        ({"database_url": "mysql://x/y"}, ["token", "create", "x"], "postgresql://"),
        ({}, ["restore", "missing"], "missing"),
    ],
)
def test_a_users_error_is_one_line(tmp_path, settings, arguments, cause):
    failed = Server(tmp_path, **settings).run(*arguments)
    assert (failed.returncode, failed.stdout) == (1, "")
    [line] = failed.stderr.splitlines()
    assert cause in line


@sqlite_only
def test_the_log_has_request_ids_and_no_secrets(tmp_path, database_url, begin_attempts):
    with Server(tmp_path, database_url, access_log=True) as server:
        client = server.client()
        [attempt] = begin_attempts(client)
        link = client.post(f"/attempts/{attempt}/launch").json()["launch_url"]
        httpx2.get(link)
        answers = {"answers": {"v_new": "31415.9"}}
        reply = client.post(f"/attempts/{attempt}/items/1/submissions", json=answers)
    logged = server.log.read_text()
    assert reply.headers["X-Request-Id"] in logged
    secrets = ("31415", urlsplit(link).path, client.headers["Authorization"].split()[1])
    assert not any(secret in logged for secret in secrets)


@sqlite_only
def test_an_oversized_body_of_unstated_length_is_refused(server):
    chunks = (b" " * 65536 for _ in range(17))
    assert server.client().post("/courses", content=chunks).status_code == 413
