"""What a column holds, going by its heading."""

import re
from typing import Literal

from grader.classroom.people.spelling import folded

Meaning = Literal[
    "external_id",
    "name",
    "first_name",
    "last_name",
    "email",
    "section",
    "username",
    "canvas_id",
    "integration_id",
    "root_account",
]

LABELS: dict[Meaning, str] = {
    "external_id": "Student id",
    "name": "Full name",
    "first_name": "First name",
    "last_name": "Last name",
    "email": "E-mail address",
    "section": "Section",
    "username": "Username",
    "canvas_id": "Canvas id",
    "integration_id": "Integration id",
    "root_account": "Root account",
}

# Where a file has two headings of one meaning, the one that is listed first is used.
_HEADINGS: dict[Meaning, str] = {
    "external_id": """
        sis user id, external id, student id, org defined id, id number, student number, student no,
        student num, student nr, student #, student id number, student id no, student code, sis id,
        student ref, student reference, student identifier, matriculation number, matriculation no,
        matriculation, matric number, matric no, matric, registration number, registration no,
        reg no, reg number, roll number, roll no, roll, enrolment number, enrollment number,
        enrolment no, enrollment no, enrollment id, candidate number, candidate no, candidate id,
        admission number, admission no, index number, index no, university id, campus id, school id,
        banner id, emplid, learner id, pupil id, participant id, person id, sid, uid, uin, cwid,
        matrikelnummer, matrikelnr, matrikel, matr nr, mat nr, mtknr, immatrikulationsnummer,
        id-nummer, studentennummer, studierendennummer, studenten-id, teilnehmer-id, legi-nr,
        schülernummer, numéro étudiant, numéro d'étudiant, n° étudiant, no étudiant, n° d'étudiant,
        num étudiant, code étudiant, id étudiant, identifiant étudiant, numéro d'identification,
        matricule, ine, matrícula, número de matrícula, nº de matrícula, número de estudiante,
        número de alumno, id de estudiante, id del estudiante, id estudiante, id de alumno,
        número de id, número de identificación, código de estudiante, legajo, carné, nia, niu,
        matricola, numero di matricola, numero matricola, codice identificativo, id studente,
        número de aluno, número do aluno, número de estudante, número de identificação, ra,
        número mecanográfico, studentnummer, leerlingnummer, studienummer, elevnummer,
        opiskelijanumero, tunnistenumero, numer albumu, nr albumu, numer indeksu, nr indeksu,
        numer id, osobní číslo, učo, neptun kód, număr matricol, öğrenci no, öğrenci numarası,
        αριθμός μητρώου, αμ, индивидуальный номер, номер студенческого, 学号, 學號, 学籍番号, 학번,
        id, id no, id #, id nr, identifier, user id, personnummer, dni, identifiant, kennung
    """,
    "name": """
        full name, student name, student's name, student full name, name of student, students name,
        last first, last name first name, surname first name, surname forename, first last,
        first name last name, first and last name, name and surname, name surname, sortable name,
        name, names, display name, preferred name, learner name, pupil name,
        participant name, candidate name,
        vollständiger name, name vorname, nachname vorname, vorname nachname, vorname name,
        vor- und nachname, nom complet, nom et prénom, nom prénom, prénom nom, prénom et nom,
        nom de l'étudiant, nom, nombre completo, nombre y apellidos, nombre y apellido,
        nombres y apellidos, apellidos y nombre, apellidos y nombres, apellido y nombre,
        apellidos nombre, nombre del alumno, nombre del estudiante, nombre, nome completo,
        nome e cognome, cognome e nome, cognome nome, nominativo, nome do aluno, nome,
        volledige naam, naam, namn, navn, nimi, imię i nazwisko, nazwisko i imię, jméno a příjmení,
        celé jméno, jméno, név, nume și prenume, nume, ad soyad, adı soyadı, ονοματεπώνυμο, фио,
        піб, 姓名, 氏名, 名前, 이름, الاسم, नाम,
        student, students, learner, pupil, pupils, participant, participants, candidate, person,
        teilnehmer, teilnehmer/in, studierende, schüler, étudiant, étudiants, élève, alumno,
        alumno/a, alumnos, estudiante, studente, aluno, estudante, leerling, elev
    """,
    "first_name": """
        first name, first names, given name, given names, forename, forenames, first, given, fname,
        student first name, legal first name, preferred first name, vorname,
        vornamen, prénom, prénoms, nombres, nombre de pila, primer nombre, primeiro nome,
        nome próprio, voornaam, roepnaam, förnamn, fornavn, etunimi, imię, imiona, křestní jméno,
        meno, keresztnév, prenume, ad, adı, όνομα, имя, ім'я, 名
    """,
    "last_name": """
        last name, surname, family name, last, family, lname, last names, surnames,
        student last name, student surname, legal last name, nachname, familienname, zuname,
        nom de famille, apellidos, apellido, primer apellido, apellido paterno, apellido 1, cognome,
        cognoms, sobrenome, apelido, último nome, achternaam, familienaam, efternamn, efternavn,
        etternavn, sukunimi, nazwisko, příjmení, priezvisko, vezetéknév, nume de familie, soyad,
        soyadı, επώνυμο, фамилия, прізвище, 姓
    """,
    "email": """
        student email, student email address, university email, school email, campus email,
        institutional email, email address, email, emails, email id, email addr, primary email,
        mail, mail address, e-mail-adresse, mailadresse, adresse e-mail, adresse de courriel,
        adresse courriel, adresse mail, adresse électronique, courriel, mél, correo electrónico,
        dirección de correo, correo, indirizzo email, posta elettronica, endereço de email,
        correio eletrónico, e-mailadres, e-post, e-postadress, e-postadresse, sähköposti,
        sähköpostiosoite, adres e-mail, e-mailová adresa, e-mail cím, e-posta, почта, эл почта,
        электронная почта, адрес электронной почты, 邮箱, 电子邮件, メール, メールアドレス, 이메일
    """,
    "section": """
        section, sections, section name, class section, course section, section number, group,
        groups, group name, tutorial group, lab group, seminar group, lab section, tutorial, class,
        cohort, gruppe, gruppen, übungsgruppe, klasse, groupe, groupes, classe, grupo, grupos,
        sección, gruppo, gruppi, sezione, turma, groep, klas, grupp, ryhmä, grupa, skupina, группа
    """,
    "username": """
        sis login id, username, login, login id, login name, net id, user, account, benutzername,
        anmeldename, nom d'utilisateur, nombre de usuario, usuario, nome utente, nome de usuário,
        nome de utilizador, gebruikersnaam, användarnamn, brugernavn, brukernavn, käyttäjätunnus,
        nazwa użytkownika, логин
    """,
    "canvas_id": "canvas id, canvas user id",
    "integration_id": "integration id",
    "root_account": "root account",
}

# These head a student number in some lists, and the count of the rows in others.
_NUMBERS = "number, no, num, nr, n°, nummer, numéro, #, code, código, codice"
# These belong with the last name, in a column of their own.
_REST_OF_LAST_NAME = "segundo apellido, apellido materno, apellido 2, tussenvoegsel, voorvoegsel"
# As a heading, each of these is written in capitals.
ALSO_NAMES = frozenset({"Ine", "Nia", "Niu", "Ra", "Sid"})

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SOMEONE_ELSE = re.compile(
    r"parent|guardian|teacher|tutor\b|instructor|advis|supervisor|emergency|eltern|dozent|lehrer"
)
_SOMETHING_ELSE = re.compile("course|module|section|class|group|team|term|program|middle|user")
_HINTS: dict[Meaning, re.Pattern[str]] = {
    "external_id": re.compile(r"\bid\b|matri[ck]|(student|etudiant)($|.*(\bn[or]\b|num|#|code))"),
    "name": re.compile(r"\bnames?\b"),
}
MAX_LENGTH = 100


def key(heading: str) -> str:
    """A heading less its case, accents, spacing, punctuation and remarks in brackets."""
    plain = folded(_ASIDE.sub("", heading[:MAX_LENGTH])).replace("°", "o").strip()
    if plain != "#":
        plain = plain.lstrip("#")
    return "".join(character for character in plain if character.isalnum() or character == "#")


def _keys(listed: str) -> list[str]:
    return [key(heading) for heading in listed.split(",")]


KNOWN: dict[str, tuple[Meaning, int]] = {
    heading: (meaning, rank)
    for meaning, listed in _HEADINGS.items()
    for rank, heading in enumerate(_keys(listed))
}
NUMBERS = frozenset(_keys(_NUMBERS))
REST_OF_LAST_NAME = frozenset(_keys(_REST_OF_LAST_NAME))


def hints_at(meaning: Meaning, heading: str) -> bool:
    """For a heading that is not known. The column's cells have to bear it out."""
    words = folded(heading[:MAX_LENGTH]).replace("_", " ")
    return bool(_HINTS[meaning].search(words)) and not _SOMETHING_ELSE.search(words)


def is_about_someone_else(heading: str) -> bool:
    return bool(_SOMEONE_ELSE.search(heading.casefold()))
