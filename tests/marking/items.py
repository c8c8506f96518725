"""Small hand-made items."""

from problems.item import Item, Mistake, Part


def item_of(*parts, **fields):
    return Item(family="f", title="", params={}, prompt="", parts=parts, solution=(), **fields)


def number(part_id, value, **fields):
    return Part(id=part_id, kind="number", value=(value,), **fields)


def mistake(mistake_id, *value, **fields):
    return Mistake(id=mistake_id, summary="", message=f"{mistake_id}.", value=value, **fields)
