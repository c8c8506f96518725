import pytest

from tests.support.service import MOMENTUM


class Script:
    """An LMS's script, with a course that has the student `s1`."""

    def __init__(self, client):
        self.client = client
        self.course = self.post("/courses", title="Scripted").json["id"]
        self.post(f"/courses/{self.course}/students", external_id="s1", name="Student One")

    def get(self, path, **query):
        return self.client.get(f"/api/v1{path}", query_string=query)

    def post(self, path, key=None, **body):
        headers = {"Idempotency-Key": key} if key else {}
        return self.client.post(f"/api/v1{path}", json=body, headers=headers)

    def quiz(self, items=(MOMENTUM,), **rules):
        reply = self.post(f"/courses/{self.course}/quizzes", title="Quiz", items=items, **rules)
        assert reply.status_code == 201, reply.text
        return reply.json["id"]

    def attempt(self, items=(MOMENTUM,), **rules):
        return self.post(f"/quizzes/{self.quiz(items, **rules)}/attempts", student="s1").json["id"]

    def submit(self, attempt, key=None, **answers):
        return self.post(f"/attempts/{attempt}/items/1/submissions", key, answers=answers)


@pytest.fixture
def script(api):
    return Script(api)
