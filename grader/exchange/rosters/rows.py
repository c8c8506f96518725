"""A sheet's rows as people."""

import re
from collections import Counter
from dataclasses import dataclass

from grader.classroom.errors import Invalid
from grader.classroom.people.matching import Person, RosterRow
from grader.classroom.wording import plural
from grader.exchange.rosters import cells, limits
from grader.exchange.rosters.columns import IDENTIFYING
from grader.exchange.rosters.headings import LABELS, Meaning
from grader.exchange.rosters.layout import Layout
from grader.exchange.rosters.sheets import Row

MAX_LENGTH = 200
FOR_THE_LMS = (
    "first_name",
    "last_name",
    "username",
    "canvas_id",
    "integration_id",
    "root_account",
)
ADVICE = "Head the columns with words such as Name, Student ID and Email."

_COUNT = re.compile(r"\d{1,3}")
_EXPONENT = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0{1,2}")
_CANVAS_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")
_ENCODING_LOST = re.compile(r"\ufffd|\?\?|[\x00-\x1f\x7f-\x9f]")

Fields = dict[Meaning, str]


@dataclass(frozen=True)
class Roster:
    rows: list[RosterRow]
    skipped: list[int]  # rows under the headings that are not students


def read(layout: Layout) -> Roster:
    """Every student in the sheet. One row that cannot be read refuses it all."""
    _require_usable(layout)
    heading = {column: layout.heading.cell(column) for column in layout.meanings}
    roster = Roster([], [])
    for row in layout.sheet.rows():
        if row.number <= layout.heading_row:
            continue
        if len(roster.rows) + len(roster.skipped) >= limits.MAX_ROWS:
            raise Invalid(f"The list has more than {limits.MAX_ROWS:,} rows. Split it.")
        texts = {column: cells.clean(row.cell(column)) for column in layout.meanings}
        fields = _fields(layout, texts)
        if texts == heading or _is_pretend(fields) or _is_remark(row, fields):
            roster.skipped.append(row.number)
            continue
        try:
            _require_aligned(layout, row)
            roster.rows.append(RosterRow(row.number, _person(fields)))
        except ValueError as fault:
            raise Invalid(f"Row {row.number} {fault}.") from None
    if not roster.rows:
        raise Invalid("The list has no students in it.")
    _require_identified(roster.rows)
    return roster


def _require_usable(layout: Layout) -> None:
    if layout.doubt:
        raise Invalid(f"{layout.doubt} {ADVICE}")
    if not IDENTIFYING & {*layout.meanings.values()}:
        raise Invalid("No column holds the students' names, ids or e-mail addresses.")
    for meaning, count in Counter(layout.meanings.values()).items():
        if count > 1 and meaning not in ("first_name", "last_name"):
            raise Invalid(f"Only one column can be the {LABELS[meaning].lower()}.")


def _fields(layout: Layout, texts: dict[int, str]) -> Fields:
    """A name that spans columns is joined, with a particle such as “van” in front."""
    fields: Fields = {}
    for column, meaning in sorted(layout.meanings.items()):
        if text := texts[column]:
            earlier = fields.get(meaning, "")
            pieces = (text, earlier) if text.islower() else (earlier, text)
            fields[meaning] = " ".join(pieces).strip()
    return fields


def _is_pretend(fields: Fields) -> bool:
    """The student as whom a teacher previews a course in Blackboard or Canvas."""
    username = fields.get("username", "")
    if "previewuser" in username or _CANVAS_TEST_LOGIN.fullmatch(username):
        return True
    name = fields.get("name") or f"{fields.get('last_name')}, {fields.get('first_name')}"
    is_named_so = name in ("Student, Test", "Test Student")
    return is_named_so and "canvas_id" in fields and "external_id" not in fields


def _is_remark(row: Row, fields: Fields) -> bool:
    """A total, a note or a rule: nothing in it could be a student's own."""
    if row.cells[0].startswith("# "):
        return True
    identifying = (text for meaning, text in fields.items() if meaning in IDENTIFYING)
    telling = [text for text in identifying if any(map(str.isalnum, text))]
    if not telling:
        return True
    first, *rest = telling
    return cells.is_remark(first) and all(map(_COUNT.fullmatch, rest))


def _require_aligned(layout: Layout, row: Row) -> None:
    columns = len(layout.heading.cells)
    is_text = layout.sheet.name is None
    if is_text and layout.is_headed and columns and "".join(row.cells[columns:]).strip():
        raise ValueError(
            f"has {len(row.cells)} cells under {plural(columns, 'heading')}. Put quotation marks "
            f"around any cell that contains {layout.sheet.separator!r}"
        )


def _person(fields: Fields) -> Person:
    for meaning, text in fields.items():
        if len(text) > MAX_LENGTH and meaning != "section":
            label = LABELS[meaning].lower()
            raise ValueError(f"has more than {MAX_LENGTH} characters as the {label}")
        if _ENCODING_LOST.search(text):
            raise ValueError(
                f"has unreadable characters in {text!r}. Save the list as “CSV UTF-8” or xlsx"
            )
    mail_name, email = cells.name_and_email(fields.get("email", ""))
    if email and not cells.is_email(email):
        raise ValueError(f"has “{email}” where an e-mail address belongs")
    name, first, last = cells.in_reading_order(fields.get("name") or mail_name)
    halves = " ".join(filter(None, (fields.get("first_name"), fields.get("last_name"))))
    kept: dict[str, str] = {"first_name": first, "last_name": last} if first else {}
    kept |= {meaning: text for meaning, text in fields.items() if meaning in FOR_THE_LMS}
    if "username" in kept:
        kept["username"] = kept["username"].removeprefix("#")
    if "canvas_id" in kept:
        kept["canvas_id"] = _id(kept["canvas_id"])
    return Person(
        external_id=_id(fields.get("external_id", "")) or None,
        name=(name or halves)[:MAX_LENGTH] or None,
        email=email or None,
        section=fields.get("section", "")[:MAX_LENGTH] or None,
        roster_fields=kept,
    )


def _id(text: str) -> str:
    if _EXPONENT.fullmatch(text):
        raise ValueError(
            f"has the id {text}, which a spreadsheet has rounded. Format that column as text and "
            "fill it in again"
        )
    whole = _WHOLE_NUMBER.fullmatch(text)
    return whole[1] if whole else text.removeprefix("#")  # Brightspace's mark


def _require_identified(rows: list[RosterRow]) -> None:
    """Among students who have ids, one with only a name is a slip, or a note."""
    numbered = any(row.person.external_id for row in rows)
    for row in rows:
        person = row.person
        if not person.best_id or (numbered and not person.external_id and not person.handles):
            raise Invalid(f"Row {row.number} ({person.name or 'no name'}) has no id.")
        if person.best_id == person.name and len(person.name.split()) > cells.MAX_WORDS_IN_NAME:
            raise Invalid(f"Row {row.number} has a sentence where a name belongs.")
