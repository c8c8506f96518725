"""A frozen item on paper: its statements' letters, and what its key says."""

import re
from string import ascii_uppercase

from grader.classroom.questions.definition import CHOSE
from grader.marking import read
from grader.marking.agreement import stored
from grader.marking.display import as_decimal
from grader.web import item_form
from problems.item import Item, Mistake, Part
from problems.notation import number_latex, vector_latex
from problems.tolerance import Tolerance

_LONG_NUMBER = re.compile(r"[1-9](?:\.?[0-9]){6}")


def letter(index: int) -> str:
    """By place, since a choice's id can give the answer away."""
    turn, place = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[place] * (turn + 1)


def key(part: Part, tolerance: Tolerance) -> str:
    """In Markdown, like the rest."""
    if part.kind == "choice":
        return " or ".join(choice.text for choice in part.choices if choice.id in part.value)
    if part.kind == "select":
        return f"**{_letters(part, part.value)}**"
    if part.form == "range":
        low, high = (number_latex(as_decimal(end)[0]) for end in stored(part.bounds))
        above, below = (r"\le" if closed else "<" for closed in part.closed)
        return f"${low} {above} {part.label or 'x'} {below} {high}$"
    if rounded := _rounded(part, tolerance):
        return rf"${part.label}\approx {rounded}$"
    return f"${f'{part.label} = ' if part.label else ''}{read(part, part.key).latex}$"


def margin(part: Part, tolerance: Tolerance) -> str:
    """Empty where there is none to allow."""
    if part.kind not in ("number", "vector") or part.form == "range":
        return ""
    margins = part.margins(tolerance, stored(part.value))
    entries = [number_latex(f"{float(each):.3g}".replace("e-0", "e-")) for each in margins]
    return rf"$\pm {vector_latex(entries)}$" if any(margins) else ""


def mistaken_answer(part: Part, mistake: Mistake) -> str:
    if part.kind == "select":
        return _letters(part, mistake.typed.split(","))
    return item_form.mistaken_answer(part, mistake)


def diagnosis(mistake: Mistake) -> str:
    """An option's feedback, where its summary would only quote it again."""
    return mistake.message if mistake.summary.startswith(CHOSE) else mistake.summary


def as_asked(item: Item) -> Item:
    """All that a student's paper is made from."""
    return Item(
        family=item.family,
        title=item.title,
        params={},
        prompt=item.prompt,
        parts=tuple(map(item_form.without_key, item.parts)),
        solution=(),
        figures=item.figures,
    )


def _rounded(part: Part, tolerance: Tolerance) -> str:
    """A long key to six digits, if those are ample for marking it."""
    if part.kind == "expression" or not _LONG_NUMBER.search(part.key):
        return ""
    values = stored(part.value)
    decimals = [as_decimal(value)[0] for value in values]
    entries = zip(stored(decimals), values, part.margins(tolerance, values), strict=True)
    if any(abs(shown - value) * 100 > allowed for shown, value, allowed in entries):
        return ""
    unit = r"\%" if part.form == "percent" else ""
    return vector_latex(list(map(number_latex, decimals))) + unit


def _letters(part: Part, ids: tuple[str, ...] | list[str]) -> str:
    return ", ".join(letter(index) for index, each in enumerate(part.choices) if each.id in ids)
