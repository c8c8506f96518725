"""Writes a formula out again, to show how typed text was read.

Only the parser's own numbers, names and operators are written, so the LaTeX is safe to typeset.
"""

import decimal
from fractions import Fraction

from grader.marking.syntax.greek import LETTERS
from grader.marking.syntax.names import plain_name, split_name
from problems.arithmetic import to_decimal
from problems.formula import Approximate, Formula, is_number

_SHOWN = decimal.Context(prec=6)
_SUM, _SIGNED, _PRODUCT, _POWER, _ATOM = range(5)
_BINDING = {"+": _SUM, "-": _SUM, "neg": _SIGNED, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}
_SIGNS = {"+": " + ", "-": " - ", "*": " × ", "/": "/", "^": "^"}
_LATEX_CALLS = {
    "sqrt": (r"\sqrt{", "}"),
    "abs": (r"\left|", r"\right|"),
    "floor": (r"\left\lfloor ", r"\right\rfloor "),
    "ceil": (r"\left\lceil ", r"\right\rceil "),
    "exp": (r"\exp\left(", r"\right)"),
    "ln": (r"\ln\left(", r"\right)"),
}


def as_text(formula: Formula) -> str:
    """Plain text that reads back as the same formula."""
    if isinstance(formula, str):
        return _numeral(formula) if is_number(formula) else plain_name(formula)
    operator, *operands = formula
    if operator not in _BINDING:
        return f"{operator}({as_text(operands[0])})"
    written = []
    for position, operand in enumerate(operands):
        text = as_text(operand)
        written.append(f"({text})" if _needs_brackets(operator, position, operand) else text)
    if operator == "neg":
        return f"-{written[0]}"
    return _SIGNS[operator].join(written)


def as_latex(formula: Formula) -> str:
    if isinstance(formula, str):
        return _latex_number(formula) if is_number(formula) else _latex_name(formula)
    operator, *operands = formula
    written = list(map(as_latex, operands))
    if operator in _LATEX_CALLS:
        return written[0].join(_LATEX_CALLS[operator])
    if operator == "/":
        return rf"\frac{{{written[0]}}}{{{written[1]}}}"
    for position, operand in enumerate(operands[:1] if operator == "^" else operands):
        stacked = operator != "^" and operand[0] == "/"
        scientific = operator == "^" and r"\times" in written[position]
        if scientific or (_needs_brackets(operator, position, operand) and not stacked):
            written[position] = rf"\left({written[position]}\right)"
    if operator == "^":
        return f"{{{written[0]}}}^{{{written[1]}}}"
    if operator == "neg":
        return f"-{written[0]}"
    return (r" \times " if operator == "*" else f" {operator} ").join(written)


def as_decimal(value: Fraction) -> tuple[str, bool]:
    """The value to six digits, and whether that is all of it."""
    rounded = to_decimal(value, _SHOWN).normalize(_SHOWN)
    text = f"{rounded:f}" if -6 <= rounded.adjusted() < 9 else f"{rounded:e}".replace("+", "")
    return text, rounded == value and not isinstance(value, Approximate)


def _needs_brackets(operator: str, position: int, operand: Formula) -> bool:
    if isinstance(operand, str):
        binding = _PRODUCT if "/" in operand else _SIGNED if operand[0] == "-" else _ATOM
    else:
        binding = _BINDING.get(operand[0], _ATOM)
    if operator == "^":
        return binding < _ATOM
    if operator == "neg":
        return binding <= _SIGNED
    if position == 0:
        return binding == _SUM and operator in "*/"
    return binding <= max(_BINDING[operator], _SIGNED)


def _numeral(leaf: str) -> str:
    digits, e, exponent = leaf.partition("e")
    return ("0" if digits[0] == "." else "") + digits.removesuffix(".") + e + exponent


def _latex_number(leaf: str) -> str:
    sign, size = ("-", leaf[1:]) if leaf[0] == "-" else ("", leaf)
    if "/" in size:
        return sign + as_latex(("/", *size.split("/")))
    digits, _, exponent = _numeral(size).partition("e")
    return sign + digits + (rf" \times 10^{{{int(exponent)}}}" if exponent else "")


def _latex_name(name: str) -> str:
    stem, subscript = split_name(name)
    if subscript == "hat":
        return rf"\hat{{{_latex_word(stem)}}}"
    return _latex_word(stem) + (f"_{{{_latex_word(subscript)}}}" if subscript else "")


def _latex_word(word: str) -> str:
    if word in LETTERS:
        return f"\\{word}"
    letters = "".join(filter(str.isalnum, word))
    return letters if len(letters) == 1 or letters.isdigit() else rf"\mathrm{{{letters}}}"
