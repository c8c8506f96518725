"""How typed text is being read, shown under its box. Nothing here is ever given the key."""

from typing import Annotated, Literal

import msgspec
from markupsafe import Markup
from msgspec import Struct

from grader.marking import Unreadable, read
from grader.web.markup import latex
from problems.item import Form, Part, Variable

MOST_ENTRIES = 12


class Shape(Struct, frozen=True, omit_defaults=True):
    """All that reading needs of a part. The page holds it, so a preview needs no database."""

    kind: Literal["number", "vector", "expression"]
    form: Form = "plain"
    size: Annotated[int, msgspec.Meta(ge=1, le=MOST_ENTRIES)] = 1
    variables: Annotated[tuple[Variable, ...], msgspec.Meta(max_length=MOST_ENTRIES)] = ()

    def blank_part(self) -> Part:
        value = ("1",) * self.size
        return Part(id="", kind=self.kind, form=self.form, value=value, variables=self.variables)


def shape_of(part: Part) -> str:
    size = len(part.value) or 1
    shape = {"kind": part.kind, "form": part.form, "size": size, "variables": part.variables}
    return msgspec.json.encode(shape).decode()


def reading_html(part: Part, typed: str) -> Markup:
    if not typed.strip():
        return Markup()
    try:
        return Markup("Read as {}").format(latex(read(part, typed).latex))
    except Unreadable as problem:
        return Markup('<span class="unreadable">{}</span>').format(str(problem))
