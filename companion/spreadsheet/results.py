"""From the bytes of a spreadsheet to a group file."""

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
from companion.spreadsheet.scores import Scores, read_scores
from companion.spreadsheet.tables import Table, find_tables
from companion.spreadsheet.text_files import read_text
from companion.spreadsheet.winnings import read_winnings
from companion.spreadsheet.workbooks import read_workbook

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_NOTES = 40
_PACKS = [HouseRules(packs=n) for n in range(CLASSIC.packs, RULES["packs"].high + 1)]
_MOST_SEATS = max(n for n in range(MOST_PLAYERS + 1) if stock(n, _PACKS[-1]) > 0)


class Results(NamedTuple):
    # A group file, with the games in the order of the sheet.
    file: dict[str, Any]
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
    for game in games:
        _require_seats(game)
    winnings = read_winnings(games, notes)
    # A bad cell is named before any question is asked.
    questions = []
    try:
        dated = dict.fromkeys(game.date for game in games if game.date)
        dates = read_dates(dated, day_first, notes)
    except Refusal as refusal:
        if refusal.code != "ambiguous_dates":
            raise
        questions.append(refusal)
    try:
        scores = read_scores(games, places, notes)
    except Refusal as refusal:
        if refusal.code != "ambiguous_figures":
            raise
        questions.append(refusal)
    if questions:
        raise questions[0]

    files = []
    for game, score, money in zip(games, scores, winnings, strict=True):
        rules: dict[str, Any] = {
            "packs": next(r.packs for r in _PACKS if stock(len(game.seats), r) > 0)
        }
        result: dict[str, Any] = {"type": "result", **score}
        if money:
            rules["currency"], result["net"] = money
        started = {"started": dates[game.date].isoformat()} if game.date else {}
        names = [seat.name for seat in game.seats]
        files.append(
            {"format": FORMAT, "players": names, "rules": rules, **started, "log": [result]}
        )
        notes += _doubt_about_winner(game, score)
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [Fact("more_notes", count=len(notes) - _MOST_NOTES)]
    file = {"format": FORMAT, "players": players, "games": files}
    return Results(file, notes, [game.row.number for game in games])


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
