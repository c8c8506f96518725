"""The shapes of input from outside, shared by forms and the API."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    ValidationError,
)

from grader.classroom.errors import Invalid

_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_TYPE_NAME = re.compile(r"\[.+\]$")  # how Pydantic labels each member of a union


def _one_line(text: str) -> str:
    if _CONTROL.search(text):
        raise ValueError("must be one line, with no control characters")
    return text


def storable(text: str) -> str:
    """PostgreSQL's text cannot hold NUL, which nobody means to type."""
    return text.replace("\x00", "\ufffd")


def _email(text: str) -> str:
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", text):
        raise ValueError("must be an e-mail address, like name@example.edu")
    return text


def in_utc(moment: datetime) -> datetime:
    if not 1900 <= moment.year < 3000:
        raise ValueError("must be in a year from 1900 to 2999")
    return moment.astimezone(UTC)


Line = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=200),
    AfterValidator(_one_line),
]
Prose = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=20_000), AfterValidator(storable)
]
Email = Annotated[Line, AfterValidator(_email)]
BlankIsNone = BeforeValidator(lambda v: None if isinstance(v, str) and not v.strip() else v)
Moment = Annotated[AwareDatetime, AfterValidator(in_utc)]


class Input(BaseModel):
    """A misspelt field is an error: ignoring `close_at` would leave an exam open."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        serialize_by_alias=True,
        validate_by_name=True,
    )


ModelT = TypeVar("ModelT", bound=BaseModel)


def explain(error: ValidationError) -> str:
    """The first few faults, each after the name of its field."""
    faults: dict[str, str] = {}
    for fault in error.errors()[:3]:
        field = ".".join(step for step in map(str, fault["loc"]) if not _TYPE_NAME.search(step))
        message = fault["msg"].removeprefix("Value error, ").rstrip(".")
        faults.setdefault(field, f"{field}: {message}." if field else f"{message}.")
    return " ".join(faults.values())


def validated(model: type[ModelT], values: Mapping[str, Any]) -> ModelT:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise Invalid(explain(error)) from None
