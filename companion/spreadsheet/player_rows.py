"""The shape with a row for each player of each game."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from companion.game.names import name_key
from companion.rules.fact import Fact
from companion.spreadsheet.cells import Cell, Row
from companion.spreadsheet.dates import read_spelling
from companion.spreadsheet.figures import (
    has_digits,
    is_absent,
    is_numeric,
    misplaced,
    plain,
    read_figure,
)
from companion.spreadsheet.games import DateColumn, FoundGame, Seat, read_name
from companion.spreadsheet.headings import MEASURES, Measure, is_summary, is_surely_summary
from companion.spreadsheet.limits import require_at_most
from companion.spreadsheet.tables import Table
from companion.spreadsheet.vocabulary import DITTO, TIME_OF_DAY, folded


class _Line(NamedTuple):
    row: Row
    date: Cell | None
    # The same for every line of a game: its day, and its number and table if it has those.
    key: tuple[object, ...]
    player: str
    place: int | None


def player_column(table: Table) -> int | None:
    """The column of names that marks this shape. “Players” may also head a count of them."""
    headed = table.headed("player", "players")
    if not headed and len(table.named) == 1:
        headed = table.named
    for column in headed:
        texts = table.columns.get(column, [])[:50]
        if 2 * sum(map(is_numeric, texts)) <= len(texts):
            return column if _measure_columns(table) else None
    return None


def read_player_rows(table: Table, names: int) -> list[FoundGame]:
    dates, measures = DateColumn(table), _measure_columns(table)
    numbers = _number_columns(table, dates)
    if dates.column is None and not numbers:
        return []
    lines = list(_lines(table, names, dates, numbers, measures))
    groups = _by_number(lines, dates) if numbers else _by_day(table, lines, dates)
    require_at_most("games", len(groups))
    used = {names, dates.column, *dates.parts, *numbers, *measures.values()}
    table.leave_out(set(table.columns) - used - set(table.headed("currency")))

    games = []
    for group in sorted(groups, key=lambda group: group[0].row.number):
        seats: dict[str, Seat] = {}
        for row, _, _, player, _ in group:
            cell = table.cell(row, names)
            name = read_name(cell.text, cell)
            if player in seats:
                raise cell.refusal(Fact("player_twice_in_game", player=name), "same_name")
            seats[player] = Seat(name, {each: table.cell(row, n) for each, n in measures.items()})
        games.append(FoundGame(table, group[0].row, group[0].date, list(seats.values())))
    return games


def _measure_columns(table: Table) -> dict[Measure, int]:
    found: dict[Measure, int] = {}
    for measure in MEASURES:
        # “Place” may be where the game was played, and “Won” may be yes or no.
        columns = [
            n
            for n in table.headed(measure)
            if any(
                is_numeric(t) or (measure in ("money", "total") and has_digits(t))
                for t in table.columns.get(n, ())
            )
        ]
        if measure == "money":
            # Of “Won” and “Net”, it is the one with losses in it that says who is up or down.
            columns.sort(key=lambda n: not any("-" in plain(t) for t in table.columns[n]))
        elif len(columns) > 1:
            doubt = Fact("two_columns_alike", other=table.header.at(columns[0]))
            raise table.cell(table.header, columns[1]).refusal(doubt)
        if columns:
            found[measure] = columns[0]
    if "result" in found and "total" in found:
        found.setdefault("place", found["result"])
    elif "result" in found and "place" in found:
        found["total"] = found["result"]
    if "total" in found:
        found.pop("result", None)
    return found if found.keys() - {"money"} else {}


def _number_columns(table: Table, dates: DateColumn) -> list[int]:
    """Those that tell one game from another. One that differs on every row counts only the rows."""

    def tells_games(column: int) -> bool:
        texts = table.columns.get(column, [])
        # “Game” may say “Rummy” on every row.
        if len(set(texts)) == 1 and not has_digits(texts[0]) and dates.column is not None:
            return False
        return bool(texts) and column != dates.column and len(set(texts)) < len(table.rows)

    numbers = [n for n in table.headed("game") if tells_games(n) and not _counts_rows(table, n)]
    rounds = [n for n in table.headed("round") if tells_games(n)]
    found = numbers or rounds
    return found + [n for n in table.headed("table") if found and tells_games(n)]


def _counts_rows(table: Table, column: int) -> bool:
    texts = table.columns[column]
    return len(set(texts)) == len(texts) > 0.6 * len(table.rows)


def _lines(
    table: Table, names: int, dates: DateColumn, numbers: list[int], measures: dict[Measure, int]
) -> Iterator[_Line]:
    sums, empty = [], []
    latest: dict[int, object] = {}
    keys: set[object] = set()
    days: dict[str, object] = {}
    day: object = None
    for row in table.rows:
        name = row.at(names)
        if _is_sum(row, names, dates, numbers):
            sums.append(row.number)
            continue
        figures = [row.at(n) for n in measures.values() if not is_absent(row.at(n))]
        if is_absent(name) and any(map(has_digits, figures)):
            raise table.cell(row, names).refusal(Fact("name_missing"))
        played = bool(figures) and not is_absent(name)
        if played:
            dates.read(row)
        else:
            dates.pass_by(row)
        if date := dates.latest:
            if date.text not in days:
                days[date.text] = _day(date)
            day = days[date.text]
        latest |= {n: _number(t) for n in numbers if (t := row.at(n)) and folded(t) not in DITTO}
        if not played:
            empty.append(row.number)
            continue
        place = read_figure(row.at(measures.get("place")))
        key = (day, *map(latest.get, numbers))
        keys.add(key)
        require_at_most("games", len(keys))
        yield _Line(row, date, key, name_key(name), place.value if place else None)
    if sums:
        table.note(Fact("sums_left_out", rows=sums))
    if empty:
        table.note(Fact("rows_left_out", rows=empty))


def _day(cell: Cell) -> object:
    found = read_spelling(cell)
    return found if found.day_first is None else found.read(found.day_first)


def _number(text: str) -> object:
    figure = read_figure(text)
    return figure.value if figure else folded(text)


def _is_sum(row: Row, names: int, dates: DateColumn, numbers: list[int]) -> bool:
    if not row.at(names):
        return any(map(is_summary, row.cells.values()))
    labels = [row.at(column) for column in (names, *numbers)]
    return any(map(is_surely_summary, labels)) or is_summary(row.at(dates.column))


def _gathered(lines: list[_Line]) -> list[list[_Line]]:
    groups: dict[tuple[object, ...], list[_Line]] = {}
    for line in lines:
        groups.setdefault(line.key, []).append(line)
    return list(groups.values())


def _by_number(lines: list[_Line], dates: DateColumn) -> list[list[_Line]]:
    runs = [list(run) for _, run in groupby(lines, lambda line: line.key)]
    # With no dates, a number that comes again further down is another evening's game.
    if dates.column is None and all(map(_is_a_game, runs)):
        return runs
    return _gathered(lines)


def _is_a_game(lines: list[_Line]) -> bool:
    places = [line.place for line in lines if line.place is not None]
    return len({line.player for line in lines}) == len(lines) > 1 and misplaced(places) is None


def _by_day(table: Table, lines: list[_Line], dates: DateColumn) -> list[list[_Line]]:
    games, cut = [], []
    for day in _gathered(lines):
        ways = (way for way in _ways_to_cut(day, dates) if all(map(_is_a_game, way)))
        found = next(ways, None) or _cut_at_repeats(day)
        games += found
        cut += [game[0].row.number for game in found[1:]]
        require_at_most("games", len(games))
    if cut:
        table.note(Fact("days_cut_into_games", rows=cut))
    return games


def _ways_to_cut(day: list[_Line], dates: DateColumn) -> Iterator[list[list[_Line]]]:
    """Into games, where they have no numbers. The surest come first."""

    def time(line: _Line) -> list[str]:
        return TIME_OF_DAY.findall(plain(line.date.text)) if line.date else []

    def dated_afresh(last: _Line, line: _Line) -> bool:
        return time(last) != time(line) or (dates.given(line.row) and not dates.given(last.row))

    yield _cut(day, dated_afresh)
    yield [day]
    yield _cut(day, lambda last, line: line.row.number > last.row.number + 1)
    yield _cut(day, lambda last, line: (line.place or 0) < (last.place or 0))


def _cut(lines: list[_Line], starts: Callable[[_Line, _Line], bool]) -> list[list[_Line]]:
    games = [lines[:1]]
    for line in lines[1:]:
        if starts(games[-1][-1], line):
            games.append([])
        games[-1].append(line)
    return games


def _cut_at_repeats(lines: list[_Line]) -> list[list[_Line]]:
    games: list[dict[str, _Line]] = [{}]
    for line in lines:
        if line.player in games[-1]:
            games.append({})
        games[-1][line.player] = line
    return [list(game.values()) for game in games]
