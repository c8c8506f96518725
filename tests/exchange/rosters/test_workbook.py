import io
import zipfile

import pytest

from grader.classroom.errors import Invalid
from tests.support.rosters import SAMPLES, ods, people, read, xlsx, zipped

LIST = [["Student ID", "Name"], ["0042", "Zoë Lefèvre"], [2051733, "अनन्या शर्मा"]]
EXPECTED = [("0042", "Zoë Lefèvre", None), ("2051733", "अनन्या शर्मा", None)]
ODS_CELL = '<table:table-cell office:value-type="string" {}><text:p>{}</text:p></table:table-cell>'


def test_the_list_is_found_among_sheets_and_titles_and_keeps_its_row_numbers():
    offset = [[], ["", "Spring term"], *(["", *row] for row in LIST)]
    workbook = xlsx(Notes=[["Bring a calculator"]], Empty=[], Class=offset)
    assert people(workbook) == EXPECTED
    assert [row.number for row in read(workbook).rows] == [4, 5]


def test_zeros_that_only_the_cells_format_shows_survive():
    workbook = xlsx("0000000", Class=[["Name", "ID"], ["Ann Lee", 4217]])
    assert people(workbook) == [("0004217", "Ann Lee", None)]


def test_an_id_that_the_spreadsheet_rounded_is_refused():
    with pytest.raises(Invalid, match=r"Row 2 .* rounded"):
        read(xlsx(Class=[["ID", "Name"], [12345678901234567890, "Ann Lee"]]))


def test_two_lists_need_a_choice():
    workbook = xlsx(Monday=[["ID", "Name"], ["1", "Ann Lee"]], Friday=LIST)
    with pytest.raises(Invalid, match="“Monday”, “Friday”"):
        read(workbook)
    assert people(workbook, sheet="Friday") == EXPECTED


def test_ods():
    rows = ("".join(ODS_CELL.format("", cell) for cell in row) for row in LIST)
    assert people(ods("".join(f"<table:table-row>{row}</table:table-row>" for row in rows))) == (
        EXPECTED
    )


def test_xls():
    assert people((SAMPLES / "excel-97.xls").read_bytes()) == EXPECTED


def test_a_workbook_that_unpacks_to_too_much_is_refused():
    with pytest.raises(Invalid, match="unpacks to more than 128 MB"):
        read(zipped({"xl/sharedStrings.xml": bytes(129 << 20)}))


@pytest.mark.parametrize("column", ["CL", "XFD"])
def test_a_small_xlsx_that_claims_gigabytes_of_cells_is_refused(column):
    archive = zipfile.ZipFile(io.BytesIO(xlsx(Class=LIST)))
    parts = {name: archive.read(name) for name in archive.namelist()}
    corner = f'<row r="1048576"><c r="{column}1048576"><v>1</v></c></row></sheetData>'.encode()
    sheet = "xl/worksheets/sheet1.xml"
    with pytest.raises(Invalid, match="too large"):
        read(zipped(parts | {sheet: parts[sheet].replace(b"</sheetData>", corner)}))


def test_a_small_ods_that_claims_billions_of_cells_is_refused():
    cell = ODS_CELL.format('table:number-columns-repeated="16000"', "x")
    with pytest.raises(Invalid, match="too large"):
        read(ods(f'<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>'))


@pytest.mark.parametrize("content", [xlsx(Class=LIST)[:900], zipped({"word/document.xml": "<a/>"})])
def test_a_damaged_workbook_or_another_kind_of_document_is_refused(content):
    with pytest.raises(Invalid, match="damaged"):
        read(content)
