"""The shape with a row for each game, and a column for each player."""

import re
from itertools import pairwise

from companion.game.names import name_key
from companion.rules.fact import Fact
from companion.spreadsheet.cells import Row
from companion.spreadsheet.figures import has_digits, is_absent, is_numeric, read_figure
from companion.spreadsheet.games import DateColumn, FoundGame, Seat, read_name
from companion.spreadsheet.headings import MEASURES, Measure, read_heading
from companion.spreadsheet.limits import require_at_most
from companion.spreadsheet.sums import (
    Columns,
    is_labelled_sum,
    is_worked_out,
    unlabelled_sums,
    values_in,
)
from companion.spreadsheet.tables import Table, columns_of

# A figure with a slip in it, such as 1O4, or a formula that failed.
_SPOILT = re.compile(r"[#=].*|\S{0,3}\d\S{0,3}(?:\s\S{1,4})?")
_SURELY_A_COUNT = 8


def read_game_rows(table: Table) -> list[FoundGame]:
    dates = DateColumn(table)
    named = [n for n in table.named if n != dates.column]
    # With the players down the side, it is standings, or has a column for each game.
    sideways = table.headed("numbered") or (dates.column is None and table.headed("player"))
    if len(named) < 2 or sideways:
        return []
    # Sums cannot outnumber the games, so a sheet far too long is refused before they are sought.
    own = set(named)
    require_at_most("games", sum(len(own.intersection(row.cells)) > 1 for row in table.rows) // 2)
    sums = {row.number for row in table.rows if is_labelled_sum(table, row, named[0], dates)}
    rows = [row for row in table.rows if row.number not in sums]
    columns = _player_columns(table, rows, named, dates)
    if len(columns) < 2:
        return []
    if dates.column is None and (rounds := table.headed("round")):
        raise table.cell(table.header, rounds[0]).refusal(Fact("rounds_not_games"))
    played = {row.number: row for row in rows if _has_results(row, columns)}
    for number in unlabelled_sums(list(played.values()), columns, dates, sums):
        sums.add(number)
        del played[number]
    require_at_most("games", len(played))
    _require_headings(table, list(played.values()), dates, columns)

    players = _players(table, columns)
    owners = {column: name for name, own in players.items() for column in own.values()}
    games, empty = [], []
    for row in rows:
        if row.number in played:
            names = [
                owners[n] for n, text in row.cells.items() if n in owners and not is_absent(text)
            ]
            seats = [
                Seat(name, {measure: table.cell(row, n) for measure, n in players[name].items()})
                for name in dict.fromkeys(names)
            ]
            games.append(FoundGame(table, row, dates.read(row), seats))
        elif row.number not in sums:
            dates.pass_by(row)
            empty.append(row.number)
    if sums:
        table.note(Fact("sums_left_out", rows=sorted(sums)))
    if empty:
        table.note(Fact("rows_left_out", rows=empty))
    table.leave_out(set(table.columns) - {*columns, dates.column, *dates.parts})
    return games


def _player_columns(table: Table, rows: list[Row], named: list[int], dates: DateColumn) -> Columns:
    held = columns_of([row for row in rows if len(row.cells) > 1])
    figures = [n for n in named if _holds_figures(held.get(n, []))]
    if figures and _counts_the_games(held[figures[0]], figures[0], dates):
        del figures[0]
    for column in figures[::-1]:
        if is_worked_out(table, rows, column, set(figures)):
            figures.remove(column)
    if not figures:
        return set()
    # Words among the figures, or where a second player must be, are bad cells and not remarks.
    words = [n for n in named if n in held and not _holds_figures(held[n])]
    inside = [n for n in words if figures[0] < n and (n < figures[-1] or len(rows) == 1)]
    beside = words if len(figures) == 1 and dates.column is not None else []
    return {*figures, *inside, *beside}


def _holds_figures(texts: list[str]) -> bool:
    if any(is_numeric(text) or _SPOILT.fullmatch(text) for text in texts):
        return True
    return 2 * sum(has_digits(text[:2]) for text in texts) > len(texts)


def _counts_the_games(texts: list[str], column: int, dates: DateColumn) -> bool:
    if texts != [str(n + 1) for n in range(len(texts))]:
        return False
    return len(texts) >= _SURELY_A_COUNT or column < (dates.column or 0) < column + 2


def _has_results(row: Row, columns: Columns) -> bool:
    """One remark across the players, such as “cancelled”, is not a result."""
    texts = [text for n, text in row.cells.items() if n in columns and not is_absent(text)]
    if len(texts) != 1:
        return bool(texts)
    caption = len(row.cells) == 1 and not is_numeric(texts[0])
    return not caption and (has_digits(texts[0]) or is_numeric(texts[0]))


def _require_headings(table: Table, rows: list[Row], dates: DateColumn, players: Columns) -> None:
    """Figures under no heading could be a player's, unless they number or add up the games."""
    for column in table.columns.keys() - {*table.header.cells, dates.column}:
        figures = [(row, found.value) for row in rows if (found := read_figure(row.at(column)))]
        values = [value for _, value in figures]
        counting = column < min(players) and all(
            value in (1, before + 1) for before, value in pairwise(values)
        )
        if not counting and any(sum(values_in(r, players).values()) != v for r, v in figures):
            cell = table.cell(figures[0][0], column)
            raise cell.refusal(Fact("figure_without_heading", typed=cell.text))


def _players(table: Table, columns: Columns) -> dict[str, dict[Measure, int]]:
    """Each player's columns."""
    spellings: dict[str, str] = {}
    players: dict[str, dict[Measure, int]] = {}
    for column in sorted(columns):
        cell = table.cell(table.header, column)
        role, typed = read_heading(cell.text)
        name = read_name(typed, cell)
        own = players.setdefault(spellings.setdefault(name_key(name), name), {})
        measure: Measure = next((each for each in MEASURES if each == role), "result")
        # Of “Ann” and “Ann's total”, one could be a running total.
        if own.setdefault(measure, column) != column or {"result", "total"} <= own.keys():
            raise cell.refusal(Fact("player_has_two_columns", player=name), "same_name")
    return players
