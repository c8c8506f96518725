"""Counts, marks, spans of time and tolerances, as pages and the log write them."""

from collections.abc import Sequence

from problems.item import Choice
from problems.tolerance import Tolerance


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def points(amount: float) -> str:
    """To two decimals at most."""
    return f"{round(amount, 2):.10g}"


def worth(amount: float) -> str:
    """Such as "1 point" or "2.5 points"."""
    return f"{points(amount)} point{'' if amount == 1 else 's'}"


def chosen(choices: Sequence[Choice], answer: str) -> str:
    """The choices that an answer names by their ids, in Markdown."""
    ids = [each.strip() for each in answer.split(",")]
    return "; ".join(choice.text for choice in choices if choice.id in ids)


def percent(share: float) -> str:
    return f"{share * 100:.10g}%"


def duration(seconds: float) -> str:
    """Its two largest units, such as "1 h 30 min"."""
    left = max(0, round(seconds))
    units: list[tuple[int, str]] = []
    for name, size in (("d", 86400), ("h", 3600), ("min", 60), ("s", 1)):
        count, left = divmod(left, size)
        if count or units:
            units.append((count, name))
    return " ".join(f"{count} {name}" for count, name in units[:2] if count) or "0 min"


def listed(value: object) -> str:
    """A value such as a pinned vector, which may be a list or already text."""
    return ", ".join(value) if isinstance(value, list) else str(value)


def closeness(tolerance: Tolerance) -> str:
    match tolerance.mode:
        case "relative":
            return f"within {percent(float(tolerance.amount))}"
        case "absolute":
            return f"within ±{tolerance.amount}"
        case "significant":
            return plural(int(tolerance.amount), "significant figure")
        case "decimals":
            return plural(int(tolerance.amount), "decimal place")
    return "exact"
