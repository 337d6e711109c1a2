"""Games out of the database, and the replays that are kept of them."""

import threading
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from cachetools import LRUCache, cached
from sqlalchemy import bindparam, func, select

from companion.game.draft import DRAFT, Draft
from companion.game.entries import Entry, read_entry
from companion.game.replay import Game
from companion.rules.fact import Fact
from companion.rules.house_rules import HouseRules
from companion.rules.refusal import Refusal
from companion.store.database import db
from companion.store.groups import Group
from companion.store.models import EntryRow, GameRow
from companion.store.regulars import Regulars

_Replay = tuple[Game, dict[str, int]]
# Sized in hands, so that long games and short ones share a bounded amount of memory.
_replays: LRUCache[tuple[int, str], _Replay] = LRUCache(
    20_000, getsizeof=lambda replay: min(20_000, (replay[0].version + 1) * len(replay[1]))
)
# Phones that open a game together wait for one replay of it.
_replays_lock = threading.Condition()
_BY_NUMBER = select(GameRow).where(
    GameRow.group_id == bindparam("group"), GameRow.number == bindparam("number")
)


class StoredGame(NamedTuple):
    id: int
    number: int
    game: Game
    # The id of each player whom the log names.
    ids: dict[str, int]
    replay_key: str
    change_count: int
    draft: Draft
    draft_number: int
    started: datetime
    archived: bool

    def name_of(self, player_id: int) -> str:
        for name, id_ in self.ids.items():
            if id_ == player_id:
                return name
        raise Refusal("unknown_player", Fact("not_in_this_game"))

    def seated(self, player_id: int | None) -> str | None:
        """The name of a phone's seat, if that player sat down in this game."""
        return next((name for name in self.game.table.names if self.ids[name] == player_id), None)

    def with_ids(self, names: Sequence[str]) -> dict[str, int]:
        return {name: self.ids[name] for name in names}


def game_row(group: Group, number: int) -> GameRow:
    row = db.session.scalar(_BY_NUMBER, {"group": group.id, "number": number})
    if row is None:
        raise Refusal("not_found", Fact("no_such_game", game=number))
    return row


def load_game(group: Group, number: int) -> StoredGame:
    return from_row(group, game_row(group, number))


def from_row(group: Group, row: GameRow) -> StoredGame:
    game, ids = _replay(group, row)
    draft = DRAFT.validate_python(row.draft)
    return StoredGame(
        id=row.id,
        number=row.number,
        game=game,
        ids=ids,
        replay_key=row.replay_key,
        change_count=row.change_count,
        draft=draft,
        draft_number=row.draft_number,
        started=row.started,
        archived=row.archived,
    )


@cached(_replays, key=lambda group, row: (row.id, row.replay_key), condition=_replays_lock)
def _replay(group: Group, row: GameRow) -> _Replay:
    # Bounded by the row's version, as another phone may have saved since the row was read.
    query = select(EntryRow.body).where(
        EntryRow.game_id == row.id, EntryRow.position <= row.version
    )
    bodies = db.session.scalars(query.order_by(EntryRow.position)).all()
    regulars = Regulars(group)
    return _with_ids(Game.replay(*named(row, bodies, regulars)), regulars)


def named(
    row: GameRow, bodies: Sequence[dict[str, Any]], regulars: Regulars
) -> tuple[list[str], HouseRules, list[Entry]]:
    """A stored game's players, rules and log, under today's names."""
    log = [read_entry(body).renamed(lambda id_: regulars.names[int(id_)]) for body in bodies]
    return [regulars.names[id_] for id_ in row.players], HouseRules(**row.rules), log


def _with_ids(game: Game, regulars: Regulars) -> _Replay:
    return game, {name: regulars.enrol(name) for name in game.everyone_named()}


def keep_replay(row: GameRow, game: Game, regulars: Regulars) -> None:
    replay = _with_ids(game, regulars)
    with _replays_lock:
        _replays[row.id, row.replay_key] = replay


def forget_replay(row: GameRow) -> None:
    with _replays_lock:
        _replays.pop((row.id, row.replay_key), None)


def latest_number(group: Group) -> int:
    query = select(func.max(GameRow.number)).where(GameRow.group_id == group.id)
    return db.session.scalar(query) or 0
