"""Reading a posted form into one of the classroom's input models."""

import re
from collections.abc import Mapping
from typing import Any

from flask import request

from grader.classroom.fields import ModelT, validated

_LOCAL_PATH = re.compile(r"/(?!/)[\w\-./?=&%+,]*", re.ASCII)


def next_path() -> str | None:
    """Where the `next` argument asks to go after this form, if that is on this site."""
    wanted = request.args.get("next", "")
    return wanted if _LOCAL_PATH.fullmatch(wanted) else None


def posted(model: type[ModelT], **given: Any) -> ModelT:
    """Fields left blank take their defaults. Raises `Invalid`, naming the field at fault."""
    return validated(model, _typed(model, request.form) | given)


def queried(model: type[ModelT]) -> ModelT:
    """The same, of a form that is sent in the address."""
    return validated(model, _typed(model, request.args))


def _typed(model: type[ModelT], fields: Mapping[str, str]) -> dict[str, Any]:
    return {name: text for name in model.model_fields if (text := fields.get(name, ""))}
