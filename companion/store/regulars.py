"""The people of a group. Games know them by id, so a rename keeps their history."""

import secrets
from collections.abc import Iterable

from sqlalchemy import bindparam, select, update

from companion.game.names import clean_name, name_key, same_name
from companion.rules.refusal import Refusal
from companion.store.database import db, run
from companion.store.groups import Group, changing
from companion.store.models import GameRow, PlayerRow

MOST_REGULARS = 500
_OF_GROUP = (
    select(PlayerRow.id, PlayerRow.name)
    .where(PlayerRow.group_id == bindparam("group"))
    .order_by(PlayerRow.id)
)


class Regulars:
    def __init__(self, group: Group) -> None:
        self._group = group
        self.names: dict[int, str] = {
            row.id: row.name for row in run(_OF_GROUP, {"group": group.id})
        }
        self._ids = {name_key(name): id_ for id_, name in self.names.items()}

    def find(self, name: str) -> int | None:
        return self._ids.get(name_key(name))

    def spelt(self, name: str) -> str:
        """The name as the group spells it, if it is a regular's."""
        return self.names.get(self.find(name) or 0, name)

    def enrol(self, name: str) -> int:
        """The id for a name, making a regular of a newcomer. Needs the group's transaction."""
        if known := self.find(name):
            return known
        if len(self.names) >= MOST_REGULARS:
            raise Refusal("group_full", f"A group has at most {MOST_REGULARS} players")
        row = PlayerRow(group_id=self._group.id, name=name, name_key=name_key(name))
        db.session.add(row)
        db.session.flush()
        self.names[row.id], self._ids[row.name_key] = name, row.id
        return row.id

    def name_of(self, id_: int) -> str:
        if id_ not in self.names:
            raise Refusal("unknown_player", "That player is not in this group")
        return self.names[id_]


def rename(group: Group, player_id: int, text: str) -> None:
    name = clean_name(text)
    with changing(group):
        regulars = Regulars(group)
        regulars.name_of(player_id)
        if regulars.find(name) not in (None, player_id):
            raise same_name(regulars.spelt(name), name)
        player = update(PlayerRow).where(PlayerRow.id == player_id)
        db.session.execute(player.values(name=name, name_key=name_key(name)))
        games = update(GameRow).where(GameRow.group_id == group.id)
        db.session.execute(games.values(stamp=secrets.token_hex(8)))


def names_by_group(groups: Iterable[Group]) -> dict[int, list[str]]:
    names: dict[int, list[str]] = {group.id: [] for group in groups}
    query = select(PlayerRow.group_id, PlayerRow.name).where(PlayerRow.group_id.in_(names))
    for group_id, name in db.session.execute(query.order_by(PlayerRow.id)):
        names[group_id].append(name)
    return names
