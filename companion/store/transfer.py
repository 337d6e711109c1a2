"""Export and import. A file is checked whole before anything is written."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from sqlalchemy import select

from companion.game.game_file import (
    FORMAT,
    GameFile,
    GroupFile,
    game_as_json,
    is_group_file,
    read_game_file,
    read_group_file,
)
from companion.game.names import require_distinct
from companion.game.replay import Game
from companion.rules.refusal import Refusal
from companion.rules.units import Unit
from companion.store.database import db
from companion.store.games import StoredGame, named
from companion.store.groups import Group, new_group
from companion.store.models import EntryRow, GameRow, PaymentRow
from companion.store.presets import add_preset, presets_of
from companion.store.regulars import Regulars
from companion.store.saves import MOST_GAMES, add_game
from companion.store.sittings import start_game
from companion.store.tab import check_payment, payments_of


def _time(time: datetime) -> str:
    return time.isoformat().replace("+00:00", "Z")


def export_game(stored: StoredGame) -> dict[str, Any]:
    game = stored.game
    return game_as_json(game.players, game.rules, game.log) | {"started": _time(stored.started)}


def export_group(group: Group) -> dict[str, Any]:
    ours = GameRow.group_id == group.id
    rows = db.session.scalars(select(GameRow).where(ours).order_by(GameRow.number)).all()
    entries = select(EntryRow.game_id, EntryRow.body).join(GameRow).where(ours)
    logs = defaultdict(list)
    for game_id, body in db.session.execute(entries.order_by(EntryRow.position)):
        logs[game_id].append(body)
    payments = payments_of(group)
    # Read last, so that it has everyone whom the rest names.
    regulars = Regulars(group)
    return {
        "format": FORMAT,
        "name": group.name,
        "players": list(regulars.names.values()),
        "presets": {name: each.as_json() for name, each in presets_of(group).items()},
        "payments": [
            {
                "from": regulars.names[payment.payer_id],
                "to": regulars.names[payment.payee_id],
                "amount": payment.amount,
                "currency": payment.currency,
                "decimals": payment.decimals,
                "at": _time(payment.at),
                "undone": payment.undone,
            }
            for payment in payments
        ],
        "games": [
            game_as_json(*named(row, logs[row.id], regulars))
            | {"started": _time(row.started), "archived": row.archived}
            for row in rows
        ],
    }


def found_group(
    game: Game, started: datetime | None = None, request_id: str | None = None
) -> Group:
    """A new group, with this as its first game."""
    return new_group(
        lambda group: add_game(group, game, Regulars(group), started=started), None, request_id
    )


def import_as_group(data: object, request_id: str | None = None) -> Group:
    """A new group from a game file or a group file."""
    if not is_group_file(data):
        file = read_game_file(data)
        return found_group(file.play(), file.started, request_id)
    whole = read_group_file(data)
    require_distinct(whole.players)
    if len(whole.games) > MOST_GAMES:
        raise Refusal("group_full", f"A group holds at most {MOST_GAMES:,} games")
    games = [_checked(each, number) for number, each in enumerate(whole.games, 1)]

    def fill(group: Group) -> None:
        regulars = Regulars(group)
        for name in whole.players:
            regulars.enrol(name)
        for file, game in games:
            add_game(group, game, regulars, started=file.started, archived=file.archived)
        for name, rules in whole.presets.items():
            add_preset(group, name, rules)
        _add_payments(group, whole, regulars)

    return new_group(fill, whole.name, request_id)


def import_into(group: Group, data: object, request_id: str) -> int:
    """Add a game file to a group, whose regulars are recognised by name."""
    file = read_game_file(data)
    return start_game(group, file.play(), request_id, imported=True, started=file.started)


def _checked(data: object, number: int) -> tuple[GameFile, Game]:
    try:
        file = read_game_file(data)
        return file, file.play()
    except Refusal as refusal:
        raise Refusal(refusal.code, f"Game {number}. {refusal.located}") from None


def _add_payments(group: Group, file: GroupFile, regulars: Regulars) -> None:
    for count, payment in enumerate(file.payments):
        payer, payee = regulars.find(payment.payer), regulars.find(payment.payee)
        try:
            if payer is None or payee is None:
                stranger = payment.payee if payer else payment.payer
                raise Refusal("unknown_player", f"{stranger} is not in this group")
            check_payment(payer, payee, payment.amount, count)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"Payment {count + 1}: {refusal.message}") from None
        db.session.add(
            PaymentRow(
                group_id=group.id,
                payer_id=payer,
                payee_id=payee,
                amount=payment.amount,
                currency=payment.currency,
                decimals=Unit.of(payment.currency, payment.decimals).decimals,
                at=payment.at,
                undone=payment.undone,
            )
        )
