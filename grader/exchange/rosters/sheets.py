"""A file or pasted text as rows of text cells."""

import csv
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import grader
from grader.classroom.errors import Invalid
from grader.exchange.decoding import decoded
from grader.exchange.rosters import limits

SEPARATORS = ("\t", ";", "|", ",")  # the least likely to be part of a name first
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n)")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_MARKUP = re.compile(r"\s*(%PDF|\{\\rtf|<[!?a-zA-Z][^@]*>|\[\s*\{|\{\s*\")")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    text: str  # ends with a line break
    separator: str
    name: str | None = None  # in a workbook

    def rows(self) -> Iterator[Row]:
        """The rows that are not empty, read afresh so that a wide file is never held as cells."""
        number = 0
        try:
            for number, cells in enumerate(self._records(), start=1):
                if len(cells) > limits.MAX_COLUMNS:
                    raise Invalid(f"Row {number} has more than {limits.MAX_COLUMNS:,} columns.")
                if number > limits.MAX_HEIGHT:
                    raise Invalid(f"The file has more than {limits.MAX_HEIGHT:,} rows.")
                if "".join(cells).strip():
                    yield Row(number, cells)
        except csv.Error:
            raise Invalid(
                f'Row {number + 1} has a quotation mark (") that is never closed, or is far too '
                "long."
            ) from None

    def _records(self) -> Iterator[list[str]]:
        """Stray quotation marks are let pass, unless one has swallowed the end of a line."""
        taken: list[str] = []

        def lines() -> Iterator[str]:
            start = 0
            for line in _LINE.finditer(self.text):
                start = start if taken else line.start()
                if line.end() - start > limits.MAX_ROW_CHARACTERS:
                    raise csv.Error
                taken.append(line[1] + "\n")
                yield taken[-1]

        for cells in csv.reader(lines(), delimiter=self.separator, skipinitialspace=True):
            if "\n" in "".join(cells):
                next(csv.reader(taken, delimiter=self.separator, strict=True))
            taken.clear()
            yield cells


def readings(content: bytes) -> list[list[Sheet]]:
    """Each sheet of the file, as every way in which it could be split into columns."""
    if len(content) > limits.MAX_FILE_BYTES:
        raise Invalid(f"The file is larger than {limits.MAX_FILE_MB} MB.")
    if content.startswith(WORKBOOK_STARTS):
        return [[Sheet(text, ",", name)] for name, text in _workbook(content).items()]
    text = _text(content)
    if stated := _SEPARATOR_LINE.match(text):
        return [[Sheet(text[stated.end() :], stated[1])]]
    return [[Sheet(text, separator) for separator in SEPARATORS]]


def _text(content: bytes) -> str:
    text = decoded(content)
    start = (text or "")[:2000]
    is_binary = len(_CONTROL.findall(start)) * 20 > len(start)
    if text is None or is_binary or _MARKUP.match(start):
        raise Invalid("The file is not a list that Ravine reads. Save it as “CSV UTF-8” or xlsx.")
    return text + "\n"


def _workbook(content: bytes) -> dict[str, str]:
    try:
        finished = subprocess.run(
            [sys.executable, "-m", "grader.exchange.rosters.workbook"],
            input=content,
            capture_output=True,
            check=True,
            cwd=Path(grader.__file__).parents[1],  # so that it imports this very package
            timeout=limits.WORKBOOK_SECONDS,
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired):
        raise Invalid(limits.TOO_BIG) from None
    reply = json.loads(finished.stdout)
    if "refusal" in reply:
        raise Invalid(reply["refusal"])
    return dict(reply["sheets"])
