"""The score sheet and the ledger as rows, for the pages, the terminal and spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from companion.game.entries import BuyBack, FalseCall, Join, Retire
from companion.game.money import as_decimal
from companion.game.play import Step
from companion.game.pot import net, split_pot
from companion.game.replay import Game

_LABELS = {"false_call": "False call", "buy_back": "Buy-back", "join": "Join", "retire": "Retire"}


class Cell(NamedTuple):
    # None where the total was set rather than added to.
    points: int | None
    total: int
    down: bool
    rummy: bool
    out: bool

    @property
    def notes(self) -> list[str]:
        marks = {"down": self.down, "Rummy": self.rummy, "out": self.out}
        return [note for note, holds in marks.items() if holds]


class SheetRow(NamedTuple):
    label: str
    step: Step
    cells: dict[str, Cell]


class LedgerRow(NamedTuple):
    label: str
    amounts: dict[str, int]
    exempt: tuple[str, ...] = ()


def score_sheet(game: Game) -> list[SheetRow]:
    """A row for each entry that moved a total or put a player out."""
    rows = []
    for step in game.steps:
        entry, scores = step.entry, step.scores
        if scores:
            label = str(step.table.rounds)
            cells = {
                seat.name: Cell(
                    score.points, seat.total, score.declarer, score.rummy, bool(seat.out)
                )
                for seat in step.table.seats
                if (score := scores.get(seat.name))
            }
        elif isinstance(entry, FalseCall | BuyBack | Join | Retire) and not step.lapsed:
            label, seat = _LABELS[entry.type], step.table.seat(entry.player)
            points = step.table.rules.false_call_points if isinstance(entry, FalseCall) else None
            cells = {seat.name: Cell(points, seat.total, False, False, bool(seat.out))}
        else:
            continue
        rows.append(SheetRow(label, step, cells))
    return rows


def ledger(game: Game) -> list[LedgerRow]:
    """Every payment into the kitty, and every stake that was excused."""
    rows = [LedgerRow("Entry fee", {seat.name: seat.paid for seat in game.opening.seats})]
    for step in game.steps:
        if step.showdown:
            amounts = {charge.player: charge.amount for charge in step.charges}
            exempt = tuple(charge.player for charge in step.charges if charge.reason == "exempt")
            rows.append(LedgerRow(f"Round {step.table.rounds}", amounts, exempt))
        else:
            rows += [LedgerRow(c.reason.capitalize(), {c.player: c.amount}) for c in step.charges]
    return [row for row in rows if any(row.amounts.values())]


def score_sheet_csv(game: Game) -> str:
    """Each player's points, then each player's running total."""
    names = game.table.names
    rows: list[Sequence[object]] = [["Round", *names, *(f"{n} total" for n in names), "Notes"]]
    for label, step, cells in score_sheet(game):
        notes = [f"{name}: {', '.join(cell.notes)}" for name, cell in cells.items() if cell.notes]
        totals = {seat.name: seat.total for seat in step.table.seats}
        points = [cells[name].points if name in cells else None for name in names]
        rows.append([label, *points, *map(totals.get, names), "; ".join(notes)])
    rows.append(["Total", *(seat.total for seat in game.table.seats), *[None] * (len(names) + 1)])
    return _as_csv(rows)


def ledger_csv(game: Game) -> str:
    table = game.table
    lines = [*ledger(game), LedgerRow("Paid", {seat.name: seat.paid for seat in table.seats})]
    if table.finished:
        shares = split_pot(table).items()
        lines += [
            LedgerRow("Share, rounded down", {name: share.rounded_down for name, share in shares}),
            LedgerRow("Odd coins", {name: share.odd_coin for name, share in shares}),
            LedgerRow("Won", {name: share.won for name, share in shares}),
            LedgerRow("Up or down", net(table)),
        ]

    def money(amount: int | None) -> Decimal | None:
        return None if amount is None else as_decimal(amount, table.rules.unit)

    rows: list[Sequence[object]] = [
        [table.rules.currency or "Counters", *table.names, "All", "Notes"]
    ]
    for label, amounts, exempt in lines:
        each = [money(amounts.get(name)) for name in table.names]
        note = "; ".join(f"{name}: exempt" for name in exempt)
        rows.append([label, *each, money(sum(amounts.values())), note])
    return _as_csv(rows)


def _as_csv(rows: Iterable[Sequence[object]]) -> str:
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    text = io.StringIO()
    text.write("\ufeff")
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue()


def _inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    formula = isinstance(cell, str) and cell.startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if formula else cell
