"""The people of a group. Games know them by id, so a rename keeps their history."""

import secrets
from collections.abc import Iterable, Mapping

from sqlalchemy import bindparam, select, update

from companion.game.names import name_key, require_distinct
from companion.rules.fact import Fact
from companion.rules.refusal import Refusal
from companion.store.database import db, run
from companion.store.groups import Group, wake_every_table
from companion.store.models import PlayerRow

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
            raise Refusal("group_full", Fact("too_many_regulars", most=MOST_REGULARS))
        row = PlayerRow(group_id=self._group.id, name=name, name_key=name_key(name))
        db.session.add(row)
        db.session.flush()
        self.names[row.id], self._ids[row.name_key] = name, row.id
        return row.id

    def name_of(self, id_: int) -> str:
        if id_ not in self.names:
            raise Refusal("unknown_player", Fact("not_in_this_group"))
        return self.names[id_]


def rename(group: Group, names: Mapping[int, str]) -> None:
    """Give some regulars new names at once, so that two can swap. Needs the group's transaction."""
    regulars = Regulars(group)
    for player_id in names:
        regulars.name_of(player_id)
    kept = [name for player_id, name in regulars.names.items() if player_id not in names]
    require_distinct([*kept, *names.values()])
    # No name's key starts with a space, so these keep the keys distinct between the two passes.
    for player_id in names:
        _set(player_id, name_key=f" {player_id}")
    for player_id, name in names.items():
        _set(player_id, name=name, name_key=name_key(name))
    wake_every_table(group, replay_key=secrets.token_hex(8))


def _set(player_id: int, **values: str) -> None:
    db.session.execute(update(PlayerRow).where(PlayerRow.id == player_id).values(values))


def names_by_group(groups: Iterable[Group]) -> dict[int, list[str]]:
    names: dict[int, list[str]] = {group.id: [] for group in groups}
    query = select(PlayerRow.group_id, PlayerRow.name).where(PlayerRow.group_id.in_(names))
    for group_id, name in db.session.execute(query.order_by(PlayerRow.id)):
        names[group_id].append(name)
    return names
