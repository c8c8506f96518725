"""A family's named inputs, and how a teacher's pinned values for them are read."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from problems.errors import ParameterError
from problems.notation import to_digits
from problems.text import joined

MOST_DIGITS = 12
SMALLEST, LARGEST = Fraction(1, 10**12), 10**9

_NUMBER = re.compile(
    r"[+-]?([0-9]{1,12}/0*[1-9][0-9]{0,11}|([0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})"
    r"(e[+-]?[0-9]{1,2})?)",
    re.IGNORECASE,
)


class Domain(NamedTuple):
    """The values that are possible, and words for them that complete "a must be …"."""

    words: str
    allows: Callable[[Fraction], bool]


ANY = Domain("a number", lambda x: True)
POSITIVE = Domain("greater than 0", lambda x: x > 0)
NOT_NEGATIVE = Domain("0 or more", lambda x: x >= 0)
NOT_ZERO = Domain("a number other than 0", lambda x: x != 0)
DECAY = Domain("at least 0 and less than 1", lambda x: 0 <= x < 1)
SHARE = Domain("greater than 0 and less than 1", lambda x: 0 < x < 1)


def whole(low: int, high: int) -> Domain:
    return Domain(
        f"a whole number from {low} to {high:,}", lambda x: x.denominator == 1 and low <= x <= high
    )


@dataclass(frozen=True)
class Parameter:
    name: str
    latex: str
    help: str  # plain text, for a teacher who pins it
    domain: Domain = ANY
    choices: tuple[str, ...] = ()  # of a parameter that is a word
    fixes_key: bool = False  # pinning it gives a class one key, however the numbers vary

    def read_word(self, pinned: object) -> str:
        word = str(pinned).strip().lower()
        if word not in self.choices:
            choices = joined(list(self.choices), "or")
            raise ParameterError(f"{self.name} must be {choices}, not {quoted(pinned)}.")
        return word

    def read_numbers(self, pinned: object, size: int) -> tuple[Fraction, ...]:
        entries = split(pinned)
        if len(entries) != size:
            raise wrong_size(self, len(entries), [size])
        return tuple(map(self._read_number, entries))

    def _read_number(self, entry: str) -> Fraction:
        if not _NUMBER.fullmatch(entry):
            raise ParameterError(
                f"{self.name} must be a number of ordinary size, such as 0.25 or 1/3, "
                f"not {quoted(entry)}."
            )
        value = Fraction(entry)
        if not self.domain.allows(value):
            raise ParameterError(f"{self.name} must be {self.domain.words}, not {entry}.")
        if value and not SMALLEST <= abs(value) <= LARGEST:
            raise ParameterError(f"{self.name} must be between 1e-12 and 1e9 in size, not {entry}.")
        if "/" not in entry and not to_digits(value, MOST_DIGITS)[1]:
            raise ParameterError(f"{self.name} can have {MOST_DIGITS} significant digits at most.")
        return value


def split(pinned: object) -> list[str]:
    """A pinned value's entries, from a list or from text such as "3,27" or "(3, 27)"."""
    entries = pinned if isinstance(pinned, list | tuple) else str(pinned).strip(" ()[]").split(",")
    return [str(entry).strip().replace("−", "-") for entry in entries]


def wrong_size(parameter: Parameter, size: int, allowed: list[int]) -> ParameterError:
    if allowed == [1]:
        wanted, advice = "one number", " Write decimals with a point."
    else:
        wanted, advice = joined(list(map(str, allowed)), "or") + " numbers", ""
    return ParameterError(f"{parameter.name} takes {wanted} here, not {size}.{advice}")


def quoted(value: object) -> str:
    """Someone's input, short enough and safe for a one-line message."""
    written = str(value)
    return repr(written if len(written) <= 40 else written[:40] + "…")
