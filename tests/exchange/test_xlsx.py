import io
import tempfile

from python_calamine import CalamineWorkbook

from grader.exchange import xlsx


def sheets_of(rows):
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(b"".join(xlsx.xlsx_chunks("Marks", rows))))
    return {
        name: workbook.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in workbook.sheet_names
    }


def test_any_text_comes_back_as_it_was():
    texts = ["007", "=1+1", "{=A1}", "1e5", "https://example.edu", "<r>a & <b</r>", "王芳", "-0.5"]
    assert sheets_of([texts, texts]) == {"Marks": [texts, texts]}


def test_rows_past_the_limit_of_a_sheet_go_on_to_the_next(monkeypatch):
    monkeypatch.setattr(xlsx, "SHEET_ROWS", 2)
    assert sheets_of([["n"], [1], [2], [3]]) == {
        "Marks": [["n"], [1], [2]],
        "Marks 2": [["n"], [3]],
    }


def test_a_download_that_is_abandoned_leaves_no_file(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    chunks = xlsx.xlsx_chunks("Marks", [["n"], [1]])
    next(chunks)
    assert list(tmp_path.iterdir())
    chunks.close()
    assert not list(tmp_path.iterdir())
