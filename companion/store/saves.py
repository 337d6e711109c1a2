"""Games and their entries into the database."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from sqlalchemy import bindparam, delete, insert, select

from companion.game.draft import is_out_of_date
from companion.game.entries import Entry, Round
from companion.game.player_results import results
from companion.game.replay import Game
from companion.rules.fact import Fact
from companion.rules.refusal import Refusal
from companion.store.changes import changes
from companion.store.database import db, run
from companion.store.games import (
    StoredGame,
    forget_replay,
    from_row,
    game_row,
    keep_replay,
    latest_number,
)
from companion.store.groups import Group, changing, request_key
from companion.store.models import EntryRow, GameRow, ResultRow, now
from companion.store.regulars import Regulars

MOST_GAMES = 5_000
_SAVED = select(EntryRow.position).where(
    EntryRow.game_id == bindparam("game"), EntryRow.request_id == bindparam("request")
)
_CLEAR_RESULTS = delete(ResultRow).where(ResultRow.game_id == bindparam("game"))


@contextmanager
def changing_game(group: Group, number: int) -> Iterator[GameRow]:
    """The group's transaction, after which this game's phones are woken, and no other table's."""
    with changing(group):
        row = game_row(group, number)
        row.change_count += 1
        yield row
    changes().announce(row.id, row.change_count)


def add_game(
    group: Group,
    game: Game,
    regulars: Regulars,
    *,
    started: datetime | None = None,
    archived: bool = False,
    request: str | None = None,
    follows: int | None = None,
) -> int:
    """Needs the group's transaction."""
    number = latest_number(group) + 1
    if number > MOST_GAMES:
        raise Refusal("group_full", Fact("too_many_games", most=MOST_GAMES))
    row = GameRow(
        group_id=group.id,
        number=number,
        request_id=request,
        started=started or now(),
        archived=archived,
        follows=follows,
        players=[regulars.enrol(name) for name in game.players],
        rules=game.rules.as_json(),
        draft_number=sum(isinstance(entry, Round) for entry in game.log),
    )
    _write(row, game, regulars, since=0)
    return number


def save_entries(
    group: Group, number: int, entries: Sequence[Entry], version: int, request_id: str
) -> tuple[StoredGame, bool]:
    """Add entries to the log, all or none. Also says whether this request was new."""
    with changing_game(group, number) as row:
        new = not was_saved(row, request_id)
        if new:
            append(group, row, entries, version, request_id)
        return from_row(group, row), new


def require_version(based_on: int, current: int) -> None:
    if based_on != current:
        raise Refusal("stale_version", Fact("stale_version"))


def was_saved(row: GameRow, request_id: str) -> bool:
    return run(_SAVED, {"game": row.id, "request": request_key(request_id)}).first() is not None


def append(
    group: Group,
    row: GameRow,
    entries: Sequence[Entry],
    version: int,
    request_id: str,
) -> None:
    """Needs the group's transaction. Writes nothing if it refuses."""
    require_version(version, row.version)
    stored, regulars = from_row(group, row), Regulars(group)
    timed = (entry.model_copy(update={"at": entry.at or now()}) for entry in entries)
    game = stored.game.record_all(entry.renamed(regulars.spelt) for entry in timed)
    ended = None
    if is_out_of_date(stored.draft, stored.ids, stored.game, game):
        ended, row.draft = row.draft_number, {}
        row.draft_number += 1
    forget_replay(row)
    run(_CLEAR_RESULTS, {"game": row.id})
    _write(row, game, regulars, version, request_key(request_id), ended)
    keep_replay(row, game, regulars)


def _write(
    row: GameRow,
    game: Game,
    regulars: Regulars,
    since: int,
    request: str | None = None,
    ended_draft: int | None = None,
) -> None:
    """Write the entries after `since`, and all that follows from the log."""
    table = game.table
    row.version, row.replay_key = game.version, secrets.token_hex(8)
    row.finished, row.rounds, row.tab = table.finished, table.rounds, table.rules.tab
    row.currency, row.decimals = table.rules.unit
    db.session.add(row)
    db.session.flush()
    entries = [
        {
            "game_id": row.id,
            "position": position,
            "request_id": request if position == since + 1 else None,
            "ended_draft": ended_draft if position == since + 1 else None,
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
    with changing_game(group, number) as row:
        row.archived, row.replay_key = archived, secrets.token_hex(8)
