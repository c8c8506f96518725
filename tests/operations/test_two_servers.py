"""Two servers on one PostgreSQL, behind nginx as the manual configures it, taking turns."""

import json
import re
import shutil
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import timedelta
from types import SimpleNamespace

import httpx2
import pytest
from sqlalchemy import select

from grader.classroom import attempts, tokens
from grader.classroom.access import SERVER, Need
from grader.classroom.school import School
from grader.storage.database import Database
from grader.storage.tables.stock import stock
from tests.support.databases import free_port
from tests.support.lms import INSTRUCTOR, Click, Lms
from tests.support.manual import example
from tests.support.servers import Server, wait_until
from tests.support.service import MOMENTUM, PASSWORD, Room

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
pytestmark = pytest.mark.skipif(
    not NGINX, reason="Install nginx (Debian: nginx-light) to run this."
)


def start_nginx(folder, port, servers):
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem"
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*certify.split(), *names], cwd=folder, check=True, capture_output=True)
    site = (
        example("deployment.md", "nginx")
        .replace("server 127.0.0.1:8000;", "".join(f"server 127.0.0.1:{s.port};" for s in servers))
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("/etc/ssl/ravine", str(folder))
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch} {site} }}")
    nginx = subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"])
    wait_until((folder / "pid").exists)
    return nginx


@pytest.fixture(scope="module")
def site(cluster, tmp_path_factory):
    folder, port, url = tmp_path_factory.mktemp("site"), free_port(), cluster.create_database()
    origin = f"https://127.0.0.1:{port}"
    servers = [Server(folder, url, public_url=origin, proxies=1, access_log=True) for _ in range(2)]
    with ExitStack() as stack:
        for server in servers:
            server.launch()  # together, on an empty database
            stack.callback(server.kill)
        wait_until(lambda: all(server.is_ready() for server in servers))
        stack.callback(start_nginx(folder, port, servers).terminate)
        trust = ssl.create_default_context(cafile=folder / "certificate.pem")
        yield SimpleNamespace(
            servers=servers,
            origin=origin,
            room=Room(School(stack.enter_context(closing(Database(url))))),
            browser=lambda: httpx2.Client(base_url=origin, verify=trust, timeout=60),
            script=servers[0].client(origin, verify=trust),
        )


def post(browser, path, **fields):
    token = re.search(r'name="csrf_token" value="([^"]+)"', browser.get("/sign-in").text)[1]
    return browser.post(path, data={"csrf_token": token, **fields})


def test_a_sign_in_holds_on_both(site):
    browser = site.browser()
    signed_in = post(browser, "/sign-in", code=site.room.code(site.room.student()))
    assert "Secure" in signed_in.headers["Set-Cookie"]
    replies = [browser.get("/my") for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200] * 4
    for server in site.servers:
        assert any(reply.headers["X-Request-Id"] in server.log.read_text() for reply in replies)


def test_a_throttle_counts_across_both(site):
    browser, email = site.browser(), site.room.email
    for turn in range(10):
        for _ in range(turn % 2):
            browser.get("/healthz")  # so that the guesses do not all reach one server
        assert post(browser, "/sign-in/teacher", email=email, password="wrong").status_code == 401
    assert post(browser, "/sign-in/teacher", email=email, password=PASSWORD).status_code == 429


def test_a_revoked_token_is_refused_by_both_at_once(site):
    theirs = site.room.school, site.room.teacher, site.room.course_id
    token_id, secret = tokens.create(*theirs, tokens.NewToken(name="brief"))
    script = site.browser()
    script.headers["Authorization"] = f"Bearer {secret}"

    def statuses():
        return {script.get("/api/v1/families").status_code for _ in range(4)}

    assert statuses() == {200}
    tokens.revoke(*theirs, token_id)
    assert statuses() == {401}


def test_both_return_grades_and_neither_sends_one_twice(site):
    with Lms(site.origin, keys_from=site.servers[0].url) as lms:
        site.script.post("/platforms", json=lms.registration).raise_for_status()
        course = site.script.post("/courses", json={"title": "Linked"}).json()["id"]
        plan = {"title": "Quiz", "items": [MOMENTUM]}
        quiz = site.script.post(f"/courses/{course}/quizzes", json=plan).json()["id"]
        lms.launch(site.browser(), Click("teacher", quiz, roles=(INSTRUCTOR,)))
        subjects = [f"s{number}" for number in range(12)]
        for subject in subjects:
            attempt = lms.launch(site.browser(), Click(subject, quiz)).headers["Location"]
            site.script.put(f"{attempt}/items/1/draft", json={"answers": {"v_new": "1"}})
            site.script.post(f"{attempt}/finish").raise_for_status()
        wait_until(lambda: all(lms.score(subject, quiz) for subject in subjects))
    assert [[each["scoreGiven"] for each in sent] for sent in lms.scores.values()] == [[0.5]] * 12


def test_an_exam_is_drawn_ahead_and_either_starts_it_from_there(site):
    pupils = [site.room.student() for _ in range(6)]
    quiz = site.room.quiz([{"family": "momentum-step"}], time_limit_s=600)
    waiting = select(stock.c.student_id, stock.c["items"]).filter_by(quiz_id=quiz.id)
    with site.room.school.database.read() as connection:
        wait_until(lambda: len(connection.execute(waiting).all()) >= len(pupils))
        drawn = dict(connection.execute(waiting).all())
    for pupil in pupils:
        body = {"student": pupil.name.removeprefix("Student ")}
        [item] = site.script.post(f"/quizzes/{quiz.id}/attempts", json=body).json()["items"]
        [(_, ahead)] = json.loads(drawn[pupil.student_id])
        assert ahead["prompt"] in item["prompt"]


def test_tries_count_across_both(site, begin_attempts):
    [attempt] = begin_attempts(site.script)
    path = f"/attempts/{attempt}/items/1/submissions"
    with ThreadPoolExecutor(8) as pool:
        sent = pool.map(
            lambda n: site.script.post(path, json={"answers": {"v_new": f"7{n}"}}), range(8)
        )
    assert sorted(reply.status_code for reply in sent) == [200] * 3 + [409] * 5


def test_a_deadline_submits_a_draft_once_with_no_one_asking(site, begin_attempts):
    school = site.room.school
    [attempt] = begin_attempts(site.script)
    site.script.put(f"/attempts/{attempt}/items/1/draft", json={"answers": {"v_new": "1"}})
    with school.database.write() as connection:
        past = school.now() - timedelta(seconds=1)
        connection.execute(
            attempts.CHANGE, {"attempt": attempt, "ends_at": past, "expires_at": past}
        )

    def finished():
        with school.database.read() as connection:
            return attempts.load(connection, SERVER, attempt, Need.VIEW).finished_at

    wait_until(finished)
    read = site.script.get(f"/attempts/{attempt}").json()
    assert (read["score"], len(read["items"][0]["submissions"])) == (0.5, 1)
