"""Finding the tables on a sheet: each is a row of headings, and the rows below it."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from companion.rules.fact import Fact
from companion.spreadsheet.cells import Cell, Row, Sheet, letter, on_sheet
from companion.spreadsheet.dates import spelling
from companion.spreadsheet.figures import is_absent, is_numeric
from companion.spreadsheet.headings import MEASURES, Role, read_heading
from companion.spreadsheet.vocabulary import folded

# A row with one of these is surely a row of headings.
_KEYS = ("date", "day", "game", "round", "player")


@dataclass
class Table:
    sheet: str | None
    header: Row
    rows: list[Row] = field(default_factory=list)
    notes: list[Fact] = field(default_factory=list)

    def cell(self, row: Row, column: int) -> Cell:
        return Cell(row.at(column), self.sheet, row.number, column, self.header.at(column))

    def headed(self, *roles: Role) -> list[int]:
        """The columns with these roles, in the order of the roles."""
        found = {column: read_heading(text) for column, text in self.header.cells.items()}
        return [n for role in roles for n, heading in found.items() if heading == (role, "")]

    @cached_property
    def columns(self) -> dict[int, list[str]]:
        return columns_of(self.rows)

    def note(self, fact: Fact) -> None:
        self.notes.append(on_sheet(self.sheet, fact))

    def leave_out(self, columns: set[int]) -> None:
        named = [
            Fact("sheet_column", letter=letter(n), heading=self.header.at(n))
            for n in sorted(columns)
        ]
        if named:
            self.note(Fact("columns_left_out", columns=named))


def columns_of(rows: list[Row]) -> dict[int, list[str]]:
    """What each column holds, apart from blanks and dashes."""
    columns = defaultdict(list)
    for row in rows:
        for column, text in row.cells.items():
            if not is_absent(text):
                columns[column].append(text)
    return dict(sorted(columns.items()))


def find_tables(sheet: Sheet, notes: list[Fact]) -> list[Table]:
    tables: list[Table] = []
    titles: list[Row] = []
    for row in sheet.rows:
        last = tables[-1] if tables else None
        if not _could_be_headings(row):
            (last.rows if last else titles).append(row)
        elif last and not last.rows and (both := _two_tiers(last.header, row)):
            last.header = both
        elif last and _texts(row) == _texts(last.header):
            continue
        elif not last or _starts_anew(last, row):
            tables.append(Table(sheet.name, row))
        else:
            last.rows.append(row)
    if tables and titles:
        numbers = [row.number for row in titles]
        notes.append(on_sheet(sheet.name, Fact("titles_left_out", rows=numbers)))
    return tables


def _texts(row: Row) -> dict[int, str]:
    return {column: folded(text) for column, text in row.cells.items()}


def _keys(row: Row) -> list[int]:
    headings = {column: read_heading(text) for column, text in row.cells.items()}
    return [column for column, heading in headings.items() if heading.role in _KEYS]


def _could_be_headings(row: Row) -> bool:
    texts = [text for text in row.cells.values() if not is_absent(text)]
    numbers = sum(map(is_numeric, texts))
    if len(texts) - numbers < 2 or any(map(spelling, texts)):
        return False
    if not numbers:
        return True
    # A year may stand in the corner, and under “Date” a player may be called 007.
    corner = numbers == 1 and len(texts[0]) == 4 and texts[0].startswith(("19", "20"))
    return corner or read_heading(texts[0]).role == "date"


def _starts_anew(table: Table, row: Row) -> bool:
    """Whether a row of words heads a new table. If not, it is a remark or a row of bad cells."""
    if _keys(row):
        return len(_keys(row)) > 1 or len(row.cells) > 2 or not table.rows
    if _keys(table.header):
        # Such as the standings, below the games.
        apart = bool(table.rows) and row.number > table.rows[-1].number + 1
        shared = set(_texts(row).values()) & set(_texts(table.header).values())
        return apart and len(shared) > 1
    shared = set(_texts(row).values()) & set(_texts(table.header).values())
    return len(shared) > 1 or not any(
        sum(map(is_numeric, each.cells.values())) > 1 for each in table.rows[:10]
    )


def _two_tiers(upper: Row, lower: Row) -> Row | None:
    """One row of headings from two: names over measures, or a caption over names."""
    keys = _keys(upper)
    if lower.number != upper.number + 1 or _texts(upper) == _texts(lower):
        return None
    measures = [n for n, text in lower.cells.items() if read_heading(text).role in MEASURES]
    names = {n: text for n, text in upper.cells.items() if not read_heading(text).role}
    if len(measures) > 1 and len(names) > 1 and min(names) == measures[0]:
        owners = {n: upper.at(max(k for k in upper.cells if k <= n)) for n in measures}
        joined = {n: f"{owners[n]} {lower.at(n)}" for n in measures}
        return Row(lower.number, dict(sorted((upper.cells | lower.cells | joined).items())))
    if keys and all(lower.at(n) in ("", upper.at(n)) for n in keys):
        return Row(lower.number, dict(sorted((upper.cells | lower.cells).items())))
    return None
