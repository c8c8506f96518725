"""Finding where a list starts, and what each of its columns means."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from grader.classroom.errors import Invalid
from grader.exchange.rosters import cells, headings
from grader.exchange.rosters.headings import Meaning
from grader.exchange.rosters.sheets import Row, Sheet, readings

SAMPLE_ROWS = 60
MAX_TITLE_ROWS = 30
SHOWN_COLUMNS = 30
IDENTIFYING = {"external_id", "name", "first_name", "last_name", "email", "username"}

Meanings = dict[int, Meaning]  # by column, from 0


@dataclass(frozen=True)
class Layout:
    sheet: Sheet
    sample: list[Row]  # the first rows, cleaned
    heading_row: int  # students come after it; 0 if they start at the top
    meanings: Meanings
    is_headed: bool = False  # by headings that are known
    doubt: str | None = None  # why the teacher has to say what the columns are

    @property
    def headings(self) -> list[str]:
        return next((row.cells for row in self.sample if row.number == self.heading_row), [])

    @property
    def columns(self) -> list[int]:
        """Those worth showing: the first few, and any other that has a meaning."""
        width = max(len(row.cells) for row in self.sample)
        filled = [column for column in range(width) if _values(self.sample, column)]
        return sorted({*filled[:SHOWN_COLUMNS], *self.meanings})

    @property
    def body(self) -> list[Row]:
        return [row for row in self.sample if row.number > self.heading_row]


def of_sheets(content: bytes) -> list[Layout]:
    """The best reading of each sheet that is not empty, the likeliest class lists first."""
    layouts = [layout for ways in readings(content) if (layout := _best_reading(ways))]
    if not layouts:
        raise Invalid("The file is empty.")
    return sorted(layouts, key=_promise, reverse=True)


def only_list(layouts: list[Layout], sheet_name: str | None) -> Layout:
    """The named sheet, or else the only one that looks like a class list."""
    names = ", ".join(f"“{layout.sheet.name}”" for layout in layouts)
    if sheet_name is not None and layouts[0].sheet.name is not None:
        if named := [layout for layout in layouts if layout.sheet.name == sheet_name]:
            return named[0]
        raise Invalid(f"There is no sheet named “{sheet_name}”. The workbook has {names}.")
    if len(layouts) > 1 and not layouts[1].doubt and _promise(layouts[0]) == _promise(layouts[1]):
        raise Invalid(f"More than one sheet is a class list ({names}). Name one with `sheet`.")
    return layouts[0]


def _promise(layout: Layout) -> tuple[bool, bool, bool]:
    identifying = IDENTIFYING & {*layout.meanings.values()}
    return layout.doubt is None, layout.is_headed, len(identifying) > 1


def _best_reading(ways: list[Sheet]) -> Layout | None:
    layouts, faults = [], []
    for sheet in ways:
        try:
            sample = [_cleaned(row) for row in islice(sheet.rows(), SAMPLE_ROWS)]
        except Invalid as fault:
            faults.append(fault)
            continue
        if sample := [row for row in sample if any(row.cells)]:
            layouts.append(_by_headings(sheet, sample) or _by_content(sheet, sample))
    best = max(layouts, key=_fit, default=None)
    # A separator that splits nothing cannot fail, so it is no match for one that found a fault.
    if faults and (best is None or best.doubt or _usual_width(best.sample) == 1):
        raise faults[-1]
    return best


def _fit(layout: Layout) -> tuple[int, bool, int]:
    if layout.is_headed:
        return _known_count(layout.headings), True, 0
    if _is_last_comma_first(layout.sheet, layout.sample):
        return 0, False, 0
    return 0, _usual_width(layout.sample) > 1, 1 if layout.doubt else 2


def _is_last_comma_first(sheet: Sheet, sample: list[Row]) -> bool:
    """Whether the commas are those of “Lovelace, Ada”. Between columns, no space follows them."""
    start = sheet.text[:2000]
    is_spaced = start.count(",") == start.count(", ")
    only_names = all(map(cells.is_name, sample[-1].cells))
    return sheet.separator == "," and is_spaced and only_names and _usual_width(sample) == 2


def _cleaned(row: Row) -> Row:
    return Row(row.number, [cells.clean(cell[:1000]) for cell in row.cells])


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _usual_width(rows: list[Row]) -> int:
    return Counter(map(_width, reversed(rows))).most_common(1)[0][0]


def _known_count(row: list[str]) -> int:
    """How much a row looks like headings."""
    keys = {headings.key(cell) for cell in row if cell}
    meanings = {headings.KNOWN[key][0] for key in keys if key in headings.KNOWN}
    if not meanings & IDENTIFYING or any(map(cells.is_email, row)):
        return 0
    return len(keys & headings.KNOWN.keys()) + bool(keys & headings.NUMBERS)


def _by_headings(sheet: Sheet, sample: list[Row]) -> Layout | None:
    top = sample[:MAX_TITLE_ROWS]
    heading = max(top, key=lambda row: (_known_count(row.cells), _width(row) > 1))
    following = top[top.index(heading) + 1 :][:1]
    if _width(heading) == 1 and following and _known_count(following[0].cells):
        heading = following[0]  # under a title such as “Students”
    body = [row for row in sample if row.number > heading.number]
    known = _known_count(heading.cells)
    is_title = _width(heading) == 1 and body and _usual_width(body) > 1 and len(heading.cells) == 1
    is_student = known == 1 and any(cell.isdigit() and len(cell) > 4 for cell in heading.cells)
    if not known or is_title or is_student:
        return None
    meanings, doubt = _named_columns(heading, body)
    _settle_names(meanings, body)
    _settle_canvas(meanings, heading)
    _add_unnamed(meanings, heading, body)
    return Layout(sheet, sample, heading.number, meanings, is_headed=True, doubt=doubt)


def _named_columns(heading: Row, body: list[Row]) -> tuple[Meanings, str | None]:
    """Of the columns that have one meaning, the best that is not empty."""
    best: dict[Meaning, tuple[tuple[bool, int], int]] = {}
    doubt = None
    for column, text in enumerate(heading.cells):
        if headings.key(text) not in headings.KNOWN or headings.is_about_someone_else(text):
            continue
        meaning, rank = headings.KNOWN[headings.key(text)]
        if meaning == "name" and _mostly(cells.is_email, body, column):
            meaning, rank = "email", len(headings.KNOWN)
        elif meaning == "name" and _mostly(_is_number, body, column):
            meaning, rank = "external_id", len(headings.KNOWN)
        claim = (not _values(body, column), rank)
        held, holder = best.setdefault(meaning, (claim, column))
        if claim < held:
            best[meaning] = claim, column
        elif text == heading.cells[holder] and _values(body, column) not in (
            [],
            _values(body, holder),
        ):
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
    if sum(part in whole and part != whole for whole, part in pairs) * 2 <= len(pairs):
        meanings[columns["name"]] = "last_name" if half == "first_name" else "first_name"


def _settle_canvas(meanings: Meanings, heading: Row) -> None:
    """In a Canvas gradebook “ID” is Canvas's own number for the student."""
    keys = [headings.key(text) for text in heading.cells]
    if "id" in keys and {"sisuserid", "sisloginid"} & {*keys}:
        meanings[keys.index("id")] = "canvas_id"
        if "sisuserid" in keys:
            meanings[keys.index("sisuserid")] = "external_id"


def _add_unnamed(meanings: Meanings, heading: Row, body: list[Row]) -> None:
    """Columns whose headings do not settle what they are."""
    for column, text in enumerate(heading.cells):
        if column in meanings or headings.is_about_someone_else(text):
            continue
        key, taken = headings.key(text), {*meanings.values()}
        is_distinct = _is_distinct(body, column)
        if key in headings.REST_OF_LAST_NAME:
            meanings[column] = "last_name"
        elif "email" not in taken and is_distinct and _mostly(cells.is_email, body, column):
            meanings[column] = "email"
        elif "external_id" not in taken and key in headings.NUMBERS and _holds_ids(body, column):
            meanings[column] = "external_id"


def _by_content(sheet: Sheet, sample: list[Row]) -> Layout:
    """A list with no headings, or with ones in a language that is not known."""
    width = _usual_width(sample)
    lower = sample[len(sample) // 2 :]
    columns = range(max(len(row.cells) for row in lower))
    emails = [column for column in columns if _mostly(cells.is_email, lower, column)]
    ids = [
        column for column in columns if _holds_ids(lower, column) and not _counts(sample, column)
    ]
    names = [column for column in columns if _holds_names(lower, column)]
    meanings: Meanings = dict.fromkeys(ids[:1], "external_id")
    meanings |= dict.fromkeys(emails[:1], "email")
    if len(names) > 1 and names[1] == names[0] + 1 and not _mostly(_has_space, lower, names[0]):
        meanings |= {names[0]: "first_name", names[1]: "last_name"}
    elif names:
        meanings[names[0]] = "name"
    start = next((at for at, row in enumerate(sample) if not _is_above_list(row, meanings)), 0)
    above = sample[start - 1] if start else Row(0, [])
    has_unknown_headings = _width(above) >= width > 1
    doubt = None
    if len(emails) > 1 or len(ids) > 1 or len(names) > 2 or not (emails or names):
        doubt = f"Row {sample[start].number} has no heading that is known, and the columns"
        doubt += " cannot be told apart without one."
    elif (has_unknown_headings and not emails) or start > MAX_TITLE_ROWS:
        doubt = f"Row {above.number} has no heading that is known."
    elif width == 1 and not emails and _starts_with_heading(sample[start:]):
        doubt = f"Row {sample[start].number} could be a heading or a student."
    return Layout(sheet, sample, above.number, meanings, doubt=doubt)


def _is_above_list(row: Row, meanings: Meanings) -> bool:
    """A title, or headings: a row with none of the ids and addresses that the others have."""
    tests = {"external_id": cells.is_id, "email": cells.is_email}
    telling = [tests[m](row.cell(column)) for column, m in meanings.items() if m in tests]
    if telling:
        return not any(telling)
    return not all(cells.is_name(row.cell(column)) for column in meanings)


def _starts_with_heading(rows: list[Row]) -> bool:
    first, *others = (" ".join(row.cells).split() for row in rows)
    is_lone_word = len(first) == 1 and all(len(words) > 1 for words in others)
    is_set_apart = len(rows) > 2 and rows[1].number - rows[0].number > 1 == (
        rows[2].number - rows[1].number
    )
    return bool(others) and (is_lone_word or is_set_apart or first[-1].islower())


def _values(rows: list[Row], column: int) -> list[str]:
    return [text for row in rows if (text := row.cell(column))]


def _mostly(test: Callable[[str], bool], rows: list[Row], column: int) -> bool:
    values = _values(rows, column)
    return sum(map(test, values)) * 2 > len(values)


def _is_distinct(rows: list[Row], column: int) -> bool:
    values = _values(rows, column)
    return len(set(values)) * 2 > len(values)


def _is_number(text: str) -> bool:
    return cells.is_id(text) and sum(map(str.isdigit, text)) > 3


def _has_space(text: str) -> bool:
    return " " in text


def _holds_ids(rows: list[Row], column: int) -> bool:
    is_id = _mostly(cells.is_id, rows, column) and _is_distinct(rows, column)
    return is_id and not _counts(rows, column) and not _mostly(cells.is_score_or_date, rows, column)


def _holds_names(rows: list[Row], column: int) -> bool:
    def is_proper(text: str) -> bool:
        return cells.is_name(text) and not text.split()[-1].islower()

    return _mostly(is_proper, rows, column) and _is_distinct(rows, column)


def _counts(rows: list[Row], column: int) -> bool:
    """Whether the column numbers the rows: 1, 2, 3…"""
    numbers = [text.rstrip(".") for text in _values(rows, column) if text[0].isdigit()]
    return bool(numbers) and numbers == [str(n) for n in range(1, len(numbers) + 1)]
