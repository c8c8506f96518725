"""Decides what the points and commas in a run of digits mean."""

import re

from grader.marking.errors import Unreadable, quoted

_THOUSANDS_OR_DECIMAL = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]+")
_GROUPED_BY_POINTS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]+)?")
_GROUPED_BY_COMMAS = re.compile(
    r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3})(?:\.[0-9]*)?"
)


def plain_numeral(digits: str, comma_is_decimal: bool) -> str:
    """``digits`` without grouping, and with a point for its decimal mark."""
    if "," not in digits and digits.count(".") < 2:
        return digits
    if not comma_is_decimal and _THOUSANDS_OR_DECIMAL.fullmatch(digits):
        raise Unreadable(
            f"In {digits} the comma could mark thousands or decimals. "
            f"Type {digits.replace(',', '')} or {digits.replace(',', '.')}."
        )
    if _DECIMAL_COMMA.fullmatch(digits) or _GROUPED_BY_POINTS.fullmatch(digits):
        return digits.replace(".", "").replace(",", ".")
    if not comma_is_decimal and _GROUPED_BY_COMMAS.fullmatch(digits):
        return digits.replace(",", "")
    raise Unreadable(
        f"The points and commas in {quoted(digits)} do not make one number. "
        "Type one number with one decimal mark, such as 1250.5."
    )
