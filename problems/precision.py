"""How many digits a student is asked for, so that a right value rounded to them always passes."""

from collections.abc import Iterable
from math import ceil, floor, log10

from msgspec import Struct

from problems.item import Part
from problems.tolerance import Tolerance, exact

EXACT_FORMS = " Fractions and roots are accepted."
_NOISE = 1e-9


class Precision(Struct, frozen=True, order=True):
    digits: int
    significant: bool  # significant figures, or else decimal places

    def more(self, digits: int) -> "Precision":
        return Precision(self.digits + digits, self.significant)

    def places(self, value: float) -> int:
        """The decimal places that ``value`` is rounded to."""
        if self.significant and value:
            return self.digits - 1 - _leading_power(value)
        return self.digits

    def round(self, value: float) -> float:
        """With halves going away from 0, as they do by hand."""
        return round(value * (1 + 1e-13), self.places(value))

    def __str__(self) -> str:
        unit = "significant figure" if self.significant else "decimal place"
        return f"{self.digits} {unit}{'' if self.digits == 1 else 's'}"


def precision_for(tolerance: Tolerance, entries: Iterable[tuple[float, float]]) -> Precision | None:
    """The precision to ask of entries with these keys and margins; None if they must be exact."""
    amount = float(tolerance.amount)
    if tolerance.mode in ("significant", "decimals"):
        digits = int(amount)
    elif amount:
        digits = _places_within(amount / 10 if tolerance.mode == "relative" else amount)
    else:
        return None
    significant = tolerance.mode in ("relative", "significant")
    for key, margin in entries:
        if key and margin:
            before_the_point = _leading_power(key) + 1 if significant else 0
            digits = max(digits, _places_within(margin) + before_the_point)
    return Precision(max(digits, int(significant)), significant)


def precision_asked(part: Part, tolerance: Tolerance) -> Precision | None:
    """The precision that a number or a vector asks for; None if it must be exact."""
    key = tuple(map(exact, part.value))
    margins = part.margins(tolerance, key)
    precision = precision_for(tolerance, zip(map(float, key), map(float, margins), strict=True))
    return precision and precision.more(part.extra_digits)


def precision_sentence(part: Part, tolerance: Tolerance) -> str:
    """What to tell the student, in plain text; empty where precision does not come into it."""
    if part.kind not in ("number", "vector"):
        return ""
    if part.form == "count":
        return "Give a whole number."
    if part.form == "range":
        return "Any value that works is accepted."
    subject = "each entry" if len(part.value) > 1 else "your answer"
    if part.form == "percent":
        subject = "the percentage"
    precision = precision_asked(part, tolerance)
    if precision is None:
        return f"Give {subject} exactly.{EXACT_FORMS}"
    if not precision.digits:
        return f"Give {subject} to the nearest whole number, or more precisely."
    return f"Give {subject} exactly, or to at least {precision}."


def _leading_power(value: float) -> int:
    return floor(log10(abs(value)) + _NOISE)


def _places_within(margin: float) -> int:
    """The fewest decimal places at which rounding never errs by more than ``margin``."""
    return ceil(-log10(2 * margin) - _NOISE)
