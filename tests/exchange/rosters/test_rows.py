import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.errors import Invalid
from grader.exchange.rosters import limits
from tests.support.rosters import SAMPLES, people, read

EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))

ZOE = ("0042", "Zoë Lefèvre", "zoe@example.edu")
JOSE = ("2051733", "José Álvarez", "jose@example.edu")
PLAIN = "ID,Name,Email\n0042,Zoë Lefèvre,zoe@example.edu\n2051733,José Álvarez,jose@example.edu\n"
BODY = PLAIN.partition("\n")[2]


@pytest.mark.parametrize("file", EXPECTED)
def test_each_lms_export(file):
    expected = [(each["id"], each["name"], each["email"]) for each in EXPECTED[file]]
    assert people((SAMPLES / file).read_bytes()) == expected


@pytest.mark.parametrize(
    ("file", "more"),
    [
        ("canvas.csv", {"username": "jalvarez", "canvas_id": "31201"}),
        ("moodle.csv", {}),
        ("blackboard.xls", {"username": "jalvarez"}),
        ("brightspace.csv", {"username": "jalvarez"}),
    ],
)
def test_what_an_lms_needs_to_import_scores_is_kept(file, more):
    kept = read((SAMPLES / file).read_bytes()).rows[0].person.roster_fields
    assert kept == {"first_name": "José", "last_name": "Álvarez Núñez", **more}


def test_spaces_inside_a_spreadsheets_marks_for_text_are_dropped():
    assert people("'  '\nAnn Lee\nBo Wu\n") == [(None, "Ann Lee", None), (None, "Bo Wu", None)]
    assert people("ID,Name\n' 0042 ',Ann Lee\n") == [("0042", "Ann Lee", None)]


def test_canvas_without_sis_ids_and_with_split_names():
    roster = read(
        "LastName;FirstName;ID;SIS Login ID;Integration ID;Root Account;Section\n"
        ";;;;;;;Muted\n"
        "    Points Possible;;;;;;\n"
        "Lefèvre;Zoë;31208;zlefevre;i-7;school.example;Lab 2\n"
        "Student;Test;31977;;;;Lab 2\n"
    )
    [row] = roster.rows
    assert (row.number, row.person.best_id, row.person.section) == (4, "zlefevre", "Lab 2")
    assert row.person.roster_fields == {
        "first_name": "Zoë",
        "last_name": "Lefèvre",
        "canvas_id": "31208",
        "username": "zlefevre",
        "integration_id": "i-7",
        "root_account": "school.example",
    }
    assert roster.skipped == [2, 3, 5]


def test_blackboards_preview_user_is_left_out():
    listed = "Last Name\tFirst Name\tUsername\nLee\tAnn\talee\nRao\tT\ttrao_previewuser\n"
    assert people(listed) == [(None, "Ann Lee", None)]


SAME_AS_PLAIN = {
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", " | "),
    "spaces after commas": PLAIN.replace(",", ", "),
    "a sep line": "sep=:\n" + PLAIN.replace(",", ":"),
    "CR": PLAIN.replace("\n", "\r"),
    "CRLF with no end": PLAIN.replace("\n", "\r\n").rstrip(),
    "BOM": PLAIN.encode("utf-8-sig"),
    "Windows": PLAIN.encode("cp1252"),
    "UTF-16": PLAIN.encode("utf-16"),
    "UTF-16 with no BOM": PLAIN.encode("utf-16-le"),
    "decomposed accents": PLAIN.replace("ë", "e\u0308"),
    "no-break spaces": PLAIN.replace(" ", "\u00a0 "),
    "titles": "Students\nTeacher:,t@example.edu\nTerm,Spring 2027\n\n" + PLAIN,
    "empty rows": "\n,,\n" + PLAIN.replace("\n", "\n,,\n \n"),
    "trailing separators": PLAIN.replace("\n", ",\n"),
    "a total": PLAIN + "Total,2,\n",
    "a note": PLAIN + "Exported on 1 March 2027\n",
    "a code fence": f"```\n{PLAIN}```\n",
    "a Markdown table": "|ID|Name|Email|\n|---|---|---|\n"
    + "".join(f"|{line.replace(',', '|')}|\n" for line in BODY.splitlines()),
    "headings again": PLAIN.replace("\n2051733", "\nID,Name,Email\n2051733"),
    "ids kept as text": PLAIN.replace("0042", '"=""0042"""').replace("2051733", "'2051733"),
    "ids as decimals": PLAIN.replace("2051733", "2051733.0"),
    "last, first": PLAIN.replace("Zoë Lefèvre", '"Lefèvre, Zoë"'),
    "a line break in a cell": PLAIN.replace("Zoë Lefèvre", '"Zoë\nLefèvre"'),
    "mailto": PLAIN.replace("zoe@", "mailto:zoe@"),
    "no headings": BODY,
    "a title and no headings": "Students\n" + BODY,
    "unknown headings": "Kitambulisho,Jina,Barua pepe\n" + BODY,
    "an unknown heading for the address": PLAIN.replace("Email", "Contact"),
    "an unknown heading for the id": PLAIN.replace("ID", "Univ. student no. 2027"),
    "ids headed Student": PLAIN.replace("ID", "Student"),
    "an unknown heading for the name": PLAIN.replace("Name", "Official name as registered"),
    "a parent's address": "Parent email,ID,Name,Contact\n"
    + "".join(f"p{n}@example.com,{line}\n" for n, line in enumerate(BODY.splitlines())),
    "numbered rows": "No.,Nummer,Name,Email\n"
    + "".join(f"{n},{line}\n" for n, line in enumerate(BODY.splitlines(), start=1)),
    "numbered rows and no headings": "".join(
        f"{n},{line}\n" for n, line in enumerate(BODY.splitlines(), start=1)
    ),
}


@pytest.mark.parametrize("form", SAME_AS_PLAIN)
def test_files_as_people_save_them(form):
    assert people(SAME_AS_PLAIN[form]) == [ZOE, JOSE]


@pytest.mark.parametrize(
    "headings",
    [
        "student_id;first_name;last_name;e-mail",
        "STUDENT NO.;Given name(s);Family name;Email Address *",
        "Student #;Name;Surname;Mail",
        "Matrikelnummer;Vorname;Name;E-Mail-Adresse",
        "N° étudiant;Prénom;Nom;Courriel",
        "Número de ID;Nombre;Apellido(s);Dirección de correo",
        "Matricola;Nome;Cognome;Indirizzo email",
        "Studentnummer;Voornaam;Achternaam;E-mailadres",
        "Nr albumu;Imię;Nazwisko;Adres e-mail",
        "ID-nummer;Förnamn;Efternamn;E-postadress",
        "ID;Имя;Фамилия;Эл. почта",
    ],
)
def test_usual_headings(headings):
    assert people(f"{headings}\n0042;Zoë;Lefèvre;zoe@example.edu") == [ZOE]


@pytest.mark.parametrize(
    "listed",
    [
        "Name\nZoë Lefèvre\nJosé Álvarez",
        "Zoë Lefèvre\nJosé Álvarez",
        "Class 10B\n\nZoë Lefèvre\nJosé Álvarez",
        "Name\nLefèvre, Zoë\nÁlvarez, José",
        "Lefèvre, Zoë\nÁlvarez, José",
        '"Lefèvre, Zoë"\n"Álvarez, José"',
        "1\tZoë Lefèvre\n2\tJosé Álvarez",
        "Name\nZoë Lefèvre\nJosé Álvarez\nTotal: 2 students",
        "Last, First\nLefèvre, Zoë\nÁlvarez, José",
        "#,Name,Role\n1,Zoë Lefèvre,Student\n2,José Álvarez,Student",
        "Name,First name\nZoë Lefèvre,Zoë\nJosé Álvarez,José",
        "Name,Preferred name\nZoë Lefèvre,Zo\nJosé Álvarez,Pepe",
    ],
)
def test_names_alone(listed):
    assert people(listed) == [(None, "Zoë Lefèvre", None), (None, "José Álvarez", None)]


@pytest.mark.parametrize("top", ["", "Email\n", "Students\n", "Class list\n"])
def test_addresses_alone(top):
    assert people(f"{top}zoe@example.edu\njose@example.edu") == [
        (None, None, "zoe@example.edu"),
        (None, None, "jose@example.edu"),
    ]


def test_addresses_from_a_mail_program():
    assert people('Zoë Lefèvre <zoe@example.edu>\n"Álvarez, José" <jose@example.edu>') == [
        (None, *ZOE[1:]),
        (None, *JOSE[1:]),
    ]


def test_with_no_headings_addresses_show_which_name_is_the_last():
    assert people("Lee,Ann,alee@example.edu\nRay,Bo,b.ray@example.edu")[0][1] == "Ann Lee"
    assert people("Ann,Lee,ann@example.edu\nBo,Ray,bo@example.edu")[0][1] == "Ann Lee"


def test_no_headings_with_a_section_and_a_missing_address():
    roster = read("s1\tZoë\tLefèvre\t\tLab 1\ns2\tJosé\tÁlvarez\tj@example.edu\tLab 1\n")
    assert [(row.person.best_id, row.person.name) for row in roster.rows] == [
        ("s1", "Zoë Lefèvre"),
        ("s2", "José Álvarez"),
    ]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("King, Ada, Jr.", "Ada King Jr."),
        ("Ada King, Jr.", "Ada King, Jr."),
        ('Ada "Addie" King', 'Ada "Addie" King'),
        ("Sum Yee", "Sum Yee"),
        ("Sum", "Sum"),
        ("Null", "Null"),
        ("=1+1", "=1+1"),
        ("王伟", "王伟"),
        ("علی\u200cرضا", "علی\u200cرضا"),
    ],
)
def test_names_survive(written, name):
    assert people(f"ID\tName\n7\t{written}") == [("7", name, None)]


def test_a_last_name_in_two_columns():
    listed = "Voornaam;Achternaam;Tussenvoegsel\nJan;Berg;van den"
    assert people(listed) == [(None, "Jan van den Berg", None)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("ID,Name\n", "no students"),
        (PLAIN.replace("jose@", "jose at "), "Row 3 has “jose at example.edu” where an e-mail"),
        (PLAIN.replace("2051733", "2.05173E+06"), r"Row 3 has the id 2.05173E\+06"),
        (PLAIN.replace("José Álvarez", "Álvarez, José"), "Row 3 has 4 cells under 3 headings"),
        (PLAIN.replace("Zoë", '"Zoë'), "Row 2 has a quotation mark"),
        (PLAIN.replace("José", "????"), "Row 3 has unreadable characters"),
        (PLAIN.replace("José", "x" * 300), "Row 3 has more than 200 characters"),
        (PLAIN + ",Ann Lee,\n", r"Row 4 \(Ann Lee\) has no id"),
        ("ID,Name,ID\n1,Ann Lee,2\n", "Row 1 has two columns headed “ID”"),
        ("Product,Price\nApple,3\nBanana,5\n", "Row 1 has no heading"),
        ("Jina,Namba\nLee Ann,0042", "Row 1 has no heading"),
        ("City,Country\nParis,France\nRome,Italy", "no heading"),
        ("Quiz,Score\nAlgebra,5\nGeometry,5", "no heading"),
        ("Name\nAnn Lee\nThis list was last checked by the office on Monday", "Row 3 has a sent"),
        ("foo,bar\n1,2\n3,4\n", "no heading"),
        ("Colour,Shape\nred,round\nblue,square\n", "no heading"),
        ("this is not a list", "no heading"),
        ("Wanafunzi\nZoë Lefèvre\nJosé Álvarez", "Row 1 could be a heading"),
        ("31201,0042,Zoë Lefèvre\n31208,0043,José Álvarez", "cannot be told apart"),
        ("Имя,Фамилия\nИван,Петров\n".encode("cp1251"), "CSV UTF-8"),
        (b"%PDF-1.7\n1 0 obj", "not a list"),
        ("<html><table><tr><td>Name</td></tr></table></html>", "not a list"),
        (bytes(range(256)) * 8, "not a list"),
    ],
)
def test_a_bad_or_ambiguous_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(Invalid, match=cause):
        read(content)


def test_limits(monkeypatch):
    with pytest.raises(Invalid, match="larger than 16 MB"):
        read(b"Name\n" + b"x" * limits.MAX_FILE_BYTES)
    with pytest.raises(Invalid, match="Row 2 has more than 2,000 columns"):
        read("ID,Name\n" + "1," * 2001)
    with pytest.raises(Invalid, match=r"Row 2 .* far too long"):
        read("ID,Name\n" + "1," * 60_000)
    with pytest.raises(Invalid, match="more than 200,000 rows"):
        read("ID,Name\n" + "\n" * 200_000)
    monkeypatch.setattr(limits, "MAX_ROWS", 2)
    assert len(people(PLAIN)) == 2
    with pytest.raises(Invalid, match="more than 2 rows"):
        read(PLAIN + "3,Ann Lee,\n")


PIECES = [
    *',;\t|"\n\n\n <>#\x00',
    "Name",
    "ID",
    "Email",
    "Vorname",
    "a@b.c",
    "Ann",
    "Lee",
    "12",
    "1",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.binary(max_size=60))
def test_any_file_gives_storable_students_or_a_refusal(content):
    try:
        roster = read(content)
    except Invalid:
        return
    for row in roster.rows:
        assert row.person.best_id
        assert "\\x00" not in repr(row.person)
