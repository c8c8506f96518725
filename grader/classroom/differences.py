"""What an edit changed, in words for the log."""

from collections.abc import Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

from grader.classroom.fields import Input
from grader.classroom.plans import Plan, ToleranceSetting
from grader.classroom.wording import closeness, duration, listed, percent
from grader.classroom.zones import to_wall_clock

NAMES = {
    "opens_at": "opening time",
    "due_at": "due time",
    "closes_at": "closing time",
    "time_limit_s": "time limit",
    "pinned": "pinned numbers",
}
SHARES = ("try_cost", "hint_cost", "late_penalty")
UNQUOTED = ("prompt", "model_answer", "room_code")  # too long for the log, or secret
RESPELT = ("tolerance", "pinned")  # can be written another way and mean the same


def between(before: Plan, after: Plan, zone: ZoneInfo) -> list[str]:
    changes = list(_changed_fields(before, after, zone))
    for number, entry in enumerate(after.items, start=1):
        if earlier := before.entry(entry.id):
            changes += (f"item {number}: {each}" for each in _changed_fields(earlier, entry, zone))
        else:
            changes.append(f"added item {number} ({entry.family})")
    changes += (f"removed an item ({e.family})" for e in before.items if not after.entry(e.id))
    kept = [entry.id for entry in after.items if before.entry(entry.id)]
    if kept != [entry.id for entry in before.items if entry.id in kept]:
        changes.append("the order of the items")
    return changes


def _changed_fields(before: Input, after: Input, zone: ZoneInfo) -> Iterator[str]:
    for field, value in after:
        if field == "items" or value == (earlier := getattr(before, field)):
            continue
        name = NAMES.get(field, field.replace("_", " "))
        if field in UNQUOTED:
            yield f"the {name}"
        elif isinstance(value, bool) and field == "dropped":
            yield "dropped" if value else "no longer dropped"
        elif (old := _written(field, earlier, zone)) != (new := _written(field, value, zone)):
            yield f"{name} from {old} to {new}"
        elif field not in RESPELT:
            yield f"the {name}, slightly"


def _written(field: str, value: object, zone: ZoneInfo) -> str:
    match value:
        case bool():
            return "on" if value else "off"
        case int() | float():
            if field == "time_limit_s":
                return duration(value)
            return percent(value) if field in SHARES else f"{value:g}"
        case datetime():
            return to_wall_clock(value, zone)
        case ToleranceSetting():
            return closeness(value.tolerance())
        case dict() if value:
            return ", ".join(f"{name} = {listed(each)}" for name, each in sorted(value.items()))
        case list() if value:
            return listed(value)
        case str():
            return f"“{value}”"
    return "the default" if field in ("tolerance", "steps") else "none"
