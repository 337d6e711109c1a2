"""The totals and the places of each game, and telling one from the other."""

import re
from collections.abc import Iterator
from itertools import groupby

from companion.game.entries import LARGEST_TOTAL
from companion.rules.fact import Fact
from companion.spreadsheet.cells import Cell, on_sheet
from companion.spreadsheet.figures import Figure, is_absent, is_numeric, misplaced, read_figure
from companion.spreadsheet.games import FoundGame
from companion.spreadsheet.headings import Measure
from companion.spreadsheet.workbooks import UNSAVED

_THREE_DECIMALS = re.compile(r"-?\d+[.,]000")
_GAMES_TO_A_SLIP = 4
Scores = dict[str, dict[str, int]]


def require_figures(games: list[FoundGame]) -> None:
    for _, _, cell in _cells(games):
        _figure(cell)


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
        if not as_places and (slip := _slip_among_places(figures)):
            notes.append(slip)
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
    if len(values) > 1 and all(any(game) and not sum(game) for game in values):
        return Fact("totals_or_winnings", figures=example)
    return None


def _scores(game: FoundGame, as_places: bool, notes: list[Fact]) -> Scores:
    totals, places = _totals_and_places(game, as_places)
    for cell in totals.values():
        if _figure(cell).ordinal:
            raise cell.refusal(Fact("place_among_totals", typed=cell.text))
    # Places overrule totals, so only totals can be done without.
    for seat in game.seats:
        if seat.name not in (places or totals):
            blanks = [cell for cell in seat.cells.values() if is_absent(cell.text)]
            cell = [*blanks, *seat.cells.values()][0]
            raise cell.refusal(Fact("figure_missing", player=seat.name))
    if 0 < len(totals) < len(game.seats):
        notes.append(on_sheet(game.table.sheet, Fact("some_totals_missing", row=game.row.number)))
        totals = {}
    given = [_figure(cell).value for cell in places.values()]
    if (wrong := misplaced(given)) is not None:
        cell = list(places.values())[given.index(wrong)]
        raise cell.refusal(Fact("place_out_of_turn", typed=cell.text, places=sorted(given)))
    return {
        kind: {name: _figure(cell).value for name, cell in cells.items()}
        for kind, cells in (("totals", totals), ("places", places))
        if cells
    }


def _totals_and_places(game: FoundGame, as_places: bool) -> tuple[dict[str, Cell], dict[str, Cell]]:
    def cells(measure: Measure) -> dict[str, Cell]:
        own = ((seat.name, seat.cells.get(measure)) for seat in game.seats)
        return {name: cell for name, cell in own if cell and not is_absent(cell.text)}

    totals, places, unsaid = cells("total"), cells("place"), cells("result")
    # Beside “Ann's place”, a plain “Ann” has her total.
    (places if as_places and not places else totals).update(unsaid)
    # Under “Score”, 1st and 2nd are places all the same.
    if not places and all(_figure(cell).ordinal for cell in totals.values()):
        return {}, totals
    return totals, places


def _slip_among_places(games: list[dict[Cell, Figure]]) -> Fact | None:
    """One mistyped place is enough to have them all read as totals."""
    odd = [cell for game in games for cell, f in game.items() if not 1 <= f.value <= len(game)]
    if odd and len(odd) * _GAMES_TO_A_SLIP <= len(games):
        return odd[0].about(Fact("unlike_the_places", typed=odd[0].text))
    return None
