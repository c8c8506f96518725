"""Coverage-guided fuzzing of the marker. Install atheris, then:

    python -m benchmarks.fuzz_parser -max_total_time=300 -timeout=1 -artifact_prefix=/tmp/

Keep an input that it finds as an `example` in tests/marking/test_properties.py.
"""

import importlib
import sys

from grader.marking import Unreadable, check, join_entries, mark, read, split_entries
from problems.item import Item, Mistake, Part, Variable

PIECES = [
    *"0123456789.,;+-*/^%|()[]{}<>=~:_' xe$&",
    *"−×·√½²⁻₁ᵗηβ≈≤⟨⟩⌈⌉¦⟦⟧\u200b\u0302\n",
    *("10", "0.5", "999", "1e", "**", "eta", "beta1", "t", "sqrt", "ln", "exp", "log10", "floor"),
    *(r"\frac", r"\sqrt", r"\left(", r"\right)", r"\text{", r"\hat", r"\\", r"\eta", " or "),
    *(r"\begin{pmatrix}", r"\end{pmatrix}", "np.", "tensor(", ", dtype=float", "pow(", "...", "^T"),
]

_SLIP = Mistake(id="slip", summary="", message="A slip.", value=("1/3",))
_ITEM = Item(
    family="fuzz",
    title="",
    params={},
    prompt="",
    solution=(),
    parts=(
        Part(id="number", kind="number", value=("2",), mistakes=(_SLIP,)),
        Part(id="percent", kind="number", value=("50",), form="percent"),
        Part(id="later", kind="number", value=("4",), follow=(("^", "number[0]", "number[0]"),)),
        Part(id="vector", kind="vector", value=("1", "2")),
        Part(
            id="expression",
            kind="expression",
            formula=("^", "eta", "t"),
            variables=(
                Variable("eta", 0.1, 1),
                Variable("beta1", -1, 1),
                Variable("t", 1, 6, True),
            ),
        ),
    ),
)


def exercise(text: str) -> None:
    """Raises only if the marker is at fault."""
    for part in _ITEM.parts:
        marked = mark(_ITEM, part, text, {"number": text})
        assert marked.message.encode() and len(marked.identity.encode()) <= 256
        try:
            reading = read(part, text)
        except Unreadable as error:
            assert (marked.verdict, marked.message) == ("invalid", str(error))
        else:
            assert marked.verdict != "invalid" and marked.identity == reading.identity
    for kind in ("number", "vector", "select"):
        if check(kind, "1", text).verdict != "invalid":
            assert check(kind, text, text).verdict == "correct"
    for boxes in ([text, ""], [text, "1"]):
        assert len(split_entries(join_entries(boxes), 2)) == 2


def _one_input(data: bytes) -> None:
    """Half of all inputs are raw text, and half are runs of notation."""
    if data[:1] < b"\x80":
        exercise(data.decode(errors="surrogateescape"))
    else:
        exercise("".join(PIECES[byte % len(PIECES)] for byte in data[1:]))


def main() -> None:
    atheris = importlib.import_module("atheris")
    atheris.instrument_all()
    atheris.Setup([*sys.argv, "-max_len=520"], _one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
