"""Short text that is the same for the same value, so that a repeated answer is recognised."""

import decimal
from collections.abc import Iterable
from fractions import Fraction
from hashlib import blake2b
from math import gcd

from problems.arithmetic import to_decimal
from problems.formula import Approximate

MAX_LENGTH = 64
_STABLE = decimal.Context(prec=25)  # well short of the digits that noise reaches


def identity_of(values: Iterable[Fraction]) -> str:
    return shortened(",".join(map(_canonical, values)))


def ratio_identity(top: int, bottom: int) -> str:
    """The identity of one exact value, without the cost of making it a `Fraction`."""
    common = gcd(top, bottom)
    return shortened(f"{top // common}/{bottom // common}".removesuffix("/1"))


def shortened(text: str) -> str:
    if len(text) <= MAX_LENGTH:
        return text
    return "#" + blake2b(text.encode(), digest_size=12).hexdigest()


def _canonical(value: Fraction) -> str:
    if type(value) is Approximate:
        return f"~{to_decimal(value, _STABLE).normalize(_STABLE)}"
    return str(value)
