"""Refuses runs of tokens that people use with two different meanings."""

import re

from grader.marking.errors import Unreadable, quoted
from grader.marking.syntax.tokens import END, Token

_REPEATING = (
    "Digits in brackets could repeat or multiply. Type a fraction such as 1/3, or * to multiply."
)
_LOST_POWER = (
    "After 10, the minus could mean a power of ten or a subtraction. "
    "Type a power with ^, as in 3.7×10^-2, or put spaces around the minus."
)
# These are clear as part of longer working, and unclear as a whole answer.
_WHOLE_ANSWERS = {
    r"[0-9]*[.,][0-9]*\([0-9]+\)": _REPEATING,
    r"[1-9][.,][0-9]+ ?\* ?10 ?-[0-9]+": _LOST_POWER,
    r"[0-9]*[.,][0-9]+ \(-?[0-9]+/[0-9]+\)": (
        "The fraction in brackets could restate the answer or multiply it. "
        "Type one form of the answer, or * to multiply."
    ),
    r"[-+](?<=\+-|-\+).*": "Two signs could mean two answers. Type one value with one sign.",
}
_WHOLE_ANSWER = re.compile("[-+]?(?:" + "|".join(f"({form})" for form in _WHOLE_ANSWERS) + ")")
_DIGITS_AFTER_POWER = re.compile(r"\^[({]-?[0-9]+[)}] ?[0-9]")
_PADDING = [END] * 7


def refuse_ambiguity(text: str, tokens: list[Token]) -> None:
    if (whole := _WHOLE_ANSWER.fullmatch(text)) and whole.lastindex:
        raise Unreadable(list(_WHOLE_ANSWERS.values())[whole.lastindex - 1])
    if "^" in text and _DIGITS_AFTER_POWER.search(text):
        raise Unreadable("Digits follow a power. Put them in it, as in 2^10, or type * first.")
    padded = tokens + _PADDING  # so that looking past either end finds END
    for at, token in enumerate(tokens):
        if token.kind == "number" and (check := _AFTER_A_NUMBER.get(padded[at + 1].kind)):
            check(padded, at)


def _second_number(tokens: list[Token], at: int) -> None:
    first, second = tokens[at], tokens[at + 1]
    if not second.space:
        raise Unreadable("This number has two decimal points. Type it with one, such as 3.5.")
    if tokens[at + 2].kind == "/" and (first.text + second.text).isdigit():
        raise Unreadable(_mixed_number(tokens, at, second.text, tokens[at + 3].text))
    raise Unreadable(
        f"There is a space between digits in {quoted(f'{first.text} {second.text}')}. "
        "Close it up for one number, or type * to multiply."
    )


def _latex_fraction(tokens: list[Token], at: int) -> None:
    whole, top, bottom = tokens[at].text, tokens[at + 3].text, tokens[at + 6].text
    closed = tokens[at + 4].kind == tokens[at + 7].kind == "close"
    if closed and (whole + top + bottom).isdigit():
        raise Unreadable(_mixed_number(tokens, at, top, bottom))


def _mixed_number(tokens: list[Token], at: int, top: str, bottom: str) -> str:
    whole, fraction = tokens[at].text, f"{top}/{bottom}"
    # Without brackets, -1 1/2 would be retyped as -1+1/2.
    added = f"({whole}+{fraction})" if at else f"{whole}+{fraction}"
    return (
        "A whole number beside a fraction could be added to it or multiply it. "
        f"Type {quoted(added)} or {quoted(f'{whole}*{fraction}')}."
    )


def _bracket(tokens: list[Token], at: int) -> None:
    if tokens[at].text.endswith("."):
        raise Unreadable(_REPEATING)


def _raised_dot(tokens: list[Token], at: int) -> None:
    _lost_power(tokens, at)
    left, dot, right, after = tokens[at : at + 4]
    digits = right.text.partition("e")[0]
    if right.kind != "number" or dot.space or right.space or not (left.text + digits).isdigit():
        return
    if right.text == "10" and after.kind == "^":
        return
    if _joins_numbers(tokens, at - 1) or _joins_numbers(tokens, at + 3, unless_power=True):
        return
    raise Unreadable(
        "A raised dot between digits could be a decimal point or a product. "
        f"Type {quoted(f'{left.text}.{right.text}')} or {quoted(f'{left.text}*{right.text}')}."
    )


def _joins_numbers(tokens: list[Token], at: int, unless_power: bool = False) -> bool:
    """Whether another raised dot stands at ``at``, as in 2·3·4, which can only be a product."""
    return tokens[at].kind == "·" and not (unless_power and tokens[at + 2].kind == "^")


def _lost_power(tokens: list[Token], at: int) -> None:
    """3.7×10-2 is what is left of 3.7×10⁻² when its superscript is lost in copying."""
    ten, minus, exponent = tokens[at + 2 : at + 5]
    if ten.text == "10" and minus.kind == "-" and exponent.text.isdigit() and not exponent.space:
        raise Unreadable(_LOST_POWER)


def _letter_e(tokens: list[Token], at: int) -> None:
    raise Unreadable(
        "A number before e^ could mean a power of ten or of e. Type it as 3e-2 or as 3*exp(-2)."
    )


_AFTER_A_NUMBER = {
    "number": _second_number,
    "frac": _latex_fraction,
    "open": _bracket,
    "·": _raised_dot,
    "×": _lost_power,
    "e": _letter_e,
}
