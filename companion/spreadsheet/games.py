"""A game as the cells that it was found in, and what both shapes of table need to find one."""

from dataclasses import dataclass, field

from companion.game.names import clean_name
from companion.rules.fact import Fact
from companion.rules.refusal import Refusal
from companion.spreadsheet.cells import Cell, Row
from companion.spreadsheet.dates import spelling, spelling_as_number
from companion.spreadsheet.figures import is_absent
from companion.spreadsheet.headings import Measure
from companion.spreadsheet.tables import Table
from companion.spreadsheet.vocabulary import DITTO, folded

# Enough of a column to tell what it holds.
_SAMPLE = 50


@dataclass
class Seat:
    name: str
    # Blank ones too, so that one that is missing can be named.
    cells: dict[Measure, Cell]


@dataclass
class FoundGame:
    table: Table
    row: Row
    date: Cell | None
    seats: list[Seat] = field(default_factory=list)


def read_name(text: str, cell: Cell) -> str:
    try:
        return clean_name(text)
    except Refusal as refusal:
        raise cell.refusal(refusal.reason, refusal.code) from None


class DateColumn:
    """The dates of a table, read downward. A row with none has the date above it."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.column = _find_dates(table)
        self.parts = [n for n in table.headed("month", "year") if n in table.columns]
        self.latest: Cell | None = None
        self._latest_parts: dict[int, str] = {}
        self._noted = False

    def given(self, row: Row) -> bool:
        text = row.at(self.column)
        return bool(text) and not is_absent(text) and folded(text) not in DITTO

    def spelt(self, row: Row) -> bool:
        text = row.at(self.column)
        return bool(text and (spelling(text) or spelling_as_number(text)))

    def pass_by(self, row: Row) -> None:
        """A date on a row without results may head the games below it."""
        if self.spelt(row):
            self.read(row)

    def read(self, row: Row) -> Cell | None:
        if self.column is None:
            return None
        self._latest_parts |= {n: row.at(n) for n in self.parts if row.at(n)}
        if self.given(row):
            self.latest = self._whole(self.table.cell(row, self.column), row)
        elif not self.latest:
            raise self.table.cell(row, self.column).refusal(Fact("date_missing"))
        elif not self._noted:
            self.table.note(Fact("dates_carried_down", row=row.number))
            self._noted = True
        return self.latest

    def _whole(self, cell: Cell, row: Row) -> Cell:
        """With the month and the year, where those have columns of their own."""
        if not self.parts or self.spelt(row):
            return cell
        pieces = [cell.text, *(self._latest_parts.get(n, "") for n in self.parts)]
        return cell._replace(text="/".join(pieces[::-1] if len(pieces) == 3 else pieces))


def _find_dates(table: Table) -> int | None:
    def mostly(column: int, *, numbers: bool = False) -> bool:
        texts = table.columns.get(column, [])[:_SAMPLE]
        found = [t for t in texts if spelling(t) or (numbers and spelling_as_number(t))]
        return 2 * len(found) >= len(texts) > 0

    dates, days = table.headed("date"), table.headed("day")
    first = list(table.columns)[:1]
    candidates = [
        *(n for n in dates + days if mostly(n, numbers=True)),
        *(n for n in dates if n in table.columns),
        *(n for n in table.columns if mostly(n) and n not in table.headed("aside")),
        *(n for n in first if not table.header.at(n) and mostly(n, numbers=True)),
        *(days if table.headed("year") else ()),
    ]
    return next(iter(candidates), None)
