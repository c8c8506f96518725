"""What each column means: by its heading if that is known, and otherwise by its cells."""

from collections.abc import Callable

from grader.classroom.people.spelling import folded
from grader.exchange.rosters import cells, headings
from grader.exchange.rosters.headings import Meaning
from grader.exchange.rosters.sheets import Row

Meanings = dict[int, Meaning]  # by column, from 0

NAMES = {"name", "first_name", "last_name"}
IDENTIFYING = {*NAMES, "external_id", "email", "username"}


def by_headings(heading: Row, body: list[Row]) -> tuple[Meanings, str | None]:
    """The meanings, and any doubt about them."""
    meanings, doubt = _known_columns(heading, body)
    _settle_names(meanings, body)
    _settle_canvas(meanings, heading)
    for column, text in enumerate(heading.cells):
        if column in meanings or headings.is_about_someone_else(text):
            continue
        if meaning := _unknown_column(text, values(body, column), {*meanings.values()}):
            meanings[column] = meaning
    return meanings, doubt


def by_content(rows: list[Row]) -> tuple[Meanings, bool]:
    """The meanings, and whether they are the only ones that fit."""
    width = max(len(row.cells) for row in rows)
    columns = {
        column: texts
        for column in range(width)
        if (texts := values(rows, column)) and not _count_rows(texts)
    }
    emails = [column for column, texts in columns.items() if _mostly(cells.is_email, texts)]
    ids = [column for column, texts in columns.items() if _are_ids(texts)]
    names = [column for column, texts in columns.items() if _are_names(texts)]
    if emails and not names:  # beside addresses, two words are a name even in lower case
        names = [column for column, texts in columns.items() if _mostly(_is_full_name, texts)]
    meanings: Meanings = dict.fromkeys(ids[:1], "external_id")
    meanings |= dict.fromkeys(emails[:1], "email")
    if (
        len(names) > 1
        and names[1] == names[0] + 1
        and not all(map(_is_full_name, columns[names[0]]))
    ):
        first, last = names[:2]
        if emails and any(_is_address_of(row, emails[0], last, first) for row in rows):
            first, last = last, first
        meanings |= {first: "first_name", last: "last_name"}
    elif names:
        meanings[names[0]] = "name"
    # Capitalised words could be anything, unless they stand alone or beside ids.
    is_about_people = bool(emails or (names and (ids or len(columns) == 1)))
    return meanings, is_about_people and len(emails) < 2 and len(ids) < 2 and len(names) < 3


def values(rows: list[Row], column: int) -> list[str]:
    return [text for row in rows if (text := row.cell(column))]


def _known_columns(heading: Row, body: list[Row]) -> tuple[Meanings, str | None]:
    """Of the columns that have one meaning, the best that is not empty."""
    best: dict[Meaning, tuple[tuple[bool, int], int]] = {}
    doubt = None
    for column, text in enumerate(heading.cells):
        if headings.key(text) not in headings.KNOWN or headings.is_about_someone_else(text):
            continue
        texts = values(body, column)
        meaning, rank = headings.KNOWN[headings.key(text)]
        # “Student” may head anything that identifies one.
        if meaning == "name" and _mostly(cells.is_email, texts):
            meaning, rank = "email", len(headings.KNOWN)
        elif meaning == "name" and _mostly(cells.is_long_number, texts):
            meaning, rank = "external_id", len(headings.KNOWN)
        claim = (not texts, rank)
        held, holder = best.setdefault(meaning, (claim, column))
        if claim < held:
            best[meaning] = claim, column
        elif text == heading.cells[holder] and texts not in ([], values(body, holder)):
            doubt = f"Row {heading.number} has two columns headed “{text}”, which differ."
    return {column: meaning for meaning, (_, column) in best.items()}, doubt


def _settle_names(meanings: Meanings, body: list[Row]) -> None:
    """“Name” is the last name beside “Vorname”, and the first beside “Surname”."""
    columns = {meaning: column for column, meaning in meanings.items()}
    halves = columns.keys() & {"first_name", "last_name"}
    if "name" not in columns or len(halves) != 1:
        return
    [half] = halves
    pairs = [(row.cell(columns["name"]), row.cell(columns[half])) for row in body]
    if sum(part in whole and " " in whole for whole, part in pairs) * 2 <= len(pairs):
        meanings[columns["name"]] = "last_name" if half == "first_name" else "first_name"


def _settle_canvas(meanings: Meanings, heading: Row) -> None:
    """In a Canvas gradebook “ID” is Canvas's own number for the student."""
    keys = [headings.key(text) for text in heading.cells]
    if "id" in keys and {"sisuserid", "sisloginid"} & {*keys}:
        meanings[keys.index("id")] = "canvas_id"
        if "sisuserid" in keys and "external_id" not in meanings.values():
            meanings[keys.index("sisuserid")] = "external_id"


def _unknown_column(heading: str, texts: list[str], taken: set[Meaning]) -> Meaning | None:
    key = headings.key(heading)
    if key in headings.REST_OF_LAST_NAME:
        return "last_name"
    if "email" not in taken and _are_distinct(texts) and _mostly(cells.is_email, texts):
        return "email"
    could_be_id = key in headings.NUMBERS or headings.hints_at("external_id", heading)
    if "external_id" not in taken and could_be_id and _are_ids(texts):
        return "external_id"
    if not taken & NAMES and headings.hints_at("name", heading) and _are_names(texts):
        return "name"
    return None


def _mostly(test: Callable[[str], bool], texts: list[str]) -> bool:
    return sum(map(test, texts)) * 2 > len(texts)


def _are_distinct(texts: list[str]) -> bool:
    return len(set(texts)) * 2 > len(texts)


def _are_ids(texts: list[str]) -> bool:
    is_other = _count_rows(texts) or _mostly(cells.is_score_or_date, texts)
    return _mostly(cells.is_id, texts) and _are_distinct(texts) and not is_other


def _count_rows(texts: list[str]) -> bool:
    """Whether they run 1, 2, 3…, perhaps without the first."""
    numbers = [text.rstrip(".") for text in texts if text[0].isdigit()]
    runs = ([str(first + n) for n in range(len(numbers))] for first in (1, 2))
    return bool(numbers) and numbers in runs


def _are_names(texts: list[str]) -> bool:
    return _mostly(cells.is_proper_name, texts) and _are_distinct(texts)


def _is_full_name(text: str) -> bool:
    return " " in text and cells.is_name(text)


def _is_address_of(row: Row, email: int, first: int, last: int) -> bool:
    """Whether the address is an initial and a last name, as in alee@ or a.lee@."""
    mailbox = row.cell(email).partition("@")[0].replace(".", "")
    return folded(mailbox) == folded(row.cell(first)[:1] + row.cell(last))
