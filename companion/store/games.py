"""Games in and out of the database."""

import hashlib
import secrets
import threading
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from cachetools import LRUCache
from sqlalchemy import bindparam, delete, func, insert, select

from companion.game.draft import DRAFT, Draft, as_round, contents
from companion.game.entries import Entry, FalseCall, Round, read_entry
from companion.game.replay import Game
from companion.game.results import results
from companion.rules.house_rules import HouseRules
from companion.rules.refusal import Refusal
from companion.store.database import db, run
from companion.store.groups import Group, changing
from companion.store.models import EntryRow, GameRow, ResultRow, now
from companion.store.regulars import Regulars

MOST_GAMES = 5_000
_Replay = tuple[Game, dict[str, int]]
# Sized in hands, so that long games and short ones share a bounded amount of memory.
_replays: LRUCache[tuple[int, str], _Replay] = LRUCache(
    20_000, getsizeof=lambda replay: min(20_000, (replay[0].version + 1) * len(replay[1]))
)
_replays_lock = threading.Lock()
_BY_NUMBER = select(GameRow).where(
    GameRow.group_id == bindparam("group"), GameRow.number == bindparam("number")
)
_SAVED = select(EntryRow.position).where(
    EntryRow.game_id == bindparam("game"), EntryRow.request_id == bindparam("request")
)
_CLEAR_RESULTS = delete(ResultRow).where(ResultRow.game_id == bindparam("game"))


class StoredGame(NamedTuple):
    number: int
    game: Game
    # The id of each player whom the log names.
    ids: dict[str, int]
    stamp: str
    draft: Draft
    started: datetime
    archived: bool

    @property
    def rounds_entered(self) -> int:
        """Only ever grows, so it tells one round's draft from the next."""
        return sum(isinstance(entry, Round) for entry in self.game.log)

    def name_of(self, player_id: int) -> str:
        for name, id_ in self.ids.items():
            if id_ == player_id:
                return name
        raise Refusal("unknown_player", "That player is not in this game")

    def seated(self, player_id: int | None) -> str | None:
        """The name of a phone's seat, if that player sat down in this game."""
        return next((name for name in self.game.table.names if self.ids[name] == player_id), None)

    def with_ids(self, names: Sequence[str]) -> dict[str, int]:
        return {name: self.ids[name] for name in names}


def request_key(request_id: str) -> str:
    return hashlib.sha256(request_id.encode(errors="replace")).hexdigest()[:32]


def game_row(group: Group, number: int) -> GameRow:
    row = db.session.scalar(_BY_NUMBER, {"group": group.id, "number": number})
    if row is None:
        raise Refusal("not_found", f"This group has no game {number}")
    return row


def load_game(group: Group, number: int) -> StoredGame:
    return from_row(group, game_row(group, number))


def from_row(group: Group, row: GameRow) -> StoredGame:
    with _replays_lock:
        replay = _replays.get((row.id, row.stamp))
    game, ids = replay or _replay(group, row)
    draft = DRAFT.validate_python(row.draft)
    return StoredGame(row.number, game, ids, row.stamp, draft, row.started, row.archived)


def _replay(group: Group, row: GameRow) -> _Replay:
    # Bounded by the row's version, as another phone may have saved since the row was read.
    query = select(EntryRow.body).where(
        EntryRow.game_id == row.id, EntryRow.position <= row.version
    )
    bodies = db.session.scalars(query.order_by(EntryRow.position)).all()
    regulars = Regulars(group)
    return _keep(row, Game.replay(*named(row, bodies, regulars)), regulars)


def named(
    row: GameRow, bodies: Sequence[dict[str, Any]], regulars: Regulars
) -> tuple[list[str], HouseRules, list[Entry]]:
    """A stored game's players, rules and log, under today's names."""
    log = [read_entry(body).renamed(lambda id_: regulars.names[int(id_)]) for body in bodies]
    return [regulars.names[id_] for id_ in row.players], HouseRules(**row.rules), log


def _keep(row: GameRow, game: Game, regulars: Regulars) -> _Replay:
    replay = game, {name: regulars.enrol(name) for name in game.everyone_named()}
    with _replays_lock:
        _replays[row.id, row.stamp] = replay
    return replay


def latest_number(group: Group) -> int:
    query = select(func.max(GameRow.number)).where(GameRow.group_id == group.id)
    return db.session.scalar(query) or 0


def latest_in_play(group: Group) -> int:
    in_play = (GameRow.group_id == group.id, ~GameRow.finished, ~GameRow.archived)
    return db.session.scalar(select(func.max(GameRow.number)).where(*in_play)) or 0


def start_game(group: Group, game: Game, request_id: str, started: datetime | None = None) -> int:
    """Add a game and give its number. A repeated request gives the game that it made."""
    key = request_key(request_id)
    with changing(group):
        made = select(GameRow.number).where(GameRow.group_id == group.id, GameRow.request_id == key)
        return db.session.scalar(made) or add_game(
            group, game, Regulars(group), started=started, request=key
        )


def add_game(
    group: Group,
    game: Game,
    regulars: Regulars,
    *,
    started: datetime | None = None,
    archived: bool = False,
    request: str | None = None,
) -> int:
    """Needs the group's transaction."""
    number = latest_number(group) + 1
    if number > MOST_GAMES:
        raise Refusal("group_full", f"A group holds at most {MOST_GAMES:,} games: start a new one")
    row = GameRow(
        group_id=group.id,
        number=number,
        request_id=request,
        started=started or now(),
        archived=archived,
        players=[regulars.enrol(name) for name in game.players],
        rules=game.rules.model_dump(mode="json"),
    )
    _write(row, game, regulars, since=0, request=None)
    return number


def save_entries(
    group: Group, number: int, entries: Sequence[Entry], version: int, request_id: str
) -> tuple[StoredGame, bool]:
    """Add entries to the log, all or none. Also says whether this request was new."""
    with changing(group):
        row = game_row(group, number)
        new = not was_saved(row, request_id)
        if new:
            append(group, row, entries, version, request_id)
        return from_row(group, row), new


def require_version(based_on: int, current: int) -> None:
    if based_on != current:
        raise Refusal("stale_version", "The game has changed on another phone since this was begun")


def was_saved(row: GameRow, request_id: str) -> bool:
    return run(_SAVED, {"game": row.id, "request": request_key(request_id)}).first() is not None


def append(
    group: Group, row: GameRow, entries: Sequence[Entry], version: int, request_id: str
) -> None:
    """Needs the group's transaction. Writes nothing if it refuses."""
    require_version(version, row.version)
    stored, regulars = from_row(group, row), Regulars(group)
    game = stored.game
    for entry in entries:
        timed = entry.model_copy(update={"at": entry.at or now()})
        game = game.record(timed.renamed(regulars.spelt))
    if any(_ends_the_showdown(entry, stored) for entry in game.log[version:]):
        row.draft = {}
    with _replays_lock:
        _replays.pop((row.id, row.stamp), None)
    run(_CLEAR_RESULTS, {"game": row.id})
    _write(row, game, regulars, since=version, request=request_key(request_id))
    _keep(row, game, regulars)


def _ends_the_showdown(entry: Entry, stored: StoredGame) -> bool:
    """Play goes on after a false call, so the hands shown for it are out of date too."""
    if isinstance(entry, FalseCall):
        return entry.player == as_round(contents(stored.draft), stored.ids).down
    return isinstance(entry, Round)


def _write(row: GameRow, game: Game, regulars: Regulars, since: int, request: str | None) -> None:
    """Write the entries after `since`, and all that follows from the log."""
    table = game.table
    row.version, row.stamp = game.version, secrets.token_hex(8)
    row.finished, row.rounds = table.finished, table.rounds
    row.currency, row.tab = table.rules.currency, table.rules.tab
    db.session.add(row)
    db.session.flush()
    entries = [
        {
            "game_id": row.id,
            "position": position,
            "request_id": request if position == since + 1 else None,
            "body": entry.renamed(lambda name: str(regulars.enrol(name))).as_json(),
        }
        for position, entry in enumerate(game.log[since:], since + 1)
    ]
    if entries:
        run(insert(EntryRow), entries)
    standings = [
        {"game_id": row.id, "player_id": regulars.enrol(name), **result._asdict()}
        for name, result in results(game).items()
    ]
    run(insert(ResultRow), standings)


def set_archived(group: Group, number: int, archived: bool) -> None:
    with changing(group):
        row = game_row(group, number)
        row.archived, row.stamp = archived, secrets.token_hex(8)
