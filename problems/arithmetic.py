"""The operations of a formula: exact in rationals, and to 60 digits where that is not possible.

They work on plain integers, several times faster than on `Fraction`. None takes long or returns a
number of unbounded size, whatever its operands.
"""

import decimal
import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

# A numerator, a positive denominator (not in lowest terms), and whether it has been rounded.
Ratio = tuple[int, int, bool]

DIGITS = 60
NOISE = 10**45  # rounded values that differ by less than one part in this many are equal
SIMPLE = 10**30  # a ratio is simple if its numerator times its denominator is under this
EXACT_BITS = 4000  # a longer numerator or denominator is rounded
MAX_POWER_OF_TEN = 3500  # also keeps every integer under Python's limit for printing one

_KEPT_BITS = 4 * DIGITS
_CONTEXT = decimal.Context(prec=DIGITS, Emax=MAX_POWER_OF_TEN, Emin=-MAX_POWER_OF_TEN)
_CONTEXT.traps[decimal.Subnormal] = True


class Undefined(ArithmeticError):
    """A formula has no value. The text names the cause, as in "a division by zero"."""


class OutOfRange(Undefined):
    def __init__(self) -> None:
        super().__init__("a value too large, or too small, to compute")


class Approximate(Fraction):
    """A value that has been rounded on the way, such as a root."""

    __slots__ = ()


def from_fraction(value: Fraction) -> Ratio:
    return (*value.as_integer_ratio(), type(value) is Approximate)


def to_fraction(value: Ratio) -> Fraction:
    top, bottom, rounded = _settled(value) if value[2] else value
    return Approximate(top, bottom) if rounded else Fraction(top, bottom)


def literal(text: str) -> Ratio:
    """The value of text such as ``-1/27``, ``0.5`` or ``3e-2``."""
    if text.isdigit():
        return int(text), 1, False
    if "/" in text:
        top, _, bottom = text.partition("/")
        return int(top), int(bottom), False
    if "e" not in text and "E" not in text:
        whole, _, decimals = text.partition(".")
        return int(whole + decimals), 10 ** len(decimals), False
    digits, _, exponent = text.lower().partition("e")
    scale = int(exponent)
    if abs(scale) > MAX_POWER_OF_TEN:
        raise OutOfRange
    return multiply(literal(digits), (1, 10**-scale, False) if scale < 0 else (10**scale, 1, False))


# For an item's own numbers, which its parts and mistakes share.
constant = lru_cache(maxsize=1024)(literal)


def add(left: Ratio, right: Ratio) -> Ratio:
    a, b, left_rounded = left
    c, d, right_rounded = right
    top, rounded = a * d + c * b, left_rounded or right_rounded
    if rounded and abs(top) * NOISE < abs(a) * d:
        return 0, 1, False
    return _bounded(top, b * d, rounded)


def subtract(left: Ratio, right: Ratio) -> Ratio:
    return add(left, (-right[0], right[1], right[2]))


def multiply(left: Ratio, right: Ratio) -> Ratio:
    return _bounded(left[0] * right[0], left[1] * right[1], left[2] or right[2])


def divide(left: Ratio, right: Ratio) -> Ratio:
    top, bottom, rounded = _reciprocal(right)
    return _bounded(left[0] * top, left[1] * bottom, left[2] or rounded)


def negate(value: Ratio) -> Ratio:
    return -value[0], value[1], value[2]


def absolute(value: Ratio) -> Ratio:
    return abs(value[0]), value[1], value[2]


def lesser(left: Ratio, right: Ratio) -> Ratio:
    return left if subtract(left, right)[0] <= 0 else right


def greater(left: Ratio, right: Ratio) -> Ratio:
    return left if subtract(left, right)[0] >= 0 else right


def power(base: Ratio, exponent: Ratio) -> Ratio:
    times, root, rounded = exponent if exponent[1] == 1 else _reduced(_settled(exponent))
    if times < 0:
        base, times = _reciprocal(base), -times
    if root == 2:
        base, root = square_root(base), 1
    top, bottom, base_rounded = _reduced(base)
    if not top:
        return (0 if times else 1), 1, False
    if root == 1 and times * (abs(top) | bottom).bit_length() <= EXACT_BITS:
        return top**times, bottom**times, base_rounded or rounded
    if top < 0 and root != 1:
        raise Undefined("a fractional power of a negative number")
    size = _in_decimals(_CONTEXT.power, absolute(base), (times, root, rounded))
    return negate(size) if top < 0 and times % 2 else size


def square_root(value: Ratio) -> Ratio:
    top, bottom, rounded = value
    if top < 0:
        raise Undefined("the square root of a negative number")
    square = top * bottom
    root = math.isqrt(square)
    if root * root == square:
        return root, bottom, rounded
    return _shortened(math.isqrt(square << 2 * _KEPT_BITS), bottom << _KEPT_BITS)


def exponential(value: Ratio) -> Ratio:
    return _in_decimals(_CONTEXT.exp, value)


@lru_cache(maxsize=256)  # slow, and reworking a part takes the same ones for each mistake
def logarithm(value: Ratio) -> Ratio:
    if value[0] <= 0:
        raise Undefined("the logarithm of a number that is not positive")
    return _in_decimals(_CONTEXT.ln, _settled(value))


def floor(value: Ratio) -> Ratio:
    top, bottom, _ = _settled(value)
    return top // bottom, 1, False


def ceiling(value: Ratio) -> Ratio:
    return negate(floor(negate(value)))


def to_decimal(value: Fraction, context: decimal.Context) -> Decimal:
    return context.divide(Decimal(value.numerator), Decimal(value.denominator))


def _reciprocal(value: Ratio) -> Ratio:
    top, bottom, rounded = value
    if not top:
        raise Undefined("a division by zero")
    return (bottom, top, rounded) if top > 0 else (-bottom, -top, rounded)


def _reduced(value: Ratio) -> Ratio:
    common = math.gcd(value[0], value[1])
    return value[0] // common, value[1] // common, value[2]


def _settled(value: Ratio) -> Ratio:
    """The simple ratio from which ``value`` differs only by noise, or else ``value``."""
    top, bottom, rounded = value
    if not rounded:
        return value
    rest, divisor = abs(top), bottom
    largest_q = math.isqrt(SIMPLE * bottom // (rest or 1))
    q, last_q = 0, 1
    while divisor:  # the denominators of its continued fraction's convergents
        whole, remainder = divmod(rest, divisor)
        if (next_q := whole * q + last_q) > largest_q:
            break
        q, last_q = next_q, q
        rest, divisor = divisor, remainder
    if q and divisor * NOISE <= abs(top) * q:
        return (2 * top * q + bottom) // (2 * bottom), q, False
    return value


def _bounded(top: int, bottom: int, rounded: bool) -> Ratio:
    """The ratio, rounded if it is too long even in lowest terms."""
    if (abs(top) | bottom).bit_length() <= EXACT_BITS:
        return top, bottom, rounded
    if not rounded or not top:
        top, bottom, _ = _reduced((top, bottom, False))
        if (abs(top) | bottom).bit_length() <= EXACT_BITS:
            return top, bottom, rounded
    return _shortened(top, bottom)


def _shortened(top: int, bottom: int) -> Ratio:
    magnitude = top.bit_length() - bottom.bit_length()
    if abs(magnitude) > MAX_POWER_OF_TEN * math.log2(10):
        raise OutOfRange
    shift = _KEPT_BITS - magnitude
    if shift < 0:
        return top // (bottom << -shift) << -shift, 1, True
    return (top << shift) // bottom, 1 << shift, True


def _in_decimals(operation: Callable[..., Decimal], *operands: Ratio) -> Ratio:
    try:
        result = operation(*(_CONTEXT.divide(top, bottom) for top, bottom, _ in operands))
    except decimal.DecimalException:
        raise OutOfRange from None
    return (*result.as_integer_ratio(), True)
