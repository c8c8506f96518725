"""Rewrites LaTeX as plain text. Braces stay, as brackets, and so does ``\\frac``."""

import re

from grader.marking.syntax.greek import LETTERS

_SPELLINGS = {
    "": r"left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr displaystyle textstyle "
    r"boxed ! ( ) [ ]",
    " ": ", ; : > quad qquad thinspace enspace",
    "\\frac": "frac dfrac tfrac cfrac nicefrac sfrac",
    "*": "cdot ast",
    "×": "times",
    "/": "div",
    "%": "%",
    "_": "_",
    "'": "prime",
    "T": "top intercal",
    ";": "\\",
    "|": "vert lvert rvert mid",
    "{": "{ lbrace",
    "}": "} rbrace",
    "[": "langle lbrack",
    "]": "rangle rbrack",
    "ceil(": "lceil",
    "floor(": "lfloor",
    ")": "rceil rfloor",
    "≈": "approx simeq cong sim doteq",
    "<": "lt",
    ">": "gt",
    "≤": "le leq leqslant",
    "≥": "ge geq geqslant",
    "≠": "ne neq",
    "→": "to rightarrow Rightarrow implies",
    "±": "pm mp",
    "∞": "infty",
    "...": "dots ldots cdots",
    "ε": "varepsilon",
    "θ": "vartheta",
    "φ": "varphi",
}
_COMMANDS = {
    " ": " ",
    **LETTERS,
    **{name: name for name in ("sqrt", "exp", "ln", "log", "abs", "max", "min")},
    **{name: plain for plain, names in _SPELLINGS.items() for name in names.split()},
}

_COMMAND = re.compile(r"\\([A-Za-z]+|.)")
_STYLED = re.compile(r"\\(?:text[a-z]*|math[a-z]+|operatorname|boldsymbol|bm|vec) ?\{([^{}]*)\}")
_HAT = re.compile(r"\\(?:wide)?hat ?(?:\{([^{}]+)\}|(\w))")
_MATRIX = re.compile(
    r"\\begin\{(?:[pbB]?matrix|array\} ?\{[lcr]+)\}(.*?)(?:\\\\ *)?\\end\{(?:[pbB]?matrix|array)\}"
)
_SUBSCRIPT = re.compile(r"_ ?\{ *(\w+) *\}")
_POWER_THEN_SUBSCRIPT = re.compile(r"(\^(?:\w|\{[^{}]*\}))(_\w)")
_RAISED_PRIME = re.compile(r"\^(?:'|\{'\})")
# Without braces, each argument of \frac is one character: \frac12.
_BARE_TOP = re.compile(r"\\frac *(\w)")
_BARE_BOTTOM = re.compile(r"(\\frac *\{[^{}]*\}) *(\w)(?![0-9._])")


def without_latex(text: str) -> str:
    if text.count("$") % 2 == 0:
        text = text.replace("$", "")
    text = text.replace("{,}", ",").replace("{.}", ".")
    if "\\" in text:
        text = _MATRIX.sub(lambda match: f"[{match[1].replace('&', ';')}]", text)
        text = _COMMAND.sub(lambda match: _COMMANDS.get(match[1], match[0]), text)
        text = _STYLED.sub(r"\1", text)
        text = _HAT.sub(lambda match: f"{match[1] or match[2]}_hat", text)
        text = _RAISED_PRIME.sub("'", text)
        text = _BARE_BOTTOM.sub(r"\1{\2}", _BARE_TOP.sub(r"\\frac{\1}", text))
    if "_" in text:
        text = _POWER_THEN_SUBSCRIPT.sub(r"\2\1", _SUBSCRIPT.sub(r"_\1", text))
    return text
