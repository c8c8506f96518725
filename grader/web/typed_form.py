"""A form whose fields are typed in a teacher's units: percentages, minutes and local times."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import ValidationError
from werkzeug.datastructures import MultiDict

from grader.classroom.errors import Invalid
from grader.classroom.fields import ModelT
from grader.classroom.plans import MAX_TIME_S, ToleranceSetting
from grader.classroom.zones import from_wall_clock
from grader.marking import Unreadable, read
from problems.item import Form, Part
from problems.tolerance import Tolerance, ToleranceError

WHOLE_FORM = ""  # the name that a fault of no one field is kept under

# A rule about several fields names the one at fault in brackets, as the API spells it.
_NAMED_FIELD = re.compile(r" \(([a-z]+_at)\)")
_PLAINER = {"missing": "Fill this in", "int_from_float": "This must be a whole number"}


class TypedForm:
    """The text of each field, and the fault found in it. A blank field reads as None."""

    def __init__(self, values: MultiDict[str, str] | None = None) -> None:
        self.values: MultiDict[str, str] = MultiDict(values)
        self.errors: dict[str, str] = {}

    def __getitem__(self, name: str) -> str:
        return self.values.get(name, "")

    def text(self, name: str) -> str | None:
        return self[name].replace("\r\n", "\n").strip() or None

    def number(self, name: str, form: Form = "plain") -> float | None:
        """Read as a student's answer would be, so `1/3` and `0,5` work."""
        if not self.text(name):
            return None
        try:
            return read(Part(id=name, kind="number", form=form), self[name]).floats[0]
        except Unreadable as fault:
            self.errors[name] = str(fault)
            return None

    def share(self, name: str) -> float | None:
        percent = self.number(name, "percent")
        if percent is not None and not 0 <= percent <= 100:
            self.errors[name] = "Give a percentage from 0 to 100."
            return None
        return percent and round(percent / 100, 12)

    def seconds(self, name: str) -> int | None:
        """From minutes."""
        minutes = self.number(name)
        if minutes is not None and not 0 <= minutes * 60 <= MAX_TIME_S:
            self.errors[name] = "Give a number of minutes, from 0 up to a year's worth."
            return None
        return None if minutes is None else round(minutes * 60)

    def moment(self, name: str, zone: ZoneInfo, saved: datetime | None = None) -> datetime | None:
        """Left as it was shown, `saved` keeps its seconds, and its side of a clock change."""
        if self[name] == _local(saved, zone):
            return saved
        try:
            return from_wall_clock(self[name], zone) if self.text(name) else None
        except Invalid as fault:
            self.errors[name] = str(fault)
            return None

    def tolerance(self, name: str) -> ToleranceSetting | None:
        """From the fields `name` and `name`.amount. A relative amount is typed as a percentage."""
        mode, field = self.text(name), f"{name}.amount"
        if mode is None:
            return None
        amount = None
        if mode != "exact":
            amount = self.share(field) if mode == "relative" else self.number(field)
        try:
            tolerance = Tolerance.of(mode, _plain(amount))
        except ToleranceError as fault:
            self.errors.setdefault(field, str(fault))
            return None
        return ToleranceSetting(mode=tolerance.mode, amount=tolerance.amount)

    def validated(
        self, model: type[ModelT], values: Mapping[str, Any], prefix: str = ""
    ) -> ModelT | None:
        """None if any field whose name starts with `prefix` is at fault."""
        given = {name: value for name, value in values.items() if value is not None}
        try:
            valid = model.model_validate(given)
        except ValidationError as error:
            for fault in error.errors():
                self._blame(prefix, fault)
            return None
        return None if self.faults_in(prefix) else valid

    def faults_in(self, prefix: str) -> list[str]:
        return [message for name, message in self.errors.items() if name.startswith(prefix)]

    def show_number(self, name: str, number: float | None) -> None:
        self.values[name] = _plain(number)

    def show_share(self, name: str, share: float) -> None:
        self.values[name] = f"{share * 100:.12g}"

    def show_seconds(self, name: str, seconds: int | None) -> None:
        self.values[name] = f"{seconds / 60:.9g}" if seconds else ""

    def show_moment(self, name: str, moment: datetime | None, zone: ZoneInfo) -> None:
        self.values[name] = _local(moment, zone)

    def show_tolerance(self, name: str, setting: ToleranceSetting | None) -> None:
        if setting is None:
            return
        tolerance = setting.tolerance()
        self.values[name] = tolerance.mode
        if tolerance.mode == "relative":
            self.show_share(f"{name}.amount", float(tolerance.amount))
        elif tolerance.mode != "exact":
            self.values[f"{name}.amount"] = tolerance.amount

    def _blame(self, prefix: str, fault: Mapping[str, Any]) -> None:
        message = _PLAINER.get(fault["type"], fault["msg"])
        message = message.removeprefix("Value error, ").replace("Input should", "This must")
        if named := _NAMED_FIELD.search(message):
            field, message = named[1], message.replace(named[0], "")
        else:
            field = ".".join(map(str, fault["loc"][:2]))
        self.errors.setdefault(prefix + field, f"{message[0].upper()}{message[1:].rstrip('.')}.")


def _plain(number: float | None) -> str:
    return "" if number is None else repr(number).removesuffix(".0")


def _local(moment: datetime | None, zone: ZoneInfo) -> str:
    return f"{moment.astimezone(zone):%Y-%m-%dT%H:%M}" if moment else ""
