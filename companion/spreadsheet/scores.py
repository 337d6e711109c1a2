"""The totals and the places of each game, and telling one from the other."""

import re
from collections.abc import Iterator
from itertools import groupby

from companion.rules.fact import Fact
from companion.spreadsheet.cells import Cell, on_sheet
from companion.spreadsheet.figures import Figure, is_absent, is_numeric, misplaced, read_figure
from companion.spreadsheet.games import FoundGame
from companion.spreadsheet.headings import Measure
from companion.spreadsheet.workbooks import UNSAVED

LARGEST_TOTAL = 1_000_000
_THREE_DECIMALS = re.compile(r"-?\d+[.,]000")
Scores = dict[str, dict[str, int]]


def read_scores(games: list[FoundGame], places: bool | None, notes: list[Fact]) -> list[Scores]:
    """For each game, the `totals` and `places` of its result."""
    _drop_three_decimals(games)
    sheets = [list(same) for _, same in groupby(games, lambda game: game.table.sheet)]
    unsaid = [[each for game in sheet if (each := _figures(game, "result"))] for sheet in sheets]
    doubts = [_doubt(figures) for figures in unsaid]
    scores = []
    for sheet, figures, doubt in zip(sheets, unsaid, doubts, strict=True):
        if doubt and places is None:
            raise next(iter(figures[0])).refusal(doubt, "ambiguous_figures")
        # An answer is for the sheets that raised the question, if any did.
        as_places = _has_ordinals(figures) or bool(places and (doubt or not any(doubts)))
        if figures:
            notes.append(on_sheet(sheet[0].table.sheet, Fact("figures_read_as", places=as_places)))
        scores += [_scores(game, as_places, notes) for game in sheet]
    return scores


def _cells(games: list[FoundGame]) -> Iterator[tuple[dict[Measure, Cell], Measure, Cell]]:
    for seat in (seat for game in games for seat in game.seats):
        for measure, cell in seat.cells.items():
            if measure != "money" and not is_absent(cell.text):
                yield seat.cells, measure, cell


def _drop_three_decimals(games: list[FoundGame]) -> None:
    """1.000 is a thousand, unless every figure is written so."""
    if all(_THREE_DECIMALS.fullmatch(cell.text) for _, _, cell in _cells(games)):
        for cells, measure, cell in _cells(games):
            cells[measure] = cell._replace(text=cell.text[:-4])


def _figures(game: FoundGame, measure: Measure) -> dict[Cell, Figure]:
    cells = (seat.cells[measure] for seat in game.seats if measure in seat.cells)
    return {cell: _figure(cell) for cell in cells if not is_absent(cell.text)}


def _figure(cell: Cell) -> Figure:
    figure = read_figure(cell.text)
    if figure and abs(figure.value) <= LARGEST_TOTAL:
        return figure
    if figure:
        raise cell.refusal(Fact("figure_too_large", typed=cell.text, most=LARGEST_TOTAL))
    if cell.text == UNSAVED:
        raise cell.refusal(Fact("formula_without_value"))
    if is_numeric(cell.text):
        raise cell.refusal(Fact("figure_not_whole", typed=cell.text))
    raise cell.refusal(Fact("cell_not_a_figure", typed=cell.text))


def _has_ordinals(games: list[dict[Cell, Figure]]) -> bool:
    return any(figure.ordinal for game in games for figure in game.values())


def _doubt(games: list[dict[Cell, Figure]]) -> Fact | None:
    if not games or _has_ordinals(games):
        return None
    values = [[figure.value for figure in game.values()] for game in games]
    example = [cell.text for cell in games[0]]
    if all(1 <= value <= len(game) for game in values for value in game):
        return Fact("totals_or_places", figures=example)
    if len(values) > 2 and all(any(game) and not sum(game) for game in values):
        return Fact("totals_or_winnings", figures=example)
    return None


def _scores(game: FoundGame, as_places: bool, notes: list[Fact]) -> Scores:
    kinds: dict[Measure, str] = {"total": "totals", "place": "places"}
    unsaid = "places" if as_places else "totals"
    # Beside “Ann's place”, a plain “Ann” has her total.
    if any("place" in seat.cells and "result" in seat.cells for seat in game.seats):
        unsaid = "totals"
    cells: dict[str, dict[str, Cell]] = {"totals": {}, "places": {}}
    for seat in game.seats:
        for measure, cell in seat.cells.items():
            if measure != "money" and not is_absent(cell.text):
                cells[kinds.get(measure, unsaid)][seat.name] = cell
    read = {kind: {name: _figure(c) for name, c in each.items()} for kind, each in cells.items()}
    if not read["places"] and read["totals"] and all(f.ordinal for f in read["totals"].values()):
        read, cells = ({"totals": {}, "places": each["totals"]} for each in (read, cells))  # type: ignore[assignment]
    for name, figure in read["totals"].items():
        if figure.ordinal:
            cell = cells["totals"][name]
            raise cell.refusal(Fact("place_among_totals", typed=cell.text))
    scores = {
        kind: {name: figure.value for name, figure in each.items()}
        for kind, each in read.items()
        if len(each) == len(game.seats)
    }
    # Places overrule totals, so only totals can be done without.
    if not scores or (read["places"] and "places" not in scores):
        kind = "places" if read["places"] else "totals"
        seat = next(seat for seat in game.seats if seat.name not in read[kind])
        blank = (cell for cell in seat.cells.values() if is_absent(cell.text))
        cell = next(blank, next(iter(seat.cells.values())))
        raise cell.refusal(Fact("figure_missing", player=seat.name))
    if read["totals"] and "totals" not in scores:
        notes.append(on_sheet(game.table.sheet, Fact("some_totals_missing", row=game.row.number)))
    if (wrong := misplaced(list(scores.get("places", {}).values()))) is not None:
        cell = next(c for name, c in cells["places"].items() if scores["places"][name] == wrong)
        given = sorted(scores["places"].values())
        raise cell.refusal(Fact("place_out_of_turn", typed=cell.text, places=given))
    return scores
