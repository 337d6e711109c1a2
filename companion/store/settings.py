"""A group's settings, changed together or not at all."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.rules.fact import Fact
from companion.rules.refusal import ask_first
from companion.store.groups import Group, changing, name_group
from companion.store.presets import delete_preset
from companion.store.regulars import Regulars, rename


class Renaming(NamedTuple):
    # The name that the page showed, which another phone may have changed since.
    shown: str
    wanted: str


def change_settings(
    group: Group,
    name: Renaming | None,
    players: Mapping[int, Renaming],
    unwanted_preset: str | None,
    agreed_to: str | None,
) -> None:
    with changing(group):
        regulars = Regulars(group)
        current = [(each, regulars.name_of(player)) for player, each in players.items()]
        current += [(name, group.name or "")] if name else []
        crossed = [
            (shown, now, wanted) for (shown, wanted), now in current if now not in (shown, wanted)
        ]
        if crossed:
            ask_first(Fact("renamed_meanwhile", names=crossed), agreed_to)
        if name:
            name_group(group, name.wanted or None)
        if players:
            rename(group, {player: each.wanted for player, each in players.items()})
        if unwanted_preset:
            delete_preset(group, unwanted_preset)
