"""Reading a posted form into one of the classroom's input models."""

from typing import Any

from flask import request

from grader.classroom.fields import ModelT, validated


def posted(model: type[ModelT], **given: Any) -> ModelT:
    """Fields left blank take their defaults. Raises `Invalid`, naming the field at fault."""
    typed = {name: text for name in model.model_fields if (text := request.form.get(name, ""))}
    return validated(model, typed | given)
