"""Schemathesis: no 5xx, and no reply outside the OpenAPI document."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from grader.classroom import answering
from tests.support.service import MOMENTUM

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
EXAMPLES = 8
# Numbered things are all the first of their kind in a new database.
EXISTING = {"external_id": "s1", "part_id": "v_new", "item_id": "essay"}


@pytest.fixture
def operations(app, room):
    """Every call, with those that delete things last, over a course that has some work in it."""
    student = room.student("s1")
    essay = {"family": "written", "prompt": "Why?", "id": "essay"}
    attempt = room.start(room.quiz([MOMENTUM, essay], hints=True), student)
    room.submit(attempt, v_new="3", theta_new="4.4")
    answering.flag(room.school, student, attempt.id, 1, answering.Flag())
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", app)
    found = [result.ok() for result in schema.get_all_operations()]
    return sorted(found, key=lambda each: (each.method == "delete", -len(each.path)))


def test_every_reply_is_documented(operations, api):
    headers = {"Authorization": api.environ_base["HTTP_AUTHORIZATION"]}
    succeeded = set()

    def fuzz(operation):
        @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=HealthCheck)
        @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))
        def send(case):
            if len(case.path_parameters or ()) and operation.label not in succeeded:
                case.path_parameters = {
                    name: EXISTING.get(name, 1) for name in case.path_parameters
                }
            reply = case.call_and_validate(headers=headers, checks=CHECKS)
            if reply.status_code < 300:
                succeeded.add(operation.label)

        send()

    for operation in operations:
        fuzz(operation)
    assert len(succeeded) > len(operations) / 2
