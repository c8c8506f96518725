"""What each release stored opens whole, migrated in place or restored into PostgreSQL."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import MetaData, func, select

from grader.classroom import attempts, log
from grader.classroom.progress import totals
from grader.storage.backups import restore
from grader.storage.database import Database
from tests.support.databases import migrated

RELEASES = sorted(Path(__file__).with_name("releases").glob("*.sqlite3"))


@pytest.fixture(params=RELEASES, ids=lambda file: file.stem)
def release(request):
    return request.param


@pytest.fixture
def facts(release):
    return json.loads(release.with_suffix(".json").read_text())


@pytest.fixture
def database_url(release, backend, request, tmp_path):
    if backend == "sqlite":
        return migrated(f"sqlite:///{shutil.copyfile(release, tmp_path / 'opened.sqlite3')}")
    url = request.getfixturevalue("cluster").create_database()
    with closing(Database(url)) as empty:
        restore(empty, release)
    return url


def test_every_row_is_there_and_every_score_follows_from_its_log(release, database):
    with closing(sqlite3.connect(f"{release.as_uri()}?immutable=1", uri=True)) as old:
        listed = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        names = [name for (name,) in old.execute(listed)]
        counts = {name: old.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in names}
        scores = dict(old.execute("SELECT id, score FROM attempts"))
    with database.read() as connection:
        (found := MetaData()).reflect(connection)
        rows = {name: select(func.count()).select_from(found.tables[name]) for name in names}
        assert {name: connection.scalar(query) for name, query in rows.items()} == counts
        for attempt_id, score in scores.items():
            attempt = attempts.find(connection, attempt_id)
            replayed, _ = totals(attempt.scheme.slots, log.replay(connection, attempt))
            assert replayed == attempt.score == score
    assert len(scores) == 4


def test_the_open_exam_carries_on_with_the_same_code_and_token(facts, visit):
    student, path = visit(), f"/attempts/{facts['open_attempt']}"
    student.submit("/sign-in", {"code": facts["code"]})
    assert 'value="4,8"' in student.get(f"{path}/items/1").text
    student.submit(f"{path}/finish")
    token = {"Authorization": f"Bearer {facts['token']}"}
    read = visit().get(f"/api/v1{path}?include=key", headers=token).json
    assert (read["student"], read["items"][0]["score"]) == ("007", 1)


@pytest.mark.parametrize(
    ("path", "shown"),
    [
        ("/courses/1/gradebook", "शर्मा"),
        ("/attempts/1/record", "The working was right."),
        ("/quizzes/1/insight", "dropped the 2"),
        ("/courses/1/questions", "One step"),
        ("/courses/1/practice", "शर्मा"),
        ("/quizzes/3/papers/1", "शर्मा"),
        ("/platforms", "lms.example.edu"),
    ],
)
def test_the_teacher_finds_everything(facts, visit, path, shown):
    teacher = visit()
    teacher.submit("/sign-in/teacher", facts["teacher"])
    assert shown in teacher.get(path).text
