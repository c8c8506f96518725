import pytest

from tests.support.servers import Server
from tests.support.service import MOMENTUM


@pytest.fixture
def server(tmp_path, database_url):
    with Server(tmp_path, database_url) as server:
        yield server


@pytest.fixture
def begin_attempts():
    """Sets a quiz over REST, starts it for some students, and gives their attempts' ids."""

    def begin(client, count=1, **rules):
        course = client.post("/courses", json={"title": "Exam day"}).json()["id"]
        plan = {"title": "Quiz", "items": [MOMENTUM], **rules}
        quiz = client.post(f"/courses/{course}/quizzes", json=plan).json()["id"]
        attempts = []
        for name in map(str, range(count)):
            client.post(f"/courses/{course}/students", json={"external_id": name, "name": name})
            attempts.append(
                client.post(f"/quizzes/{quiz}/attempts", json={"student": name}).json()["id"]
            )
        return attempts

    return begin
