"""From the bytes of a spreadsheet to a group file."""

import json
from collections import defaultdict
from datetime import date
from typing import Any, NamedTuple

from companion.game.entries import MOST_PLAYERS
from companion.game.game_file import FORMAT
from companion.game.names import name_key
from companion.rules.fact import Fact
from companion.rules.house_rules import CLASSIC, RULES, HouseRules
from companion.rules.packs import stock
from companion.rules.refusal import Refusal
from companion.spreadsheet.cells import Sheet, on_sheet
from companion.spreadsheet.dates import read_dates
from companion.spreadsheet.game_rows import read_game_rows
from companion.spreadsheet.games import FoundGame
from companion.spreadsheet.limits import require_at_most, require_size
from companion.spreadsheet.player_rows import player_column, read_player_rows
from companion.spreadsheet.scores import Scores, read_scores, require_figures
from companion.spreadsheet.tables import Table, find_tables
from companion.spreadsheet.text_files import read_text
from companion.spreadsheet.winnings import Winnings, read_winnings
from companion.spreadsheet.workbooks import read_workbook

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_NOTES = 40
_PACKS = [HouseRules(packs=n) for n in range(CLASSIC.packs, RULES["packs"].high + 1)]
_MOST_SEATS = max(n for n in range(MOST_PLAYERS + 1) if stock(n, _PACKS[-1]) > 0)
Json = dict[str, Any]


class Results(NamedTuple):
    # A group file, with the games in the order of the sheet.
    file: Json
    # How it was read, and what was left out.
    notes: list[Fact]
    # The first row of each game.
    rows: list[int]


def read_results(
    raw: bytes, *, day_first: bool | None = None, places: bool | None = None
) -> Results:
    """The options answer the refusals `ambiguous_dates` and `ambiguous_figures`."""
    notes: list[Fact] = []
    games = _find_games(_sheets(raw, notes), notes)
    players = _spell_alike(games)
    # So that a bad cell is named before any question is asked.
    require_figures(games)
    for game in games:
        _require_seats(game)
    winnings = read_winnings(games, notes)
    dates = read_dates(dict.fromkeys(game.date for game in games if game.date), day_first, notes)
    scores = read_scores(games, places, notes)

    read = []
    for game, score, money in zip(games, scores, winnings, strict=True):
        read.append((game, _game_file(game, dates[game.date] if game.date else None, score, money)))
        notes += _doubt_about_winner(game, score)
    read = _without_copies(read, notes)
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [Fact("more_notes", count=len(notes) - _MOST_NOTES)]
    group = {"format": FORMAT, "players": players, "games": [file for _, file in read]}
    return Results(group, notes, [game.row.number for game, _ in read])


def _game_file(game: FoundGame, day: date | None, score: Scores, money: Winnings | None) -> Json:
    names = [seat.name for seat in game.seats]
    rules: Json = {"packs": next(each.packs for each in _PACKS if stock(len(names), each) > 0)}
    result: Json = {"type": "result", **score}
    if money:
        rules["currency"], result["net"] = money
    started = {"started": day.isoformat()} if day else {}
    return {"format": FORMAT, "players": names, "rules": rules, **started, "log": [result]}


def _without_copies(
    games: list[tuple[FoundGame, Json]], notes: list[Fact]
) -> list[tuple[FoundGame, Json]]:
    """A workbook may have a sheet for each year, and another with every game again."""
    first_seen: dict[str, str | None] = {}
    kept = []
    copies: defaultdict[str | None, list[int]] = defaultdict(list)
    for game, file in games:
        sheet, key = (
            game.table.sheet,
            json.dumps([file.get("started"), file["log"]], sort_keys=True),
        )
        if game.date and first_seen.setdefault(key, sheet) != sheet:
            copies[sheet].append(game.row.number)
        else:
            kept.append((game, file))
    notes += [on_sheet(sheet, Fact("copies_left_out", rows=rows)) for sheet, rows in copies.items()]
    return kept


def _sheets(raw: bytes, notes: list[Fact]) -> list[Sheet]:
    require_size(len(raw))
    if raw.startswith(_OLD_EXCEL):
        raise Refusal("not_a_spreadsheet", Fact("other_kind_of_spreadsheet"))
    return read_workbook(raw, notes) if raw.startswith(_ZIP) else [read_text(raw, notes)]


def _find_games(sheets: list[Sheet], notes: list[Fact]) -> list[FoundGame]:
    found: list[tuple[Table, list[FoundGame]]] = []
    count = 0
    for sheet in sheets:
        tables = find_tables(sheet, notes)
        if sheet.rows and not tables and sheet.name is not None:
            notes.append(Fact("sheet_left_out", sheet=sheet.name))
        for table in tables:
            names = player_column(table)
            games = read_game_rows(table) if names is None else read_player_rows(table, names)
            found.append((table, games))
            count += len(games)
            require_at_most("games", count)
            require_at_most("tables", len(found))
    dated = any(games and games[0].date for _, games in found)
    kept = []
    for table, games in found:
        # Beside dated games, a table with neither dates nor game numbers is a summary of them.
        if not games or (dated and not games[0].date and not table.headed("date", "game")):
            last = (table.rows or [table.header])[-1].number
            left_out = Fact("table_left_out", first=table.header.number, last=last)
            notes.append(on_sheet(table.sheet, left_out))
            continue
        if not games[0].date:
            table.note(Fact("games_have_no_dates"))
        notes += table.notes
        kept += games
    if not kept:
        raise Refusal("no_results", Fact("no_results_found"))
    return kept


def _spell_alike(games: list[FoundGame]) -> list[str]:
    """Gives each player the first spelling of the name, and lists them."""
    spellings: dict[str, str] = {}
    for game in games:
        for seat in game.seats:
            seat.name = spellings.setdefault(name_key(seat.name), seat.name)
        require_at_most("players", len(spellings))
    return list(spellings.values())


def _require_seats(game: FoundGame) -> None:
    cell = next(iter(game.seats[0].cells.values()))
    if len(game.seats) < 2:
        raise cell.refusal(Fact("alone_in_game", player=game.seats[0].name))
    if len(game.seats) > _MOST_SEATS:
        raise cell.refusal(Fact("too_many_seats", most=_MOST_SEATS), "too_many_players")


def _doubt_about_winner(game: FoundGame, score: Scores) -> list[Fact]:
    """The sheet may count the highest total as the best."""
    figures = {
        name_key(name): n for name, n in score.get("places", score.get("totals", {})).items()
    }
    cells = [game.table.cell(game.row, column) for column in game.table.headed("winner")]
    best = min(figures.values())
    return [
        cell.about(Fact("winner_differs", player=cell.text))
        for cell in cells
        if figures.get(name_key(cell.text), best) != best
    ]
