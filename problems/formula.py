"""A formula as plain data, so that it can be frozen with an item and worked out without SymPy.

A leaf is text: a number (``"-1/27"``, ``"0.5"``) or a name (``"eta"``). An earlier part's answer is
named by `entry_name`. A node is an operator and its operands: ``("+", "1", ("*", "eta", "g"))``.

``+`` and ``*`` take two or more operands; ``-``, ``/`` and ``^`` take two; ``neg``, ``sqrt``,
``abs``, ``exp``, ``ln``, ``floor`` and ``ceil`` take one; ``min`` and ``max`` take two or more.
"""

from typing import Any, TypeAlias

Formula: TypeAlias = str | tuple[Any, ...]


def entry_name(part_id: str, index: int) -> str:
    """How a follow-through formula names one entry of an earlier answer; a number has entry 0."""
    return f"{part_id}[{index}]"
