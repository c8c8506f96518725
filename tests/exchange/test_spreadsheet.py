import csv
import io
from itertools import count, islice

from grader.exchange.spreadsheet import csv_chunks


def test_text_stays_text_and_numbers_stay_numbers():
    row = ["=1+1", "+x", "-x", "@x", "\tx", 'Lefèvre, "Zoë"', "0042", -1.5, None]
    written = b"".join(csv_chunks([row]))
    assert written.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(written.decode("utf-8-sig")))) == [
        ["'=1+1", "'+x", "'-x", "'@x", "'\tx", 'Lefèvre, "Zoë"', "0042", "-1.5", ""]
    ]


def test_it_streams_and_loses_no_row_between_chunks():
    endless = ([number] for number in count())
    lines = b"".join(islice(csv_chunks(endless), 4)).decode("utf-8-sig").split()
    assert lines == [str(number) for number in range(len(lines))]
    assert len(lines) > 20_000
