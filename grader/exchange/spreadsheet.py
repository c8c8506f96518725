"""CSV that a spreadsheet opens correctly, and in which nobody's text becomes a formula."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Sequence

FORMULA_STARTS = frozenset("=+-@\t\r")
CHUNK_CHARACTERS = 64 * 1024


def csv_chunks(rows: Iterable[Sequence[object]], *, quote_all: bool = False) -> Iterator[bytes]:
    """Pass numbers as numbers, so that a negative one is not taken for text. None is blank."""
    yield codecs.BOM_UTF8  # or Excel reads the file in the computer's own encoding
    buffer = io.StringIO()
    writer = csv.writer(buffer, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    for row in rows:
        writer.writerow(
            [f"'{c}" if isinstance(c, str) and looks_like_formula(c) else c for c in row]
        )
        if buffer.tell() >= CHUNK_CHARACTERS:
            yield buffer.getvalue().encode()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue().encode()


def looks_like_formula(text: str) -> bool:
    """A lone dash is none, and is how Moodle writes “no grade”."""
    return text[:1] in FORMULA_STARTS and text != "-"
