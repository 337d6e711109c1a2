"""Games and groups as files."""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import select

from companion.game.game_file import FORMAT, game_as_json
from companion.store.database import db
from companion.store.games import StoredGame, named
from companion.store.groups import Group
from companion.store.models import EntryRow, GameRow
from companion.store.presets import presets_of
from companion.store.regulars import Regulars
from companion.store.tab import payments_of

_GAMES_AT_A_TIME = 100


def _time(time: datetime) -> str:
    return time.isoformat().replace("+00:00", "Z")


def export_game(stored: StoredGame) -> dict[str, Any]:
    game = stored.game
    return game_as_json(game.players, game.rules, game.log) | {"started": _time(stored.started)}


def export_group(group: Group) -> bytes:
    """The group file, with a line for each game. Indented, a full group would be too large."""
    ours = select(GameRow).where(GameRow.group_id == group.id)
    rows = list(db.session.scalars(ours.order_by(GameRow.number)))
    payments = payments_of(group)
    # Read last, so that it has everyone whom the rest names.
    regulars = Regulars(group)
    head = {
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
    }
    games = b",\n".join(map(_compact, _games(rows, regulars)))
    return b'%s,"games":[\n%s\n]}\n' % (_compact(head).removesuffix(b"}"), games)


def _compact(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def _games(rows: list[GameRow], regulars: Regulars) -> Iterator[dict[str, Any]]:
    for start in range(0, len(rows), _GAMES_AT_A_TIME):
        some = rows[start : start + _GAMES_AT_A_TIME]
        entries = select(EntryRow.game_id, EntryRow.body).order_by(EntryRow.position)
        logs = defaultdict(list)
        for game_id, body in db.session.execute(
            entries.where(EntryRow.game_id.in_([row.id for row in some]))
        ):
            logs[game_id].append(body)
        for row in some:
            # Only as far as when the row was read, as later entries may name a newcomer.
            game = game_as_json(*named(row, logs[row.id][: row.version], regulars))
            yield game | {"started": _time(row.started), "archived": row.archived}
