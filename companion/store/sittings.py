"""Starting a game. Each knows which game it follows, so two tables of a group stay apart."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import select

from companion.game.replay import Game
from companion.store.changes import changes
from companion.store.database import db
from companion.store.games import StoredGame, game_row
from companion.store.groups import Group, changing, request_key
from companion.store.models import GameRow, ResultRow
from companion.store.regulars import Regulars
from companion.store.saves import add_game, changing_game


def next_game(group: Group, number: int) -> GameRow | None:
    """The game now in play at the table that played this one, however many came between."""
    ours = GameRow.group_id == group.id
    later = select(GameRow.number).where(ours, GameRow.follows == number).cte(recursive=True)
    later = later.union(select(GameRow.number).where(ours, GameRow.follows == later.c.number))
    in_play = select(GameRow).where(ours, ~GameRow.finished, ~GameRow.archived)
    in_play = in_play.where(GameRow.number.in_(select(later.c.number)))
    return db.session.scalar(in_play.order_by(GameRow.number.desc()).limit(1))


def play_again(group: Group, stored: StoredGame, rematch: Game) -> int:
    """Everyone who asks comes to the same game, for as long as that one is in play."""
    with changing_game(group, stored.number):
        begun = next_game(group, stored.number)
        if begun and {stored.ids[name] for name in rematch.players} <= set(begun.players):
            return begun.number
        return add_game(group, rematch, Regulars(group), follows=stored.number)


def start_game(
    group: Group,
    game: Game,
    request_id: str,
    *,
    imported: bool = False,
    started: datetime | None = None,
) -> int:
    """Add a game and give its number. A repeated request gives the game that it made."""
    key = request_key(request_id)
    with changing(group):
        made = select(GameRow.number).where(GameRow.group_id == group.id, GameRow.request_id == key)
        if number := db.session.scalar(made):
            return number
        regulars = Regulars(group)
        follows = None if imported else _just_played(set(map(regulars.enrol, game.players)))
        number = add_game(group, game, regulars, started=started, request=key, follows=follows)
        if followed := follows and game_row(group, follows):
            followed.pulse += 1
    if followed:
        changes().announce(followed.id, followed.pulse)
    return number


def _just_played(players: Collection[int]) -> int | None:
    """The latest game of any of these players, if it is over and most of its table plays on."""
    theirs = select(GameRow).join(ResultRow).where(ResultRow.player_id.in_(players))
    row = db.session.scalar(theirs.order_by(GameRow.number.desc()).limit(1))
    if not (row and row.finished):
        return None
    sat = db.session.scalars(select(ResultRow.player_id).where(ResultRow.game_id == row.id)).all()
    return row.number if 2 * sum(player in players for player in sat) > len(sat) else None
