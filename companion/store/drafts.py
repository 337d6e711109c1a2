"""Bringing a phone's taps into the shared round, and saving that round."""

from typing import Annotated, NamedTuple

from pydantic import Field, StrictInt

from companion.game.draft import (
    AT_MOST_A_TABLE,
    DOWN,
    Content,
    Edit,
    SlotName,
    as_round,
    contents,
    draft_as_json,
    merge,
)
from companion.game.entries import Frozen
from companion.rules.refusal import Refusal
from companion.store.games import StoredGame, append, from_row, game_row, was_saved
from companion.store.groups import Group, changing
from companion.store.models import GameRow


class Save(Frozen):
    id: Annotated[str, Field(min_length=1, max_length=200)]
    version: StrictInt
    # The round as the phone showed it when Save was tapped.
    slots: Annotated[dict[SlotName, Content], AT_MOST_A_TABLE]


class Taps(Frozen):
    # The round that they belong to, as `StoredGame.rounds_entered`.
    round: StrictInt
    edits: Annotated[dict[SlotName, Edit], AT_MOST_A_TABLE]
    save: Save | None = None
    seat: StrictInt | None = None


class Synced(NamedTuple):
    group: Group
    stored: StoredGame
    clashes: list[str]
    saved: bool
    refusal: Refusal | None


def sync(group: Group, number: int, taps: Taps) -> Synced:
    """Edits are kept even if the save that comes with them is refused."""
    with changing(group) as changed:
        row = game_row(group, number)
        stored = from_row(group, row)
        saved = bool(taps.save and was_saved(row, taps.save.id))
        if saved or taps.round != stored.rounds_entered:
            return Synced(changed, stored, [], saved, None)

        slots = {DOWN, *map(str, stored.ids.values())}
        edits = {name: edit for name, edit in taps.edits.items() if name in slots}
        draft, clashes = merge(stored.draft, edits)
        row.draft, stored = draft_as_json(draft), stored._replace(draft=draft)
        if not taps.save or clashes:
            return Synced(changed, stored, clashes, False, None)
        try:
            _save(group, row, stored, taps.save, taps.seat)
        except Refusal as refusal:
            return Synced(changed, stored, [], False, refusal)
        return Synced(changed, from_row(group, row), [], True, None)


def _save(group: Group, row: GameRow, stored: StoredGame, save: Save, seat: int | None) -> None:
    players = stored.with_ids(stored.game.table.still_in)
    entry = as_round(save.slots, players)
    everyone = as_round(save.slots, stored.ids)
    for name in [*everyone.hands, *filter(None, [everyone.down])]:
        if name not in players:
            raise Refusal("round_changed", f"{name} is out by now, but has a hand in this round")
    if entry != as_round(contents(stored.draft), players):
        raise Refusal("round_changed", "A hand was changed on another phone just before Save")
    append(
        group, row, [entry.model_copy(update={"by": stored.seated(seat)})], save.version, save.id
    )
