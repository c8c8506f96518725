"""The OpenAPI document, read off the calls' signatures."""

import inspect
import re
from collections import defaultdict
from dataclasses import dataclass
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, Literal

from pydantic import TypeAdapter

from grader.api.calls import Call, Calls
from grader.api.idempotency import MAX_KEY_LENGTH
from grader.serving.errors import PROBLEM_JSON
from grader.serving.routing import MAX_ID_DIGITS
from grader.serving.site import API_PREFIX

Json = dict[str, Any]
Schemas = dict[tuple[Any, Literal["validation", "serialization"]], Json]

SCHEMAS = "#/components/schemas/"
ERRORS = (400, 401, 403, 404, 409, 413, 422, 429, 503)
_PATH_ARGUMENT = re.compile(r"<(int:|path:)?(\w+)>")
_FILE = {"type": "string", "format": "binary"}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A repeat with the same key returns the first reply and changes nothing.",
    "schema": {"type": "string", "minLength": 1, "maxLength": MAX_KEY_LENGTH},
}


@dataclass
class Problem:
    """Every error. `detail` names the cause."""

    type: str
    title: str
    status: int
    detail: str


def document(groups: list[Calls]) -> Json:
    schemas, definitions = _schemas([call for group in groups for call in group.calls])
    paths: dict[str, Json] = defaultdict(dict)
    for group in groups:
        for call in group.calls:
            path = API_PREFIX + _PATH_ARGUMENT.sub(r"{\2}", call.path)
            paths[path][call.method.lower()] = _operation(call, group.heading, schemas)
    problem = {PROBLEM_JSON: {"schema": schemas[Problem, "serialization"]}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Ravine", "version": version("ravine")},
        "tags": [{"name": heading} for heading in dict.fromkeys(g.heading for g in groups)],
        "paths": paths,
        "security": [{"token": []}],
        "components": {
            "schemas": definitions,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": {"Problem": {"description": "An error.", "content": problem}},
        },
    }


def _schemas(calls: list[Call]) -> tuple[Schemas, Json]:
    wanted: list[Any] = [(Problem, "serialization", TypeAdapter(Problem))]
    for call in calls:
        if "body" in call.takes:
            wanted.append((call.view, "validation", TypeAdapter(call.takes["body"])))
        if call.returns:
            wanted.append((call.view, "serialization", call.returns))
    schemas, shared = TypeAdapter.json_schemas(wanted, ref_template=SCHEMAS + "{model}")
    return schemas, shared["$defs"]


def _operation(call: Call, heading: str, schemas: Schemas) -> Json:
    summary, _, description = (inspect.getdoc(call.view) or "").partition("\n\n")
    operation = {
        "operationId": call.view.__name__,
        "tags": [heading],
        "summary": summary,
        "description": description,
        "parameters": _parameters(call),
        "responses": _responses(call, schemas),
    }
    if "body" in call.takes:
        content = {"application/json": {"schema": schemas[call.view, "validation"]}}
        operation["requestBody"] = {"required": True, "content": content}
    if "file" in call.takes:
        form = {"type": "object", "properties": {"file": _FILE}, "required": ["file"]}
        content = {"multipart/form-data": {"schema": form}}
        operation["requestBody"] = {"required": True, "content": content}
    return operation


def _parameters(call: Call) -> list[Json]:
    an_id = {"type": "integer", "minimum": 1, "maximum": 10**MAX_ID_DIGITS - 1}
    parameters: list[Json] = [
        {
            "name": name,
            "in": "path",
            "required": True,
            "schema": an_id if converter == "int:" else {"type": "string"},
        }
        for converter, name in _PATH_ARGUMENT.findall(call.path)
    ]
    if "query" in call.takes:
        query = call.takes["query"].model_json_schema()
        parameters += [
            {
                "name": name,
                "in": "query",
                "required": name in query.get("required", ()),
                "schema": of,
            }
            for name, of in query["properties"].items()
        ]
    return [*parameters, _IDEMPOTENCY_KEY] if call.method == "POST" else parameters


def _responses(call: Call, schemas: Schemas) -> Json:
    content = {media_type: {"schema": _FILE} for media_type in call.files}
    if call.returns:
        content = {"application/json": {"schema": schemas[call.view, "serialization"]}} | content
    successes = {
        str(status): {"description": HTTPStatus(status).phrase, "content": content}
        for status in (call.statuses if content else (204,))
    }
    return successes | {
        str(status): {"$ref": "#/components/responses/Problem"} for status in ERRORS
    }
