"""The OpenAPI document, as JSON and as a page that needs no script."""

from functools import cache
from typing import Any

from flask import Blueprint, render_template

from grader.api.calls import Calls
from grader.api.openapi import SCHEMAS, Json, document
from grader.serving.routing import blueprints_in
from grader.serving.site import API_PREFIX

blueprint = Blueprint("api_reference", __name__, url_prefix=API_PREFIX, template_folder="templates")


def groups() -> list[Calls]:
    return [group for group in blueprints_in("grader.api.routes") if isinstance(group, Calls)]


@cache
def _document() -> Json:
    return document(groups())


@blueprint.get("/openapi.json")
def openapi() -> Json:
    return _document()


@blueprint.get("/docs")
def docs() -> str:
    operations: list[dict[str, Any]] = [
        {"path": path, "method": method.upper(), **operation}
        for path, methods in _document()["paths"].items()
        for method, operation in methods.items()
    ]
    return render_template("reference.html", api=_document(), operations=operations, prefix=SCHEMAS)
