"""Strips what Python, NumPy, PyTorch and the like print around a value."""

import re

_MODULE = re.compile(r"(?<![A-Za-z])(?:np|numpy|math|torch|jnp|tf|sp|sympy)\.(?=[A-Za-z])", re.I)
_KEYWORD = re.compile(
    r", *(?:dtype|device|grad_fn|requires_grad|shape|weak_type) *= *"
    r"(?:<[^<>]*>|\([^()]*\)|'[^']*'|[\w.]+)(?= *[,)])"
)
_WRAPPER = re.compile(
    r"(?<![A-Za-z])(?:b?float(?:16|32|64|128)?|int(?:32|64)|double|tensor|array|matrix|decimal) ?"
    r"(?:\('([^']*)'\)|(?=\())",
    re.I,
)
_OF_TWO = re.compile(r"\b(Fraction|Rational|pow|power)\(([^(),]+),([^(),]+)\)", re.I)


def without_python(text: str) -> str:
    """``tensor(0.5, grad_fn=<MulBackward0>)`` becomes ``(0.5)``."""
    text = _KEYWORD.sub("", _MODULE.sub("", text)).replace(").item()", ")")
    text = _WRAPPER.sub(lambda match: f"({match[1]})" if match[1] else "", text)
    return _OF_TWO.sub(_as_operator, text)


def _as_operator(match: re.Match[str]) -> str:
    operator = "^" if match[1].lower().startswith("pow") else "/"
    return f"(({match[2]}){operator}({match[3]}))"
