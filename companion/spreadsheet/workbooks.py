"""An .xlsx workbook, as sheets. It is measured before it is parsed."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import date
from typing import Any
from zipfile import ZipFile

from companion.rules.fact import Fact
from companion.rules.refusal import Refusal
from companion.spreadsheet.cells import Row, Sheet, filled
from companion.spreadsheet.figures import is_numeric
from companion.spreadsheet.limits import MOST, require_at_most, require_size

# Stands for a formula that the file has no value for.
UNSAVED = "=…"
_MOST_PARTS, _MOST_STYLE_TAGS, _TAGS_TO_A_CELL = 2_000, 50_000, 4
# A lone format far to the right has the cells before it filled in.
_MOST_PADDED_CELLS = 4_000_000
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell\s+ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_NO_VALUE = re.compile(
    rb'<c\sr="([A-Z]{1,3}\d{1,7})"(?![^<>]*t="str")[^<>]*>'
    rb"<f[^<]*(?:</f>)?(?:<v\s*/>|<v></v>)?</c>"
)
# The bracket in a format such as [$-409] names a language.
_CURRENCY_SIGN = re.compile(r"[£€¥₹]|(?<!\[)\$|(?<=\[\$)[A-Z]{3}")


def read_workbook(raw: bytes, notes: list[Fact]) -> list[Sheet]:
    try:
        with ZipFile(io.BytesIO(raw)) as archive, warnings.catch_warnings(action="ignore"):
            _measure(archive)
            return list(_sheets(raw, archive, notes))
    except Refusal:
        raise
    # A damaged file can fail anywhere in the zip, the XML or the library, each in its own way.
    except Exception as error:
        raise Refusal("not_a_spreadsheet", Fact("workbook_damaged")) from error


def _measure(archive: ZipFile) -> None:
    parts = archive.infolist()
    if len(parts) > _MOST_PARTS or "xl/workbook.xml" not in archive.namelist():
        raise Refusal("not_a_spreadsheet", Fact("other_kind_of_spreadsheet"))
    require_size(sum(part.file_size for part in parts), unzipped=True)
    cells = rows = tags = 0
    for part in parts:
        if not part.filename.endswith((".xml", ".rels")):
            continue
        with archive.open(part) as file:
            xml = file.read(part.file_size)
        opened = xml.count(b"<") - xml.count(b"</")
        if b"<!DOCTYPE" in xml or ("styles" in part.filename and opened > _MOST_STYLE_TAGS):
            raise Refusal("not_a_spreadsheet", Fact("workbook_damaged"))
        tags += opened
        if b"sheetData" in xml:
            cells += xml.count(b"</c>")
            rows += xml.count(b"</row>")
    require_at_most("rows", rows)
    require_at_most("cells", max(cells, tags // _TAGS_TO_A_CELL))


def _sheets(raw: bytes, archive: ZipFile, notes: list[Fact]) -> Iterator[Sheet]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False)
    require_at_most("sheets", len(book.worksheets))
    padded = added = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            notes.append(Fact("hidden_sheet_left_out", sheet=sheet.title))
            continue
        # Some programs save a wrong size, which would cut the sheet short.
        sheet.reset_dimensions()
        rows: dict[int, dict[int, str]] = {}
        for number, cells in enumerate(sheet.iter_rows(), 1):
            padded += len(cells) or 1
            if padded > _MOST_PADDED_CELLS:
                require_at_most("cells", padded)
            if cells and (row := filled([_text(cell) for cell in cells])):
                require_at_most("rows", number)
                require_at_most("columns", max(row) + 1)
                rows[number] = row
        # When it reads row by row, the library tells of neither merged cells nor formulas.
        for number, column, text in _implied(archive.read(sheet._worksheet_path), rows):
            rows.setdefault(number, {})[column] = text
            added += 1
            require_at_most("cells", added)
        in_order = [Row(number, dict(sorted(rows[number].items()))) for number in sorted(rows)]
        yield Sheet(sheet.title if len(book.worksheets) > 1 else None, in_order)


def _implied(xml: bytes, rows: dict[int, dict[int, str]]) -> Iterator[tuple[int, int, str]]:
    """The row, column and text of cells that have no value of their own in the file."""
    from openpyxl.utils import range_boundaries

    for place in _NO_VALUE.findall(xml):
        column, number, _, _ = range_boundaries(place.decode())
        yield number, column - 1, UNSAVED
    for area in _MERGED.findall(xml):
        left, top, right, bottom = range_boundaries(area.decode())
        if text := rows.get(top, {}).get(left - 1):
            # A figure across two players is a tie. A title across the sheet is said once.
            beside = is_numeric(text) and len(rows[top]) > 1
            for number in range(top, min(bottom, MOST["rows"]) + 1):
                for column in range(left - 1, right if beside else left):
                    yield number, column, text


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, date):
        return value.isoformat().removesuffix("T00:00:00")
    if type(value) not in (int, float):
        return str(value)
    figures = f"{value:.6f}".rstrip("0").rstrip(".")
    # With a fourth decimal, 1.125 cannot be taken for a thousand and more.
    figures += "0" * (figures[-4:-3] == ".")
    shown = cell.number_format or ""
    if "%" in shown:
        return f"{value:.0%}"
    sign = _CURRENCY_SIGN.search(shown)
    return f"{figures} {sign[0]}" if sign else figures
