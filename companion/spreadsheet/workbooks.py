"""An .xlsx workbook, as sheets. It is measured before it is parsed."""

import io
import re
import warnings
from collections.abc import Iterator
from functools import cache, partial
from string import digits
from typing import Any
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from companion.rules.fact import Fact
from companion.rules.refusal import Refusal
from companion.spreadsheet.cells import Row, Sheet, shown
from companion.spreadsheet.figures import is_numeric
from companion.spreadsheet.limits import MOST, require_at_most, require_size

# Stands for a formula that the file has no value for.
UNSAVED = "=…"
_MOST_PARTS, _MOST_STYLE_TAGS, _TAGS_TO_A_CELL = 2_000, 50_000, 3
_ROW, _VALUE, _TEXT, _FORMULA, _MERGED = (
    "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}" + tag
    for tag in ("row", "v", "t", "f", "mergeCell")
)
_LAST_DAY = 2_958_465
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
        if b"<!DOCTYPE" in xml.replace(b"\0", b"") or (
            "styles" in part.filename and opened > _MOST_STYLE_TAGS
        ):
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
    cells = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            notes.append(Fact("hidden_sheet_left_out", sheet=sheet.title))
            continue
        rows: dict[int, dict[int, str]] = {}
        for number, column, text in _cells(sheet, archive, rows):
            rows.setdefault(number, {})[column] = text
            cells += 1
            if cells > MOST["cells"]:
                require_at_most("cells", cells)
        require_at_most("rows", max(rows, default=0))
        require_at_most("columns", max(map(max, rows.values()), default=0) + 1)
        in_order = [Row(number, dict(sorted(rows[number].items()))) for number in sorted(rows)]
        yield Sheet(sheet.title if len(book.worksheets) > 1 else None, in_order)


def _cells(
    sheet: Any, archive: ZipFile, so_far: dict[int, dict[int, str]]
) -> Iterator[tuple[int, int, str]]:
    """The row, the column and the text of each cell that holds something.

    The library's own walk takes several times as long, and tells of neither merged cells nor
    formulas that have no value. It still gives the shared texts, the formats and the dates.
    """
    from openpyxl.utils import column_index_from_string

    text_of = cache(partial(_text, sheet))
    number = 0
    for _, element in iterparse(io.BytesIO(archive.read(sheet._worksheet_path))):
        if element.tag == _MERGED:
            yield from _spread(element.get("ref", ""), so_far)
        if element.tag != _ROW:
            continue
        number, column = int(element.get("r", number + 1)), 0
        for cell in element:
            letters = cell.get("r", "").rstrip(digits)
            column = column_index_from_string(letters) if letters else column + 1
            kind, value = cell.get("t", "n"), cell.findtext(_VALUE)
            if kind == "inlineStr":
                value = "".join(part.text or "" for part in cell.iter(_TEXT))
            if value and (text := text_of(kind, cell.get("s", "0"), value)):
                yield number, column - 1, text
            elif not value and kind != "str" and cell.find(_FORMULA) is not None:
                yield number, column - 1, UNSAVED
        element.clear()


def _spread(area: str, rows: dict[int, dict[int, str]]) -> Iterator[tuple[int, int, str]]:
    from openpyxl.utils import range_boundaries

    left, top, right, bottom = range_boundaries(area)
    if text := rows.get(top, {}).get(left - 1):
        # A figure across two players is a tie. A title across the sheet is said once.
        beside = is_numeric(text) and len(rows[top]) > 1
        for number in range(top, bottom + 1):
            for column in range(left - 1, right if beside else left):
                yield number, column, text


def _text(sheet: Any, kind: str, style: str, value: str) -> str:
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.styles.numbers import is_date_format
    from openpyxl.utils.datetime import from_excel

    if kind == "s":
        return shown(sheet._shared_strings[int(value)])
    if kind == "b":
        return "TRUE" if value == "1" else "FALSE"
    if kind != "n":
        return shown(value)
    number, pattern = float(value), ReadOnlyCell(sheet, 1, 1, None, kind, int(style)).number_format
    if 0 <= number < _LAST_DAY and is_date_format(pattern):
        return str(from_excel(number, sheet.parent.epoch)).removesuffix(" 00:00:00")
    if "%" in pattern:
        return f"{number:.0%}"
    figures = f"{number:.6f}".rstrip("0").rstrip(".")
    # With a fourth decimal, 1.125 cannot be taken for a thousand and more.
    figures += "0" * (figures[-4:-3] == ".")
    sign = _CURRENCY_SIGN.search(pattern)
    return f"{figures} {sign[0]}" if sign else figures
