"""Finding a door's blueprints, and reading ids from addresses."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

from flask import Blueprint
from werkzeug.routing import IntegerConverter

MAX_ID_DIGITS = 9


class IdConverter(IntegerConverter):
    """Stands in for `int`, so that no number in an address overflows a database column."""

    regex = f"[0-9]{{1,{MAX_ID_DIGITS}}}"


def blueprints_in(package_name: str) -> Iterator[Blueprint]:
    for module in iter_modules(import_module(package_name).__path__):
        yield import_module(f"{package_name}.{module.name}").blueprint
