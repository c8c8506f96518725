"""Rosters for tests. Everyone in them is made up."""

import io
import zipfile
from pathlib import Path

import xlsxwriter

from grader.classroom import students
from grader.classroom.people import enrolling
from grader.exchange.rosters import layout, rows

SAMPLES = Path(__file__).parents[1] / "data" / "rosters"
SAMPLE_NAMES = ("canvas.csv", "moodle.csv", "blackboard.xls", "brightspace.csv")

ODS = "application/vnd.oasis.opendocument.spreadsheet"
ODS_CONTENT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><office:body><office:spreadsheet>
<table:table table:name="List">{}</table:table></office:spreadsheet></office:body>
</office:document-content>"""


def read(content, sheet=None):
    content = content.encode() if isinstance(content, str) else content
    return rows.read(layout.only_list(layout.of_sheets(content), sheet))


def people(content, sheet=None):
    """Each student as (id, name, e-mail address)."""
    listed = (row.person for row in read(content, sheet).rows)
    return [(person.external_id, person.name, person.email) for person in listed]


def xlsx(number_format=None, **sheets):
    """`number_format` is that of every cell."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        style = workbook.add_format({"num_format": number_format}) if number_format else None
        for name, table in sheets.items():
            sheet = workbook.add_worksheet(name)
            for at, row in enumerate(table):
                sheet.write_row(at, 0, row, style)
    return file.getvalue()


def ods(rows_xml):
    return zipped(
        {
            "mimetype": ODS,
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": ODS_CONTENT.format(rows_xml),
        }
    )


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def upload(room, content):
    content = (SAMPLES / content).read_bytes() if content in SAMPLE_NAMES else content
    return enrolling.enrol(room.school, room.teacher, room.course_id, read(content).rows)


def listed(room):
    """The course's students, each as (id, name, e-mail address)."""
    everyone = students.in_course(room.school, room.teacher, room.course_id)
    return [(student.external_id, student.name, student.email) for student in everyone]
