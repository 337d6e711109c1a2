"""The money that each player was up or down by."""

import re
from typing import NamedTuple

from companion.game.entries import LARGEST_CARRIED
from companion.game.money import read_money
from companion.rules.fact import Fact
from companion.rules.refusal import Refusal
from companion.rules.units import Unit
from companion.spreadsheet.cells import Cell
from companion.spreadsheet.figures import is_absent, plain
from companion.spreadsheet.games import FoundGame
from companion.spreadsheet.vocabulary import CURRENCIES, words_of

# -£2, £-2, 2- and (£2) are all losses.
_LOSS = re.compile(r"(\D*)-(.*\d.*)|(.*\d)-()|(\D*)\((.*)\)")
_FRACTION = re.compile(r"[.,]\d*[1-9]")


class Winnings(NamedTuple):
    currency: str | None
    net: dict[str, int]


def read_winnings(games: list[FoundGame], notes: list[Fact]) -> list[Winnings | None]:
    paid = [_money_cells(game) for game in games]
    cells = [cell for game in paid for cell in game.values()]
    if not cells:
        return [None] * len(games)
    named = [_currency(game, list(own.values())) for game, own in zip(games, paid, strict=True)]
    currencies = set(filter(None, named))
    usual = next(iter(currencies)) if len(currencies) == 1 else None
    heading = cells[0].heading
    if not any(_LOSS.fullmatch(plain(cell.text)) for cell in cells):
        notes.append(Fact("money_without_losses", heading=heading))
        return [None] * len(games)
    if not currencies and any(_FRACTION.search(cell.text) for cell in cells):
        notes.append(Fact("money_without_currency", heading=heading))
        return [None] * len(games)
    notes.append(Fact("money_read_as", heading=heading, currencies=sorted(currencies)))
    if len(currencies) > 1:
        for own, currency in zip(paid, named, strict=True):
            if own and not currency:
                raise next(iter(own.values())).refusal(Fact("currency_missing"))
    return [
        _winnings(game, own, currency or usual) if own else None
        for game, own, currency in zip(games, paid, named, strict=True)
    ]


def _money_cells(game: FoundGame) -> dict[str, Cell]:
    cells = {seat.name: seat.cells.get("money") for seat in game.seats}
    # An accountant's format shows nothing as “£ -”.
    return {n: c for n, c in cells.items() if c and not is_absent(c.text.strip("£€$¥₹ "))}


def _currency(game: FoundGame, cells: list[Cell]) -> str | None:
    if not cells:
        return None
    texts = [game.row.at(column) for column in game.table.headed("currency")]
    texts += [cells[0].heading, *(cell.text for cell in cells)]
    words = [word for text in texts for word in words_of(text) if word in CURRENCIES]
    # A code says more than a sign, which many currencies share.
    return CURRENCIES[max(words, key=len)] if words else None


def _winnings(game: FoundGame, cells: dict[str, Cell], currency: str | None) -> Winnings:
    unit = Unit.of(currency)
    net = {seat.name: 0 for seat in game.seats}
    net |= {name: _amount(cell, unit) for name, cell in cells.items()}
    if over := sum(net.values()):
        first = next(iter(cells.values()))
        raise first.refusal(Fact("money_does_not_balance", over=over, unit=unit))
    return Winnings(currency, net)


def _amount(cell: Cell, unit: Unit) -> int:
    typed = plain(cell.text)
    loss = _LOSS.fullmatch(typed)
    unsigned = "".join(filter(None, loss.groups())) if loss else typed.replace("+", "", 1)
    try:
        amount = read_money(unsigned if loss or "+" in typed else cell.text, unit)
    except Refusal as refusal:
        raise cell.refusal(refusal.reason) from None
    if amount > LARGEST_CARRIED:
        raise cell.refusal(Fact("amount_too_large", typed=cell.text))
    return -amount if loss else amount
