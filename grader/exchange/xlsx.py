"""An Excel workbook of any length, written through a temporary folder and not through memory."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
SHEET_ROWS = 1_048_575  # all that Excel holds under a row of headings
CHUNK_BYTES = 64 * 1024

Row = Sequence[str | float | None]


def xlsx_chunks(title: str, rows: Iterable[Row]) -> Iterator[bytes]:
    """The first row holds the headings. Text is stored as text, whatever it looks like."""
    from xlsxwriter import Workbook  # slow to import, and few requests need it

    with TemporaryDirectory(prefix="ravine-") as folder:
        file = Path(folder, "workbook.xlsx")
        with Workbook(file, {"constant_memory": True, "tmpdir": folder}) as workbook:
            _fill(workbook, title, iter(rows))
        with file.open("rb") as written:
            yield from iter(partial(written.read, CHUNK_BYTES), b"")


def _fill(workbook: Any, title: str, rows: Iterator[Row]) -> None:
    headings = [str(heading) for heading in next(rows)]
    sheet = _new_sheet(workbook, title, headings)
    for index, row in enumerate(rows):
        full_sheets, place = divmod(index, SHEET_ROWS)
        if full_sheets and not place:
            sheet = _new_sheet(workbook, f"{title} {full_sheets + 1}", headings)
        for column, cell in enumerate(row):
            if isinstance(cell, str):
                sheet.write_string(place + 1, column, cell)
            elif cell is not None:
                sheet.write_number(place + 1, column, cell)


def _new_sheet(workbook: Any, title: str, headings: list[str]) -> Any:
    sheet, bold = workbook.add_worksheet(title), workbook.add_format({"bold": True})
    sheet.freeze_panes(1, 0)
    for column, heading in enumerate(headings):
        is_wide = heading in ("name", "email", "quiz_title", "family", "mistake")
        sheet.set_column(column, column, 28 if is_wide else min(max(len(heading) + 3, 12), 40))
        sheet.write_string(0, column, heading, bold)
    return sheet
