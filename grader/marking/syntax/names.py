"""The names that an answer may use, and every way to spell each."""

import re
from functools import lru_cache

from grader.marking.syntax.greek import LETTERS, NAMES

FUNCTIONS = {
    "sqrt": "sqrt", "√": "sqrt", "abs": "abs", "fabs": "abs", "exp": "exp", "ln": "ln", "log": "ln",
    "log10": "log10", "log_10": "log10", "log2": "log2", "log_2": "log2",
    "floor": "floor", "ceil": "ceil",
}  # fmt: skip
_NICKNAMES = {"epsilon": ("eps",), "lambda": ("lamda",)}
_SUBSCRIPTED = re.compile(r"(.+?)(?:_(.+)|([0-9]+))?")


def split_name(name: str) -> tuple[str, str]:
    """A name's stem and subscript: ``beta1``, ``beta_1`` and ``β1`` all give ("beta", "1")."""
    match = _SUBSCRIPTED.fullmatch(name)
    assert match
    return NAMES.get(match[1], match[1]), match[2] or match[3] or ""


def plain_name(name: str) -> str:
    """A variable as a student would write it: β1 for ``beta1``."""
    stem, _ = split_name(name)
    return name.replace(stem, LETTERS.get(stem, stem), 1)


class Vocabulary:
    """The variables of one part."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        self._exact = {spelling: name for name in names for spelling in _spellings(name)}
        self._exact.update({name: name for name in names})
        self._any_case = {spelling.lower(): name for spelling, name in self._exact.items()}
        # Greek names count as words even when unknown, or "theta" could be read as t·h·η.
        words = {*self._exact, *FUNCTIONS, *(LETTERS if names else ())}
        self.pattern = "|".join(map(_word_pattern, sorted(words, key=len, reverse=True)))

    def variable(self, spelling: str) -> str | None:
        """Case matters only where it tells two variables apart: phones add capitals."""
        return self._exact.get(spelling) or self._any_case.get(spelling.lower())

    def listed(self) -> str:
        return ", ".join(
            name if plain_name(name) == name else f"{name} ({plain_name(name)})"
            for name in self.names
        )


@lru_cache(maxsize=256)
def vocabulary(names: tuple[str, ...]) -> Vocabulary:
    return Vocabulary(names)


def _word_pattern(word: str) -> str:
    # log25 is the logarithm of 25: a base is only read before a bracket or a space.
    has_base = word in FUNCTIONS and word[-1].isdigit()
    return re.escape(word) + (r"(?=[({]| [0-9(])" if has_base else "")


def _spellings(name: str) -> list[str]:
    stem, subscript = split_name(name)
    stems = (stem, LETTERS.get(stem, stem), *_NICKNAMES.get(stem, ()))
    endings = [f"_{subscript}" if subscript else ""]
    if subscript.isdigit() or len(subscript) > 1:
        endings.append(subscript)
    return [stem + ending for stem in stems for ending in endings]


NO_VARIABLES = vocabulary(())
