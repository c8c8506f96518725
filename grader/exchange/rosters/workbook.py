"""A program that turns the workbook on its input into JSON: each visible sheet's name and CSV.

It runs in a process of its own, under a cap on memory. A few hundred bytes can claim a sheet of
a hundred million cells, and the library then aborts whichever process it is in.
"""

import csv
import io
import json
import re
import sys
import zipfile
from contextlib import suppress
from datetime import date
from xml.etree import ElementTree

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from grader.exchange.rosters import limits

_RELATIONSHIP = re.compile(r"\{.*/relationships\}id")

Padding = dict[tuple[int, int], int]  # digits shown, by a cell's row and column


class Refusal(Exception):
    """Its message is for the teacher."""


def main() -> None:
    _cap_memory()
    try:
        reply: dict[str, object] = {"sheets": _sheets(sys.stdin.buffer.read())}
    except Refusal as refusal:
        reply = {"refusal": str(refusal)}
    except PasswordError:
        reply = {"refusal": "The workbook has a password. Save a copy without one."}
    except (CalamineError, zipfile.BadZipFile, ElementTree.ParseError, KeyError, ValueError):
        reply = {"refusal": "The workbook is damaged or far too large, or is not xlsx, xls or ods."}
    json.dump(reply, sys.stdout)


def _cap_memory() -> None:
    with suppress(ImportError, ValueError):  # not on Windows or macOS, nor under a lower cap
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (limits.WORKBOOK_MEMORY_BYTES,) * 2)


def _sheets(content: bytes) -> dict[str, str]:
    archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
    if (
        archive
        and sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_MB << 20
    ):
        raise Refusal(f"The workbook unpacks to more than {limits.MAX_UNPACKED_MB} MB.")
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = {}
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            sheets[about.name] = _as_csv(sheet, _padding(archive, about.name) if archive else {})
            if sum(map(len, sheets.values())) > limits.MAX_FILE_BYTES:
                raise Refusal(limits.TOO_BIG)
    return sheets


def _as_csv(sheet: CalamineSheet, padding: Padding) -> str:
    last_row, last_column = sheet.end or (0, 0)
    if last_row >= limits.MAX_HEIGHT or last_column >= limits.MAX_COLUMNS:
        raise Refusal(limits.TOO_BIG)
    text = io.StringIO()
    csv.writer(text).writerows(
        (_as_text(cell, padding.get((row, column), 0)) for column, cell in enumerate(cells))
        for row, cells in enumerate(sheet.to_python(skip_empty_area=False))
    )
    return text.getvalue()


def _as_text(cell: object, digits: int) -> str:
    # Past 15 digits a spreadsheet has lost the end of a number, which its exponent then shows.
    if isinstance(cell, int | float) and abs(cell) >= 1e15:
        return f"{cell:E}"
    if isinstance(cell, int | float) and cell == int(cell):
        return str(int(cell)).zfill(digits)
    return cell.isoformat() if isinstance(cell, date) else str(cell)


def _padding(archive: zipfile.ZipFile, sheet_name: str) -> Padding:
    """Cells with a format such as 0000000, where the leading zeros are shown but not stored."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    widths = {
        number_format.get("numFmtId"): len(code)
        for number_format in styles.iterfind("{*}numFmts/{*}numFmt")
        if re.fullmatch("00+", code := number_format.get("formatCode", ""))
    }
    padded = {
        str(index): widths[style.get("numFmtId")]
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if style.get("numFmtId") in widths
    }
    if not padded:
        return {}
    padding = {}
    for _, element in ElementTree.iterparse(archive.open(_sheet_path(archive, sheet_name))):
        if element.tag.endswith("}c") and element.get("s") in padded and "r" in element.attrib:
            padding[_place(element.attrib["r"])] = padded[element.attrib["s"]]
        element.clear()
    return padding


def _sheet_path(archive: zipfile.ZipFile, sheet_name: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    attributes = {sheet.get("name"): sheet.attrib for sheet in sheets}[sheet_name]
    [link] = (value for name, value in attributes.items() if _RELATIONSHIP.fullmatch(name))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {each.get("Id"): each.attrib["Target"] for each in links}[link]
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _place(reference: str) -> tuple[int, int]:
    """B3 is (2, 1)."""
    letters = reference.rstrip("0123456789")
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(reference.removeprefix(letters)) - 1, column - 1


if __name__ == "__main__":
    main()
