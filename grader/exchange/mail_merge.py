"""The file from which a mail program sends each student their own link."""

from collections.abc import Callable, Iterable, Iterator

from grader.classroom.students import Student
from grader.exchange.spreadsheet import csv_chunks

HEADINGS = ("Student ID", "Name", "Email", "Section", "Code", "Link")


def mail_merge(
    coded: Iterable[tuple[Student, str]], link_for: Callable[[str], str]
) -> Iterator[bytes]:
    """The links are made at once, since making one may need the request that is being served."""
    rows = [
        (student.external_id, student.name, student.email, student.section, code, link_for(code))
        for student, code in coded
    ]
    return csv_chunks([HEADINGS, *rows])
