"""Times as a course's people read and type them."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from grader.classroom.errors import Invalid


@cache
def zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def known_zone(name: str) -> str:
    if name not in zone_names():
        raise ValueError("must be a time zone's name, like Europe/London")
    return name


def from_wall_clock(text: str, zone: ZoneInfo) -> datetime:
    """A typed time in UTC. One that a clock change skips or repeats is refused, not guessed."""
    try:
        typed = datetime.fromisoformat(text.strip())
        if typed.tzinfo:
            return typed.astimezone(UTC)
        first, second = (typed.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    except (ValueError, OverflowError):
        raise Invalid(f"“{text}” is not a date and time like 2027-03-14 09:30.") from None
    if first != second:
        fault = "happens twice" if first < second else "does not exist"
        raise Invalid(
            f"{typed:%Y-%m-%d %H:%M} {fault} in {zone.key}, because the clocks change then. "
            "Choose another time."
        )
    return first


def to_wall_clock(moment: datetime, zone: ZoneInfo, *, seconds: bool = False) -> str:
    local = moment.astimezone(zone)
    time = f"{local:%H:%M:%S}" if seconds else f"{local:%H:%M}"
    return f"{local:%a} {local.day} {local:%b %Y}, {time} {local:%Z}"
