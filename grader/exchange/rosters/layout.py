"""Choosing the sheet and the separator, and finding the row at which a list starts."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice, pairwise

from grader.classroom.errors import Invalid
from grader.exchange.rosters import cells, columns, headings, typed
from grader.exchange.rosters.columns import IDENTIFYING, Meanings
from grader.exchange.rosters.sheets import SEPARATORS, Row, Sheet, readings

SAMPLE_ROWS = 60
SAMPLE_CELL_LENGTH = 300
MAX_TITLE_ROWS = 30
SHOWN_COLUMNS = 30


@dataclass(frozen=True)
class Layout:
    sheet: Sheet
    sample: list[Row]  # the first rows, cleaned
    heading_row: int  # students come after it; 0 if they start at the top
    meanings: Meanings
    is_headed: bool = False  # by headings that are known
    doubt: str | None = None  # why the teacher has to say what the columns are

    @property
    def heading(self) -> Row:
        return next((row for row in self.sample if row.number == self.heading_row), Row(0, []))

    @property
    def columns(self) -> list[int]:
        """Those worth showing: the first few, and any other that has a meaning."""
        width = max(len(row.cells) for row in self.sample)
        filled = [column for column in range(width) if columns.values(self.sample, column)]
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
    best, *others = layouts
    if sheet_name is not None and best.sheet.name is not None:
        if named := [layout for layout in layouts if layout.sheet.name == sheet_name]:
            return named[0]
        raise Invalid(f"No sheet is named “{sheet_name}”. The workbook has {_names(layouts)}.")
    rivals = [other for other in others if _promise(other) == _promise(best)]
    if rivals and not best.doubt:
        raise Invalid(f"{_names([best, *rivals])} are each a class list. Name one with `sheet`.")
    return best


def _names(layouts: list[Layout]) -> str:
    return ", ".join(f"“{layout.sheet.name}”" for layout in layouts)


def _promise(layout: Layout) -> tuple[bool, bool, bool]:
    is_usable = layout.doubt is None and bool(layout.body)
    return is_usable, layout.is_headed, len(IDENTIFYING & {*layout.meanings.values()}) > 1


def _best_reading(ways: list[Sheet]) -> Layout | None:
    layouts, faults = [], []
    for sheet in ways:
        try:
            sample = _sample(sheet)
        except Invalid as fault:
            faults.append(fault)
            continue
        if sample:
            layouts.append(_headed(sheet, sample) or _unheaded(sheet, sample))
    best = max(layouts, key=_fit, default=None)
    if ways[0].name is None and not (best and _is_table(best)) and (retyped := _typed(ways[0])):
        return retyped
    # A separator that splits nothing cannot fail, so it is no match for one that found a fault.
    if faults and (best is None or best.doubt or _usual_width(best.sample) == 1):
        raise faults[-1]
    return best


def _sample(sheet: Sheet) -> list[Row]:
    return [row for row in map(_cleaned, islice(sheet.rows(), SAMPLE_ROWS)) if any(row.cells)]


def _is_table(layout: Layout) -> bool:
    """As opposed to lines of text, which a comma or a tab may happen to split."""
    if layout.is_headed:
        is_lined_up = not any("".join(r.cells[len(layout.heading.cells) :]) for r in layout.body)
        has_more = not {*layout.meanings.values()} <= {*typed.FIELDS}
        return has_more or (_width(layout.heading) > 1 and is_lined_up)
    has_runs = any("".join(row.cells).count("<") > 1 for row in layout.sample)
    has_names = len(layout.meanings) > 1 and bool(columns.NAMES & {*layout.meanings.values()})
    return layout.doubt is None and has_names and not has_runs


def _typed(sheet: Sheet) -> Layout | None:
    if (found := typed.as_table(sheet.text)) is None:
        return None
    table, meanings = found
    return Layout(table, sample, 0, meanings) if (sample := _sample(table)) else None


def _fit(layout: Layout) -> tuple[int, bool, bool]:
    if layout.is_headed:
        return _known_count(layout.heading), True, True
    if _is_last_comma_first(layout.sheet, layout.sample):
        return -1, False, False
    return 0, _usual_width(layout.sample) > 1, layout.doubt is None


def _is_last_comma_first(sheet: Sheet, sample: list[Row]) -> bool:
    """Whether the commas are those of “Lovelace, Ada”. Between columns, no space follows them."""
    start = sheet.text[:2000].rstrip(",")
    is_spaced = start.count(",") == start.count(", ")
    only_names = all(map(cells.is_name, sample[-1].cells))
    return sheet.separator == "," and is_spaced and only_names and _usual_width(sample) == 2


def _cleaned(row: Row) -> Row:
    return Row(row.number, [cells.clean(cell[:SAMPLE_CELL_LENGTH]) for cell in row.cells])


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _usual_width(rows: list[Row]) -> int:
    return Counter(map(_width, reversed(rows))).most_common(1)[0][0]


def _known_count(row: Row) -> int:
    """How much a row looks like headings."""
    keys = {headings.key(cell) for cell in row.cells if cell}
    known = keys & headings.KNOWN.keys()
    if not any(headings.KNOWN[key][0] in IDENTIFYING for key in known):
        return 0
    # A student's row can have a word such as “Student” in it too.
    is_student = len(known) == 1 and any(
        (cell.isdigit() and len(cell) > 4) or cell in headings.ALSO_NAMES for cell in row.cells
    )
    if is_student or any(map(cells.is_email, row.cells)):
        return 0
    return len(known) + bool(keys & headings.NUMBERS)


def _headed(sheet: Sheet, sample: list[Row]) -> Layout | None:
    top = sample[:MAX_TITLE_ROWS]
    heading = max(top, key=lambda row: (_known_count(row), _width(row) > 1))
    body = sample[sample.index(heading) + 1 :]
    if _width(heading) == 1 and body and _known_count(body[0]):
        heading, *body = body  # under a title such as “Students”
    if not _known_count(heading) or _is_title(heading, body):
        return None
    meanings, doubt = columns.by_headings(heading, body)
    return Layout(sheet, sample, heading.number, meanings, is_headed=True, doubt=doubt)


def _is_title(row: Row, body: list[Row]) -> bool:
    """Whether a lone word such as “Students” stands over several columns, split or not."""
    if _width(row) > 1 or not body:
        return False
    last = body[-1].cells[0]
    is_unsplit = any(mark in last for mark in SEPARATORS) and not cells.is_name(last)
    return _usual_width(body) > 1 or (is_unsplit and not cells.is_email(last))


def _unheaded(sheet: Sheet, sample: list[Row]) -> Layout:
    """A list with no headings, or with ones in a language that is not known."""
    width = _usual_width(sample)
    # The first row is left out, since in a short list headings could outvote the students.
    typical = [row for row in sample[1:] if _width(row) >= width - 1]
    meanings, is_clear = columns.by_content(typical or sample)
    start = next((at for at, row in enumerate(sample) if not _is_above_list(row, meanings)), 0)
    above, first = sample[start - 1] if start else Row(0, []), sample[start]
    has_emails = "email" in meanings.values()
    doubt = None
    if not is_clear:
        doubt = f"Row {first.number} has no heading that is known, and the columns cannot be told"
        doubt += " apart without one."
    elif (_width(above) >= width > 1 and not has_emails) or start > MAX_TITLE_ROWS:
        doubt = f"Row {above.number} has no heading that is known."
    elif {*meanings.values()} <= columns.NAMES and _starts_with_heading(sample[start:]):
        doubt = f"Row {first.number} could be a heading or a student."
    return Layout(sheet, sample, above.number, meanings, doubt=doubt)


def _is_above_list(row: Row, meanings: Meanings) -> bool:
    """A title, or headings: a row with none of the ids and addresses that the others have."""
    tests = {"external_id": cells.is_id, "email": cells.is_email}
    telling = [tests[m](row.cell(column)) for column, m in meanings.items() if m in tests]
    if telling:
        return not any(telling)
    return _width(row) == 1 and any(mark in "".join(row.cells) for mark in "0123456789:")


def _starts_with_heading(rows: list[Row]) -> bool:
    first, *others = (" ".join(row.cells).split() for row in rows)
    is_lone_word = len(first) == 1 and all(len(words) > 1 for words in others)
    gaps = [below.number - above.number for above, below in pairwise(rows[:3])]
    is_set_apart = len(gaps) == 2 and gaps[0] > gaps[1]
    return bool(others) and (is_lone_word or is_set_apart or first[-1].islower())
