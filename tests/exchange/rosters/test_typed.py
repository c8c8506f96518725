"""Lists as teachers type them. Everyone here is made up."""

import pytest

from grader.classroom.errors import Invalid
from tests.support.rosters import people, read

CLASS = [
    ("0042", "Zoë Lefèvre", "zoe@example.edu"),
    ("s2051733", "José Álvarez", "jose@example.edu"),
    ("2051-88", "Sid", "sid@example.edu"),
]


@pytest.mark.parametrize("top", ["", "Physics 2027\n\n", "Class list\nSpring Term:\n"])
@pytest.mark.parametrize(
    "line",
    [
        "{n}. {name}",
        "{n}) {name}",
        "- {name}",
        "•\t{name}",
        "{id} {name}",
        "{name} {id}",
        "{name} ({id})",
        "{name}\t{tabs}{id}",
        "{name} {email}",
        "{name} ({email})",
        "{name} - {email}",
        "{name}: {email}",
        "{n}. {name} <{email}>",
        "{id}     {name}    {email}",
        "{n}. {name}, {id}, {email}",
    ],
)
def test_one_student_a_line(top, line):
    lines = (
        line.format(n=n, id=number, name=name, email=email, tabs="\t" * n)
        for n, (number, name, email) in enumerate(CLASS, start=1)
    )
    assert people(top + "\r\n".join(lines)) == [
        (number if "{id}" in line else None, name, email if "{email}" in line else None)
        for number, name, email in CLASS
    ]


@pytest.mark.parametrize("gap", ["     ", "\t"])
def test_columns_that_are_lined_up_by_eye(gap):
    listed = f"Name{gap}ID\nZoë Lefèvre{gap * 2}0042\nSid{gap * 3}0043\n2 students"
    assert people(listed) == [("0042", "Zoë Lefèvre", None), ("0043", "Sid", None)]


@pytest.mark.parametrize("gap", ["; ", ";", ", ", ",\n"])
def test_the_to_line_of_an_email(gap):
    listed = (
        f'Zoë Lefèvre <zoe@example.edu>; "Álvarez, José" <jose@example.edu>{gap}sid@example.edu'
    )
    assert people(listed) == [
        (None, *CLASS[0][1:]),
        (None, *CLASS[1][1:]),
        (None, None, CLASS[2][2]),
    ]


@pytest.mark.parametrize("gap", ["; ", ",", " "])
def test_a_whole_class_of_addresses_on_one_line(gap):
    addresses = [f"student{n}@example.edu" for n in range(3000)]
    assert [email for *_, email in people(gap.join(addresses))] == addresses


def test_names_on_one_line():
    names = ["Zoë Lefèvre", "José Álvarez", "Bo Ray"]
    assert [name for _, name, _ in people(", ".join(names))] == names


@pytest.mark.parametrize(("one", "other"), [("Group A", "Group B"), ("Monday:", "Lab 2:")])
def test_headings_between_the_names_are_sections(one, other):
    roster = read(f"{one}\nZoë Lefèvre\nSid\n\n{other}\nBo Ray")
    assert [(row.number, row.person.name, row.person.section) for row in roster.rows] == [
        (2, "Zoë Lefèvre", one.rstrip(":")),
        (3, "Sid", one.rstrip(":")),
        (6, "Bo Ray", other.rstrip(":")),
    ]


@pytest.mark.parametrize(
    "listed",
    [
        "zoe@example.edu, parent@example.com\nbo@example.edu, other@example.com",
        "0042 Zoë Lefèvre (auditing) 7\n0043 Bo Ray\n0044 Ann Lee",
        "0042 31201 Zoë Lefèvre\n0043 31202 Bo Ray",
        "0042 Zoë Lefèvre\nBo Ray\n0044 Ann Lee",
    ],
)
def test_a_line_that_is_not_understood_is_never_guessed_at_or_left_out(listed):
    with pytest.raises(Invalid, match="Row"):
        read(listed)


def test_a_canvas_id_that_a_spreadsheet_made_a_decimal():
    [row] = read("Student,ID,SIS Login ID\nAnn Lee,31201.0,alee").rows
    assert row.person.roster_fields["canvas_id"] == "31201"


@pytest.mark.parametrize("names", [["Zoë", "Nia", "Bo"], ["Sid", "Zoë"]])
def test_a_name_that_is_also_a_heading(names):
    assert [name for _, name, _ in people("\n".join(names))] == names
