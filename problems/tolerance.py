"""When two values agree."""

from fractions import Fraction
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct

from problems.arithmetic import constant, literal

Mode = Literal["relative", "absolute", "significant", "decimals", "exact"]
# A margin as a numerator and a denominator: marking needs many, and Fraction's operators are slow.
Reach = tuple[int, int]
MAX_DIGITS = 15


class ToleranceError(ValueError):
    """A tolerance that cannot be applied."""


@lru_cache(maxsize=2048)
def exact(text: str) -> Fraction:
    """The value of a stored number, such as ``1/27`` or ``0.25``."""
    top, bottom, _ = literal(text)
    return Fraction(top, bottom)


def leading_power(value: Fraction) -> int:
    """The power of ten of a non-zero value's first digit."""
    size = abs(value)
    power = len(str(size.numerator)) - len(str(size.denominator))
    return power if Fraction(10) ** power <= size else power - 1


def half_unit(place: int) -> Reach:
    """The most that a value moves when it is rounded to a multiple of 10 to the ``place``."""
    return (10**place, 2) if place > 0 else (1, 2 * 10**-place)


class Tolerance(Struct, frozen=True):
    """``amount`` is a share of the key, a distance or a count of digits, as ``mode`` says."""

    mode: Mode = "relative"
    amount: str = "0.005"

    @classmethod
    def of(cls, mode: str, amount: str | float | None = None) -> "Tolerance":
        """A tolerance from a teacher's or a caller's input."""
        if mode == "exact":
            return EXACT
        for known in get_args(Mode):
            if mode == known:
                return cls(known, _checked_amount(mode, str(amount).strip()))
        raise ToleranceError(f"The tolerance mode must be one of {', '.join(get_args(Mode))}.")

    def margin(self, key: Fraction) -> Fraction:
        """The largest error accepted around ``key``."""
        return Fraction(*self.reach(key))

    def reach(self, key: Fraction) -> Reach:
        match self.mode:
            case "relative":
                top, bottom = key.as_integer_ratio()
                share, whole, _ = constant(self.amount)
                return share * abs(top), whole * bottom
            case "absolute":
                return constant(self.amount)[:2]
            case "decimals":
                return half_unit(-int(self.amount))
            case "significant" if key:
                return half_unit(leading_power(key) + 1 - int(self.amount))
        return 0, 1


DEFAULT = Tolerance()
EXACT = Tolerance("exact", "0")


def _checked_amount(mode: str, text: str) -> str:
    if mode in ("significant", "decimals"):
        least = 1 if mode == "significant" else 0
        if text not in map(str, range(least, MAX_DIGITS + 1)):
            raise ToleranceError(f"A {mode} tolerance takes {least} to {MAX_DIGITS} digits.")
        return text
    try:
        amount = float(text.removesuffix("%"))
    except ValueError:
        raise ToleranceError(f"A {mode} tolerance needs a number as its amount.") from None
    if not 0 <= amount < 1e9:
        raise ToleranceError(f"A {mode} tolerance must be 0 or more, and under a billion.")
    if mode == "relative" and text.endswith("%"):
        amount /= 100
    if mode == "relative" and amount >= 1:
        raise ToleranceError("A relative tolerance is a share under 1: write 1% as 0.01 or 1%.")
    return f"{amount:.15g}"
