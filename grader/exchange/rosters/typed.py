"""A list that was typed, or copied from a mail program, and so has no columns.

Its lines may have bullets, an id or address beside the name, and headings such as “Group B”.
"""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from grader.exchange.rosters import cells, headings, limits
from grader.exchange.rosters.columns import Meanings
from grader.exchange.rosters.headings import Meaning
from grader.exchange.rosters.sheets import Sheet

FIELDS: tuple[Meaning, ...] = ("name", "external_id", "email")
MAX_ENTRY_LENGTH = 500
MAX_TITLE_LINES = 10

_BULLET = re.compile(r"(?:[-–*•·▪]|\d{1,3}[.)])\s+")
_ADDRESS = r"""[^@\s<>()\[\],;:"]+@[^@\s<>()\[\],;:"]+"""
_RECIPIENT = re.compile(rf'(?:(?:"[^"@]*"\s*|[^<>@";]*)<{_ADDRESS}>|{_ADDRESS})[\s,;]*')
_HANDLE = re.compile(rf"({_ADDRESS}|(?<![\w#])#?\w*\d{{4}}[\w./-]*)")
_GAP = re.compile(r"""\t|\s\s|\s[-–—]\s|[:<>()\[\]]|^"|"$""")
_TABULAR = re.compile(r"[,;|]\S|\|")
_YEAR = re.compile(r"20[234]\d([/-](20)?[234]\d)?")


@dataclass(frozen=True)
class _Entry:
    fields: dict[Meaning, str]
    has_bullet: bool = False
    is_one_of_a_run: bool = False

    @property
    def needs_splitting(self) -> bool:
        return self.has_bullet or self.is_one_of_a_run or len(self.fields) > 1


def as_table(text: str) -> tuple[Sheet, Meanings] | None:
    """One row for each line, or each entry of a run. None unless every line is understood."""
    lines = [
        line.strip() for line in islice(io.StringIO(text, newline=None), limits.MAX_HEIGHT + 1)
    ]
    if len(lines) > limits.MAX_HEIGHT:
        return None
    rows = _rows(lines)
    entries = [row for row in rows if row]
    sections = {entry.fields.get("section") for entry in entries}
    if sum(entry.needs_splitting for entry in entries) * 2 <= len(entries) and len(sections) < 2:
        return None
    meanings = dict(enumerate(dict.fromkeys(m for entry in entries for m in entry.fields)))
    table = io.StringIO()
    csv.writer(table).writerows(
        [row.fields.get(meaning) for meaning in meanings.values()] if row else [] for row in rows
    )
    return Sheet(table.getvalue(), ","), meanings


def _rows(lines: list[str]) -> list[_Entry | None]:
    """None stands for a line with no student on it. There are no rows if one is not understood."""
    filled = [line for line in lines if line]
    has_sections = sum(map(_is_section, filled)) > 1
    top = _count_lines_above(lines, has_sections)
    rows: list[_Entry | None] = [None] * top
    section = None
    for line in lines[top:]:
        if has_sections and _is_section(line):
            section = cells.clean(line.rstrip(":"))
            rows.append(None)
        elif not line or cells.is_remark(line):
            rows.append(None)
        elif (entries := _entries(line, len(filled) == 1)) and len(rows) < limits.MAX_HEIGHT:
            rows += (_in_section(entry, section) for entry in entries)
        else:
            return []
    return rows


def _count_lines_above(lines: list[str], has_sections: bool) -> int:
    """Titles and headings. Above bullets, even what reads as a name is a title."""
    has_bullets = sum(bool(_BULLET.match(line)) for line in lines) * 2 > sum(map(bool, lines))
    for at, line in enumerate(lines[:MAX_TITLE_LINES]):
        is_worded = line.endswith(":") or line.rpartition(" ")[2].islower() or _is_headings(line)
        is_student = not has_bullets and not is_worded and _entries(line, is_whole_list=True)
        if is_student or not _is_title(line) or (has_sections and _is_section(line)):
            return at
    return 0


def _in_section(entry: _Entry, section: str | None) -> _Entry:
    return replace(entry, fields=entry.fields | {"section": section}) if section else entry


def _entries(line: str, is_whole_list: bool) -> list[_Entry]:
    """Two bare addresses on each of several lines could be a student's and a parent's."""
    if len(line) > limits.MAX_ROW_CHARACTERS:
        return []
    if line.count("@") > 1 and (is_whole_list or "<" in line or line.endswith((",", ";"))):
        pieces = list(_recipients(line))
    elif is_whole_list and "@" not in line and len(names := re.split("[,;] ", line)) > 2:
        pieces = names if all(" " in name for name in names) else [line]
    else:
        pieces = [line]
    entries = [entry for piece in pieces if (entry := _entry(piece))]
    if len(entries) < len(pieces):
        return []
    return [replace(entry, is_one_of_a_run=len(entries) > 1) for entry in entries]


def _recipients(line: str) -> Iterator[str]:
    """What is not a recipient comes last, as an empty piece."""
    start = 0
    while found := _RECIPIENT.match(line, start, start + MAX_ENTRY_LENGTH):
        yield found[0].strip(" \t,;")
        start = found.end()
    if start < len(line):
        yield ""


def _entry(text: str) -> _Entry | None:
    if len(text) > MAX_ENTRY_LENGTH or _TABULAR.search(text):
        return None
    bullet = _BULLET.match(text)
    fields: dict[Meaning, str] = {}
    for piece in _pieces(text[bullet.end() :] if bullet else text):
        meaning = _meaning(piece)
        if meaning is None or meaning in fields:
            return None
        fields[meaning] = piece
    return _Entry(fields, has_bullet=bool(bullet)) if fields else None


def _pieces(text: str) -> list[str]:
    split = (piece for run in _HANDLE.split(text) for piece in _GAP.split(run.strip()))
    return [piece for each in split if (piece := cells.clean(each).strip(' ,;-–—"'))]


def _meaning(piece: str) -> Meaning | None:
    if cells.is_email(piece):
        return "email"
    if cells.is_long_number(piece):
        return None if _YEAR.fullmatch(piece) or cells.is_score_or_date(piece) else "external_id"
    is_name = cells.is_proper_name(piece) or (" " in piece and cells.is_name(piece))
    return "name" if is_name else None


def _meaning_of_heading(text: str) -> Meaning | None:
    return headings.KNOWN.get(headings.key(text), (None, 0))[0]


def _is_headings(line: str) -> bool:
    pieces = _pieces(line[:MAX_ENTRY_LENGTH])
    is_known = all(_meaning_of_heading(piece) in FIELDS for piece in pieces)
    return is_known and not {*pieces} <= headings.ALSO_NAMES


def _is_section(line: str) -> bool:
    """“Group B”, or any few words with a colon after them."""
    words = line[: headings.MAX_LENGTH].split()
    if line.endswith(":"):
        return len(words) < 5 and "@" not in line and not _is_headings(line)
    return len(words) == 2 and len(words[1]) < 4 and _meaning_of_heading(words[0]) == "section"


def _is_title(line: str) -> bool:
    """Nothing in it could be a student's own."""
    if len(line) > MAX_ENTRY_LENGTH or _BULLET.match(line) or _TABULAR.search(line):
        return False
    if "\t" in line:
        return _is_headings(line)
    return not {"email", "external_id"} & {*map(_meaning, _pieces(line))}
