"""Every family: those built in, those of installed packages, and those in a teacher's folder."""

import importlib
import importlib.util
import pkgutil
import re
import sys
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import MappingProxyType, ModuleType

import problems.families
from problems.errors import FamilyError, UnknownFamily
from problems.family import Family
from problems.parameters import quoted

ENTRY_POINT_GROUP = "ravine.families"
TOPICS = {
    "curvature": "Curvature and stability",
    "momentum": "Momentum",
    "rmsprop": "AdaGrad and RMSProp",
    "adam": "Adam",
}

_ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_folders: dict[Path, list[Family]] = {}


@cache
def families() -> Mapping[str, Family]:
    """By id, in teaching order."""
    return _indexed([*_installed(), *(each for found in _folders.values() for each in found)])


def family(family_id: str) -> Family:
    known = families()
    if family_id in known:
        return known[family_id]
    near = get_close_matches(family_id[:100], known, n=1)
    advice = f"Did you mean {near[0]}?" if near else "`ravine families` lists them."
    raise UnknownFamily(f"There is no family {quoted(family_id)}. {advice}")


def load_folder(path: Path | str) -> None:
    """Adds the families in a folder's Python files. It runs them, so they must be trusted."""
    folder = Path(path).resolve()
    if folder in _folders:
        return
    if not folder.is_dir():
        raise FamilyError(f"The folder of families {folder} does not exist.")
    files = sorted(folder.glob("[!_.]*.py"))
    found = [each for file in files for each in _from_file(file)]
    _indexed([*families().values(), *found])
    _folders[folder] = found
    families.cache_clear()


@cache
def _installed() -> list[Family]:
    found = _from_module(problems.families)
    for entry_point in entry_points(group=ENTRY_POINT_GROUP):
        try:
            loaded = entry_point.load()
            found += _tried([loaded] if isinstance(loaded, Family) else _from_module(loaded))
        except Exception as error:
            raise _unloadable(entry_point.value, error) from error
    return found


def _from_module(module: ModuleType) -> list[Family]:
    found = [value for value in vars(module).values() if isinstance(value, Family)]
    for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
        found += _from_module(importlib.import_module(f"{module.__name__}.{child.name}"))
    return found


def _from_file(file: Path) -> list[Family]:
    spec = importlib.util.spec_from_file_location(f"ravine_families_{file.stem}", file)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        return _tried(_from_module(module))
    except Exception as error:
        raise _unloadable(str(file), error) from error


def _tried(found: list[Family]) -> list[Family]:
    """So that a family which cannot fill in its worksheet fails now, and not before a student."""
    for each in found:
        for case in each.cases:
            each.worksheet(case, {})
    return found


def _unloadable(source: str, error: Exception) -> FamilyError:
    cause = " ".join(f"{type(error).__name__}: {error}".split())
    return FamilyError(f"The families in {source} cannot be loaded. {cause}")


def _indexed(found: list[Family]) -> Mapping[str, Family]:
    by_id: dict[str, Family] = {}
    for each in found:
        if not _ID.fullmatch(each.id):
            raise FamilyError(f"A family's id is like my-family, not {quoted(each.id)}.")
        if each.topic not in TOPICS:
            raise FamilyError(f"The topic of {each.id} must be one of {', '.join(TOPICS)}.")
        if by_id.setdefault(each.id, each) is not each:
            raise FamilyError(f"Two families are both called {each.id}.")
    topics = list(TOPICS)
    ordered = sorted(by_id.values(), key=lambda f: (topics.index(f.topic), f.order, f.id))
    return MappingProxyType({each.id: each for each in ordered})
