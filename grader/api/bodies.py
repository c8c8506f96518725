"""A call's JSON, as scripts really write it."""

from codecs import BOM_UTF8
from contextlib import suppress
from functools import reduce
from operator import getitem

from pydantic import ValidationError
from pydantic_core import ErrorDetails, from_json, to_json

from grader.classroom.fields import ModelT


def read(model: type[ModelT], body: bytes) -> ModelT:
    """Allowances are made only after a failure, so that a plain body pays nothing for them."""
    try:
        return model.model_validate_json(body or b"{}")
    except ValidationError as error:
        if body.startswith(BOM_UTF8):  # as Windows saves a file
            return read(model, body.lstrip(BOM_UTF8))
        nulls = [fault["loc"] for fault in error.errors() if _is_unwanted_null(fault)]
        if not nulls:
            raise
    return model.model_validate_json(_without(nulls, body))


def _is_unwanted_null(fault: ErrorDetails) -> bool:
    """Typed clients write null for a field that was not set. A misspelt one stays an error."""
    return bool(fault["loc"]) and fault["input"] is None and fault["type"] != "extra_forbidden"


def _without(places: list[tuple[int | str, ...]], body: bytes) -> bytes:
    document = from_json(body)
    for *path, name in places:
        with suppress(LookupError, TypeError):  # a place may name a type rather than a field
            parent = reduce(getitem, path, document)
            if isinstance(parent, dict) and parent[name] is None:
                del parent[name]
    return to_json(document)
