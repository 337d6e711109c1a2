"""The round in progress, which several phones fill in at once.

A draft has a slot for who went down and one for each player's hand, named by player id. A phone
says which state of a slot its edit builds on, so that it cannot overwrite what it has not seen.
"""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, StrictBool, StrictInt, TypeAdapter

from companion.game.entries import MOST_PLAYERS, Frozen, Round
from companion.rules.hand import Hand

DOWN = "down"
SlotName = Annotated[str, Field(pattern=r"^(down|[0-9]{1,10})$")]
AT_MOST_A_TABLE = Field(max_length=MOST_PLAYERS + 1)


class Mark(Frozen):
    """Which phone wrote a slot, and the count of edits that led there."""

    phone: Annotated[str, Field(pattern=r"^[0-9a-f]{1,32}$")]
    count: Annotated[StrictInt, Field(ge=0, le=10**9)]


class Content(Frozen):
    # In the slot for who went down: the declarer's id, or 0 for nobody. Elsewhere, the hand.
    player: Annotated[StrictInt, Field(ge=0, le=10**10)] | None = None
    hand: Hand | None = None
    done: StrictBool = False


class Slot(Frozen):
    content: Content
    mark: Mark


class Edit(Slot):
    base: Mark | None = None


Draft = dict[str, Slot]
DRAFT = TypeAdapter(Draft)


def draft_as_json(draft: Draft) -> dict[str, Any]:
    return {name: slot.model_dump(mode="json", exclude_none=True) for name, slot in draft.items()}


def merge(draft: Draft, edits: Mapping[str, Edit]) -> tuple[Draft, list[str]]:
    """The draft with the edits, and the slots left alone because another phone had changed them."""
    merged, clashes = dict(draft), []
    for name, edit in edits.items():
        slot = draft.get(name)
        if slot is None or slot.mark == edit.base:
            accept = True
        elif slot.mark.phone == edit.mark.phone:
            # A request that was given up on can still arrive, after its successor.
            accept = edit.mark.count > slot.mark.count
        else:
            accept = _says(slot.content) in (_says(edit.content), _says(Content()))
            if not accept:
                clashes.append(name)
        if accept:
            merged[name] = Slot(content=edit.content, mark=edit.mark)
    return merged, clashes


def _says(content: Content) -> tuple[int | None, Hand | None]:
    return content.player, content.hand


def contents(draft: Draft) -> dict[str, Content]:
    return {name: slot.content for name, slot in draft.items()}


def as_round(slots: Mapping[str, Content], players: Mapping[str, int]) -> Round:
    """What the slots say so far about these players, given with their ids."""
    declarer = slots.get(DOWN, Content()).player
    hands = {name: slots.get(str(id_), Content()).hand for name, id_ in players.items()}
    return Round.model_construct(
        down=next((name for name, id_ in players.items() if id_ == declarer), None),
        hands={name: hand for name, hand in hands.items() if hand},
    )


def from_round(entry: Round, ids: Mapping[str, int]) -> dict[str, Any]:
    hands = {str(ids[name]): Content(hand=hand, done=True) for name, hand in entry.hands.items()}
    slots = {DOWN: Content(player=ids[entry.down] if entry.down else 0), **hands}
    return {name: each.model_dump(mode="json", exclude_none=True) for name, each in slots.items()}
