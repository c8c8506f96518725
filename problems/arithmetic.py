"""The operations of a formula: exact in rationals, and to 60 digits where that is not possible.

No operation takes long or returns a number of unbounded size, whatever its operands.
"""

import decimal
import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

DIGITS = 60
NOISE = 10**45  # approximate values that differ by less than one part in this many are equal
SIMPLE = 10**30  # a ratio is simple if its numerator times its denominator is under this
EXACT_BITS = 4000  # a longer numerator or denominator is rounded
MAX_POWER_OF_TEN = 3500  # also keeps every integer under Python's limit for printing one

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


def literal(text: str) -> Fraction:
    """The value of text such as ``-1/27``, ``0.5`` or ``3e-2``."""
    if "/" in text:
        top, _, bottom = text.partition("/")
        return divide(Fraction(int(top)), Fraction(int(bottom)))
    digits, _, exponent = text.lower().partition("e")
    whole, _, decimals = digits.partition(".")
    scale = int(exponent or 0) - len(decimals)
    if abs(scale) > MAX_POWER_OF_TEN:
        raise OutOfRange
    if scale < 0:
        return Fraction(int(whole + decimals), 10**-scale)
    return Fraction(int(whole + decimals) * 10**scale)


def add(left: Fraction, right: Fraction) -> Fraction:
    return _cancelled(left + right, left, right)


def subtract(left: Fraction, right: Fraction) -> Fraction:
    return _cancelled(left - right, left, right)


def multiply(left: Fraction, right: Fraction) -> Fraction:
    return _result(left * right, left, right)


def divide(left: Fraction, right: Fraction) -> Fraction:
    if not right:
        raise Undefined("a division by zero")
    return _result(left / right, left, right)


def negate(value: Fraction) -> Fraction:
    return _result(-value, value, value)


def absolute(value: Fraction) -> Fraction:
    return negate(value) if value.numerator < 0 else value


def power(base: Fraction, exponent: Fraction) -> Fraction:
    exponent = settled(exponent)
    top, bottom = exponent.as_integer_ratio()
    if not base:
        if top < 0:
            raise Undefined("a division by zero")
        return Fraction(0 if top else 1)
    if bottom == 2:
        return power(square_root(base), Fraction(top))
    if bottom == 1 and abs(top) * _bits(base) <= EXACT_BITS:
        return _result(base**top, base, base)
    if base.numerator < 0 and bottom != 1:
        raise Undefined("a fractional power of a negative number")
    size = _in_decimals(_CONTEXT.power, abs(base), exponent)
    return negate(size) if base.numerator < 0 and top % 2 else size


def square_root(value: Fraction) -> Fraction:
    top, bottom = value.as_integer_ratio()
    if top < 0:
        raise Undefined("the square root of a negative number")
    square = top * bottom
    root = math.isqrt(square)
    if root * root == square:
        return _result(Fraction(root, bottom), value, value)
    if _bits(value) > 4 * DIGITS:
        return _in_decimals(_CONTEXT.sqrt, value)
    scale = 10**DIGITS
    return Approximate(math.isqrt(square * scale * scale), bottom * scale)


def exponential(value: Fraction) -> Fraction:
    return _in_decimals(_CONTEXT.exp, value)


def logarithm(value: Fraction) -> Fraction:
    if value.numerator <= 0:
        raise Undefined("the logarithm of a number that is not positive")
    return _in_decimals(_CONTEXT.ln, settled(value))


def floor(value: Fraction) -> Fraction:
    return Fraction(math.floor(settled(value)))


def ceiling(value: Fraction) -> Fraction:
    return Fraction(math.ceil(settled(value)))


def settled(value: Fraction) -> Fraction:
    """The simple ratio from which ``value`` differs only by noise, or else ``value``."""
    if type(value) is not Approximate:
        return value
    top, bottom = value.as_integer_ratio()
    rest, divisor = abs(top), bottom
    p, last_p, q, last_q = 1, 0, 0, 1
    while divisor:  # the convergents of its continued fraction
        whole, remainder = divmod(rest, divisor)
        next_p, next_q = whole * p + last_p, whole * q + last_q
        if next_p * next_q >= SIMPLE:
            break
        p, last_p, q, last_q = next_p, p, next_q, q
        rest, divisor = divisor, remainder
    if q and divisor * NOISE <= abs(top) * q:
        return Fraction(p if top > 0 else -p, q)
    return value


def to_decimal(value: Fraction, context: decimal.Context) -> Decimal:
    return context.divide(Decimal(value.numerator), Decimal(value.denominator))


def _bits(value: Fraction) -> int:
    top, bottom = value.as_integer_ratio()
    return max(top.bit_length(), bottom.bit_length())


def _cancelled(total: Fraction, left: Fraction, right: Fraction) -> Fraction:
    if Approximate in (type(left), type(right)) and abs(total) * NOISE < abs(left):
        return Fraction(0)
    return _result(total, left, right)


def _result(value: Fraction, left: Fraction, right: Fraction) -> Fraction:
    """``value``, rounded if it has grown long, and approximate if an operand was."""
    top, bottom = value.as_integer_ratio()
    if top.bit_length() > EXACT_BITS or bottom.bit_length() > EXACT_BITS:
        return _shortened(top, bottom)
    if type(left) is Approximate or type(right) is Approximate:
        return Approximate(value)
    return value


def _shortened(top: int, bottom: int) -> Fraction:
    magnitude = top.bit_length() - bottom.bit_length()
    if abs(magnitude) > MAX_POWER_OF_TEN * math.log2(10):
        raise OutOfRange
    shift = 4 * DIGITS - magnitude
    if shift < 0:
        return Approximate(top // (bottom << -shift) << -shift)
    return Approximate((top << shift) // bottom, 1 << shift)


def _in_decimals(operation: Callable[..., Decimal], *operands: Fraction) -> Fraction:
    try:
        return Approximate(operation(*(to_decimal(operand, _CONTEXT) for operand in operands)))
    except decimal.DecimalException:
        raise OutOfRange from None
